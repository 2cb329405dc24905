import { useState } from "preact/hooks";
import { type Card, Side, type View } from "../api";
import { CardFace } from "../board/card";
import type { CardLocation } from "../board/card-location";
import { CardPicker } from "../board/card-picker";
import { getMoveSlot, type MoveOption } from "../board/legal-moves";
import { translate } from "../i18n";
import { getCardInfo, listDayCards, listNightCards } from "../service/info";
import { PictureButton } from "../ui/picture-button";
import { Sheet } from "../ui/sheet";
import { CardChip } from "./card-chip";

export interface DrawnCards {
  nightCards: Card[];
  revealed: Card[];
}

/**
 * Returns how many drawn cards the user must enter for a move by `side`. The opponent's night cards stay
 * hidden.
 */
export function countDrawnCards({ note: { effect } }: MoveOption, side: Side) {
  const nightCount = side === Side.ME ? (effect?.nightCards ?? 0) : 0;
  return { nightCount, totalCount: nightCount + (effect?.turnsUp ?? 0) };
}

interface DrawnCardsSheetProps {
  view: View;
  side: Side;
  option: MoveOption;
  onDone: (drawn: DrawnCards) => void;
  onCorrectCard?: (location: CardLocation) => void;
  onClose: () => void;
}

/** Asks for the night cards and the forest cards that the move `option` by `side` drew. */
export function DrawnCardsSheet({
  view,
  side,
  option,
  onDone,
  onCorrectCard,
  onClose,
}: DrawnCardsSheetProps) {
  const [pickedCards, setPickedCards] = useState<Card[]>([]);
  const { nightCount, totalCount } = countDrawnCards(option, side);
  const countCopies = (cards: Card[] | undefined, card: Card) =>
    cards?.filter((other) => other === card).length ?? 0;
  const canBeDrawn = (card: Card) => {
    const spentCount = side === Side.OPPONENT ? countCopies(option.note.effect?.spent, card) : 0;
    const newlyRevealedCount = Math.max(0, spentCount - countCopies(view.opponent?.hand, card));
    return (view.counts?.possible[card - 1] ?? 0) > newlyRevealedCount + countCopies(pickedCards, card);
  };
  const addCard = (card: Card) => {
    const cards = [...pickedCards, card];
    if (cards.length < totalCount) setPickedCards(cards);
    else onDone({ nightCards: cards.slice(0, nightCount), revealed: cards.slice(nightCount) });
  };
  const slot = getMoveSlot(option.move);
  const takenLocations = (option.note.effect?.taken ?? []).map(
    (card, index): CardLocation =>
      slot ? { area: "forest", index: slot - 1, card } : { area: "decay", index, card },
  );
  const isPickingNightCard = pickedCards.length < nightCount;
  return (
    <Sheet
      title={isPickingNightCard ? translate("which_night_card") : translate("which_turned_up")}
      onClose={onClose}
    >
      <div class="sheet-title">
        <p class="sentence">{option.note.description}</p>
        <div class="card-field" role="status">
          {pickedCards.map((card, i) => (
            <PictureButton
              key={i}
              label={translate("remove_card", { card: getCardInfo(card).name })}
              onClick={() => setPickedCards(pickedCards.slice(0, i))}
            >
              <CardFace card={card} />
            </PictureButton>
          ))}
          {Array.from({ length: totalCount - pickedCards.length }, (_, i) => (
            <span key={`placeholder-${i}`} class="card placeholder">
              {pickedCards.length + i + 1}
            </span>
          ))}
        </div>
      </div>
      <CardPicker
        label={translate("cards_to_pick")}
        cards={isPickingNightCard ? listNightCards() : listDayCards()}
        isEnabled={canBeDrawn}
        onPick={addCard}
      />
      {onCorrectCard && takenLocations.length > 0 && (
        <div class="entered-cards">
          <small class="muted">{translate("wrong_card_short")}</small>
          {takenLocations.map((location, i) => (
            <CardChip key={i} card={location.card} onCorrect={() => onCorrectCard(location)} />
          ))}
        </div>
      )}
    </Sheet>
  );
}
