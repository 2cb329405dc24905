import type { Card } from "../api";
import { CardFace } from "../board/card";
import { translate } from "../i18n";
import { getCardInfo } from "../service/info";
import { PictureButton } from "../ui/picture-button";

/** A list of cards in a form. `cards` is the array of the draft message, and is mutated in place. */
export interface CardFieldModel {
  /** The field's path in the request, as an error names it. */
  path: string;
  label: string;
  cards: Card[];
  allowedCards: Card[];
  /** The exact number of cards required, if it is known. */
  requiredCount?: number;
  maxCount?: number;
}

interface CardFieldProps {
  field: CardFieldModel;
  isActive: boolean;
  /** The index of the card that the picker replaces, in the active field. */
  selectedIndex?: number;
  /** Receives the index of the tapped card, or undefined for the next free position. */
  onSelect: (cardIndex?: number) => void;
}

/** Returns whether a field has fewer cards than its limit. */
export const canAddCard = ({ cards, requiredCount, maxCount }: CardFieldModel) =>
  cards.length < (requiredCount ?? maxCount ?? Infinity);

/** Shows the cards of `field` as buttons that select them, and placeholders for the missing ones. */
export function CardField({ field, isActive, selectedIndex, onSelect }: CardFieldProps) {
  const { label, cards, requiredCount } = field;
  const optionalPlaceholderCount = canAddCard(field) ? 1 : 0;
  const placeholderCount =
    requiredCount === undefined ? optionalPlaceholderCount : requiredCount - cards.length;
  return (
    <fieldset class={isActive ? "card-field active" : "card-field"}>
      <legend>{label}</legend>
      {cards.map((card, i) => (
        <PictureButton
          key={i}
          label={translate("correct_card", { card: getCardInfo(card).name })}
          aria-pressed={isActive && i === selectedIndex}
          onClick={() => onSelect(i)}
        >
          <CardFace card={card} />
        </PictureButton>
      ))}
      {Array.from({ length: placeholderCount }, (_, i) =>
        i ? (
          <span key={`placeholder-${i}`} class="card placeholder" />
        ) : (
          <button
            key="add"
            type="button"
            aria-label={translate("add_to", { field: label })}
            aria-pressed={isActive && selectedIndex === undefined}
            onClick={() => onSelect()}
          >
            <span class="card placeholder">+</span>
          </button>
        ),
      )}
    </fieldset>
  );
}
