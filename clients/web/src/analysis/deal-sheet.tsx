import { useEffect, useState } from "preact/hooks";
import type { Card } from "../api";
import { CardFace } from "../board/card";
import { CardPicker } from "../board/card-picker";
import { translate } from "../i18n";
import { useTurnTask } from "../play/use-turn-task";
import { generateSeed } from "../random";
import { service } from "../service/client";
import { useAbortSignal, useRpcResponse } from "../service/hooks";
import { getCardInfo, isNightCard, listDayCards, listNightCards } from "../service/info";
import { clearRpcError, rpcError } from "../service/rpc-error";
import { Button } from "../ui/buttons";
import { ErrorBanner } from "../ui/error-banner";
import { RadioGroup } from "../ui/fields";
import { PictureButton } from "../ui/picture-button";
import { Sheet } from "../ui/sheet";
import { explainRejection } from "./import";
import { ROOT_LINE } from "./lines";
import { getSeatNames } from "./names";
import type { AnalysisEditor } from "./use-analysis";

type Pile = "opponentCards" | "nextCards";

/** Lets the user choose the hidden cards of the starting position of `editor`, or sample them again. */
export function DealSheet({ editor, onClose }: { editor: AnalysisEditor; onClose: () => void }) {
  const { start } = editor.analysis;
  const [chosen, setChosen] = useState({ opponentCards: start.opponentCards, nextCards: start.nextCards });
  const { unknownDay = 0, unknownNight = 0 } = start.view?.opponent ?? {};
  const hasUnknownHand = unknownDay + unknownNight > 0;
  const [pile, setPile] = useState<Pile>(hasUnknownHand ? "opponentCards" : "nextCards");
  const { pendingTask, runTask } = useTurnTask("");
  const abortSignal = useAbortSignal([]);
  // A rejection is about one choice of cards.
  useEffect(
    () => () => {
      if (rpcError.peek()?.kind === "rejected") clearRpcError();
    },
    [chosen],
  );
  // A pasted view may lack the output-only counts.
  const [view] = useRpcResponse(async (signal) => {
    const root = await editor.positions.load(ROOT_LINE, signal);
    return (await service.getGame({ game: root?.response.game, seat: 0 }, { signal })).view;
  }, []);

  const hasCopyLeft = (card: Card) =>
    [...chosen.opponentCards, ...chosen.nextCards].filter((other) => other === card).length <
    (view?.counts?.possible[card - 1] ?? 0);
  /** Returns how many cards from the deck of `card` the selected pile can hold. */
  const getCapacity = (card: Card) => {
    if (pile === "opponentCards") return isNightCard(card) ? unknownNight : unknownDay;
    return isNightCard(card) ? Infinity : (view?.deckSize ?? 0);
  };
  /** Adds `card` to the selected pile. In a full pile it replaces the earliest card from the same deck. */
  const addCard = (card: Card) => {
    const cards = chosen[pile];
    const isFromSameDeck = (other: Card) => isNightCard(other) === isNightCard(card);
    const isFull = cards.filter(isFromSameDeck).length >= getCapacity(card);
    const keptCards = isFull ? cards.toSpliced(cards.findIndex(isFromSameDeck), 1) : cards;
    setChosen({ ...chosen, [pile]: [...keptCards, card] });
  };
  const dealCards = (seed = start.seed) =>
    runTask(async () => {
      await explainRejection(editor.redeal({ ...start, ...chosen, seed }, abortSignal));
      onClose();
    });
  const handLabel = translate("analysis.hidden_hand", { name: getSeatNames(start)[1] });
  const isChanged = chosen.opponentCards !== start.opponentCards || chosen.nextCards !== start.nextCards;
  const pickableCards = [...listDayCards(), ...listNightCards()].filter((card) => getCapacity(card) > 0);
  return (
    <Sheet title={translate("analysis.hidden_cards")} onClose={onClose}>
      <p class="muted">{translate("analysis.hidden_cards_text")}</p>
      {hasUnknownHand && (
        <RadioGroup<Pile>
          label={translate("analysis.choose_for")}
          value={pile}
          options={[
            ["opponentCards", `${handLabel} ${chosen.opponentCards.length}/${unknownDay + unknownNight}`],
            ["nextCards", translate("analysis.next_cards")],
          ]}
          onChange={setPile}
        />
      )}
      <div class="chosen-cards">
        {chosen[pile].map((card, i) => (
          <PictureButton
            key={i}
            label={translate("analysis.remove_card", { card: getCardInfo(card).name })}
            onClick={() => setChosen({ ...chosen, [pile]: chosen[pile].toSpliced(i, 1) })}
          >
            <CardFace card={card} />
          </PictureButton>
        ))}
        {!chosen[pile].length && (
          <small class="muted">
            {translate(pile === "nextCards" ? "analysis.next_cards_text" : "analysis.hidden_hand_text")}
          </small>
        )}
      </div>
      {view && (
        <CardPicker
          label={pile === "nextCards" ? translate("analysis.next_cards") : handLabel}
          cards={pickableCards}
          isEnabled={hasCopyLeft}
          onPick={addCard}
        />
      )}
      <div class="deal-actions">
        <ErrorBanner />
        {(pendingTask || !view) && <p role="status">{translate("loading")}</p>}
        <div class="row">
          <Button disabled={pendingTask !== undefined} onClick={() => dealCards(generateSeed())}>
            {translate("analysis.deal_again")}
          </Button>
          <Button
            variant="primary"
            disabled={!isChanged || pendingTask !== undefined}
            onClick={() => dealCards()}
          >
            {translate("analysis.use_chosen")}
          </Button>
        </div>
      </div>
    </Sheet>
  );
}
