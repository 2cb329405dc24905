import { useState } from "preact/hooks";
import type { Card, View } from "../api";
import { CardPicker } from "../board/card-picker";
import { translate } from "../i18n";
import { capitalize, getCardInfo, isNightCard, listDayCards, listNightCards } from "../service/info";
import { Button } from "../ui/buttons";
import { RadioGroup } from "../ui/fields";
import { Sheet } from "../ui/sheet";
import type { CardOrigin, CardReplacement } from "./card-origins";

interface CardCorrectionSheetProps {
  /** The latest view, which counts the copies that are left. */
  view: View;
  /** Those that the wrong card may have, oldest first. */
  origins: CardOrigin[];
  /** Those of all entered cards. */
  allOrigins: CardOrigin[];
  onCorrect: (replacements: CardReplacement[]) => void;
  onClose: () => void;
}

/** Returns the name of the move that took the card of `origin`, or else of the one that turned it up. */
function describeOrigin({ entryIndex, takeIndex }: CardOrigin): string {
  if (takeIndex !== undefined) return translate("taken_in_move", { number: takeIndex + 1 });
  if (entryIndex === undefined) return translate("entered_in_set_up");
  return translate("drawn_in_move", { number: entryIndex + 1 });
}

/** Returns the last of `origins` for each description. Copies from one move are interchangeable. */
const labelOrigins = (origins: CardOrigin[]) => [
  ...new Map(origins.map((origin) => [describeOrigin(origin), origin])),
];

/** Asks which card was really at one of `origins`. If no copy of that card is left, the two are swapped. */
export function CardCorrectionSheet({
  view,
  origins,
  allOrigins,
  onCorrect,
  onClose,
}: CardCorrectionSheetProps) {
  const [origin, setOrigin] = useState(origins.at(-1));
  const [swappedCard, setSwappedCard] = useState<Card>();
  if (!origin)
    return (
      <Sheet title={translate("wrong_card")} onClose={onClose}>
        <p>{translate("card_was_inferred")}</p>
      </Sheet>
    );
  const { name } = getCardInfo(origin.card);
  const listCopies = (card: Card) => allOrigins.filter((other) => other.card === card);
  if (swappedCard) {
    const swapWith = (other: CardOrigin) =>
      onCorrect([
        { origin, card: swappedCard },
        { origin: other, card: origin.card },
      ]);
    return (
      <Sheet key="swap" title={translate("correct_card", { card: name })} onClose={onClose}>
        <p>{translate("which_to_swap", { card: capitalize(getCardInfo(swappedCard).name), other: name })}</p>
        <div class="menu-actions">
          {labelOrigins(listCopies(swappedCard)).map(([label, other]) => (
            <Button key={label} onClick={() => swapWith(other)}>
              {label}
            </Button>
          ))}
        </div>
        <Button onClick={() => setSwappedCard(undefined)}>{translate("cancel")}</Button>
      </Sheet>
    );
  }
  const hasCopyLeft = (card: Card) => (view.counts?.possible[card - 1] ?? 0) > 0;
  const pickCard = (card: Card) => {
    if (card === origin.card) onClose();
    else if (hasCopyLeft(card)) onCorrect([{ origin, card }]);
    else setSwappedCard(card);
  };
  const labelledOrigins = labelOrigins(origins);
  return (
    <Sheet title={translate("correct_card", { card: name })} onClose={onClose}>
      {labelledOrigins.length > 1 ? (
        <div class="origins">
          <RadioGroup
            label={translate("which_copy")}
            value={origin}
            options={labelledOrigins.map(([label, candidate]) => [candidate, label])}
            onChange={setOrigin}
          />
        </div>
      ) : (
        <small class="muted">{describeOrigin(origin)}</small>
      )}
      <p>{translate("which_real_card")}</p>
      <CardPicker
        label={translate("cards_to_pick")}
        cards={isNightCard(origin.card) ? listNightCards() : listDayCards()}
        isEnabled={(card) => hasCopyLeft(card) || listCopies(card).length > 0}
        onPick={pickCard}
      />
    </Sheet>
  );
}
