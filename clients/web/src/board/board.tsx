import { useLayoutEffect, useState } from "preact/hooks";
import { type Card, type Event, Side, type View } from "../api";
import { translate } from "../i18n";
import { getCardInfo } from "../service/info";
import { settings } from "../storage/store";
import { isTouchInput, recordBoardChange } from "../taps";
import { useKeyboardShortcuts } from "../ui/keyboard-shortcuts";
import { Actions } from "./actions";
import { AnimatedBoard } from "./animation";
import type { CardLocation } from "./card-location";
import {
  DECAY_SLOT,
  getMoveSlot,
  type LegalMoves,
  listMoveCards,
  type MoveHighlights,
  type MoveOption,
} from "./legal-moves";
import { type MoveMenu, MoveSheet } from "./move-sheet";
import { PileSheet } from "./pile-sheet";
import { getDecayPile, getDiscardPile, getDishPile, type Pile } from "./piles";
import { PlayerArea } from "./player-area";
import { type EarlyEnding, GameResult } from "./result";
import { type Selection, SelectionBar } from "./selection-bar";
import { SharedArea } from "./shared-area";

interface BoardProps {
  view: View;
  event?: Event;
  names: [mine: string, theirs: string];
  next: Side;
  /** If undefined, the board is read-only. */
  legalMoves?: LegalMoves;
  isBusy?: boolean;
  highlights?: MoveHighlights;
  earlyEnding?: EarlyEnding;
  onSelectMove?: (option: MoveOption) => void;
  /** Whether a finger's first tap selects a move, because the caller lets the user retract it. */
  isOneTap?: boolean;
  /** If defined, the details of each card offer to correct it. */
  onCorrectCard?: (location: CardLocation) => void;
}

/** Shows whose turn it is, or that `discardCount` cards must be discarded. */
function TurnPrompt({ legalMoves, discardCount }: { legalMoves: LegalMoves; discardCount: number }) {
  if (legalMoves.discarding)
    return <b class="discard-prompt">{translate("discards_owed", { count: discardCount })}</b>;
  if (legalMoves.side === Side.ME) return <span class="turn my-turn">{translate("your_turn")}</span>;
  return <span class="turn">{translate("their_turn")}</span>;
}

/** Renders `view` and lets the user select one of `legalMoves`. It contains no game rules. */
export function Board({
  view,
  event,
  names,
  next,
  legalMoves,
  isBusy = false,
  highlights = {},
  earlyEnding,
  onSelectMove,
  isOneTap = false,
  onCorrectCard,
}: BoardProps) {
  const [menu, setMenu] = useState<MoveMenu>();
  const [openPile, setOpenPile] = useState<Pile>();
  const [selection, setSelection] = useState<Selection>();
  const closeOverlays = () => {
    setMenu(undefined);
    setOpenPile(undefined);
    setSelection(undefined);
  };
  useLayoutEffect(() => {
    closeOverlays();
    recordBoardChange();
  }, [view]);

  const selectMove = (option: MoveOption) => {
    closeOverlays();
    if (!isBusy) onSelectMove?.(option);
  };
  const correctCard =
    onCorrectCard &&
    ((location: CardLocation) => {
      closeOverlays();
      onCorrectCard(location);
    });
  const findBarrier = (slot: number) =>
    legalMoves?.barriers.find((barrier) => barrier.slot === slot)?.description;
  const findTake = (slot: number) => legalMoves?.options.find(({ move }) => getMoveSlot(move) === slot);
  const listSpendingMoves = (side: Side, card: Card) =>
    legalMoves?.side === side
      ? legalMoves.options.filter(({ note }) => note.effect?.spent.includes(card))
      : [];

  const openCardMenu = (card: Card, details: Partial<MoveMenu>) =>
    setMenu({ title: getCardInfo(card).name, card, options: [], ...details });
  const openMoveMenu = (title: string, options: MoveOption[]) => {
    const [card, ...otherCards] = listMoveCards(options);
    if (card && !otherCards.length) openCardMenu(card, { options });
    else setMenu({ title, options });
  };
  const inspectSlot = (slot: number) => {
    const card = view.forest[slot - 1];
    if (!card) return setOpenPile(getDecayPile(view, findBarrier(slot)));
    const option = findTake(slot);
    const location = { area: "forest", index: slot - 1, card } as const;
    openCardMenu(card, { options: option ? [option] : [], location, notice: findBarrier(slot) });
  };
  const inspectHandCard = (side: Side, card: Card) =>
    openCardMenu(card, { options: listSpendingMoves(side, card), location: { area: "player", side, card } });

  /** Plays the move of a tapped card. A finger cannot hover, so its first tap only selects the card. */
  const playOrSelect = (tapped: Selection & { option: MoveOption }) => {
    if (isBusy) return;
    const isConfirmed = selection?.option?.note.text === tapped.option.note.text;
    if (isConfirmed || isOneTap || settings.value.oneTapMoves || !isTouchInput()) selectMove(tapped.option);
    else setSelection(tapped);
  };
  const handleSlotTap = (slot: number) => {
    const [option, barrier] = [findTake(slot), findBarrier(slot)];
    const tapped = { card: view.forest[slot - 1], onInspect: () => inspectSlot(slot) };
    if (option) playOrSelect({ ...tapped, option });
    else if (barrier && !onCorrectCard) setSelection({ ...tapped, barrier });
    else if (!isBusy) inspectSlot(slot);
  };
  const handleCardTap = (side: Side, card: Card) => {
    const onInspect = () => inspectHandCard(side, card);
    const option = legalMoves?.discarding && listSpendingMoves(side, card)[0];
    if (option) playOrSelect({ card, option, onInspect });
    else if (!isBusy) onInspect();
  };
  const shownHighlights = selection?.option ? { ...highlights, chosen: selection.option.move } : highlights;
  const slots = legalMoves ? [DECAY_SLOT, ...view.forest.map((_, i) => i + 1)] : [];
  useKeyboardShortcuts(Object.fromEntries(slots.map((slot) => [slot, () => handleSlotTap(slot)])));

  const renderPlayerArea = (side: Side, name: string) => {
    const player = side === Side.ME ? view.me : view.opponent;
    const isToMove = next === side;
    const onCardTap = (card: Card) => handleCardTap(side, card);
    return (
      player && (
        <PlayerArea
          {...{ side, name, player, isToMove, onCardTap }}
          highlights={isToMove ? shownHighlights : {}}
          onInspectCard={(card) => inspectHandCard(side, card)}
          onInspectTableCard={(card) => openCardMenu(card, { location: { area: "player", side, card } })}
          onInspectDish={(dish) => setOpenPile(getDishPile(dish, side))}
        />
      )
    );
  };
  const discardCount = (next === Side.ME ? view.me : view.opponent)?.discardsOwed ?? 0;
  return (
    <AnimatedBoard view={view} event={event} isBusy={isBusy} hasSelection={selection?.option !== undefined}>
      {renderPlayerArea(Side.OPPONENT, names[1])}
      <SharedArea
        view={view}
        legalMoves={legalMoves}
        highlights={shownHighlights}
        onSlotTap={handleSlotTap}
        onInspectSlot={inspectSlot}
        onInspectDiscards={() => setOpenPile(getDiscardPile(view))}
      >
        {view.outcome > 0 && <GameResult view={view} names={names} earlyEnding={earlyEnding} />}
      </SharedArea>
      {renderPlayerArea(Side.ME, names[0])}
      {onSelectMove && (
        <div class="actions">
          <span role="status">
            {legalMoves && <TurnPrompt legalMoves={legalMoves} discardCount={discardCount} />}
          </span>
          {legalMoves && (
            <Actions
              legalMoves={legalMoves}
              highlights={highlights}
              onSelectMove={selectMove}
              onOpenMenu={openMoveMenu}
            />
          )}
        </div>
      )}
      <div class="selection-area" role="status">
        {selection && <SelectionBar selection={selection} onConfirm={selectMove} onClose={closeOverlays} />}
      </div>
      {menu && (
        <MoveSheet
          menu={menu}
          onSelectMove={selectMove}
          onCorrectCard={correctCard}
          onClose={closeOverlays}
        />
      )}
      {openPile && <PileSheet pile={openPile} onCorrectCard={correctCard} onClose={closeOverlays} />}
    </AnimatedBoard>
  );
}
