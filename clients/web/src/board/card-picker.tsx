import { useLayoutEffect, useState } from "preact/hooks";
import type { Card } from "../api";
import { translate } from "../i18n";
import { capitalize, getCardInfo } from "../service/info";
import { PictureButton } from "../ui/picture-button";
import { CardFace } from "./card";

interface CardPickerProps {
  label: string;
  cards: Card[];
  /** Returns whether a copy of `card` is left. */
  isEnabled?: (card: Card) => boolean;
  onPick: (card: Card) => void;
}

/**
 * Shows a button for each of `cards`. A card that fails `isEnabled` keeps its grid cell, so the layout is
 * stable, and a tap on it says why it cannot be picked.
 */
export function CardPicker({ label, cards, isEnabled = () => true, onPick }: CardPickerProps) {
  const [refusedCard, setRefusedCard] = useState<Card>();
  useLayoutEffect(() => setRefusedCard(undefined), [cards.join()]);
  const describeRefusal = (card: Card) => {
    const { name, copies } = getCardInfo(card);
    return translate("no_copy_left", { card: capitalize(name), count: copies });
  };
  const handleTap = (card: Card) => {
    setRefusedCard(isEnabled(card) ? undefined : card);
    if (isEnabled(card)) onPick(card);
  };
  return (
    <div class="picker-area">
      <div class="picker-notice" role="status">
        {refusedCard && !isEnabled(refusedCard) && <p>{describeRefusal(refusedCard)}</p>}
      </div>
      <fieldset class="picker" aria-label={label} data-repeats>
        {cards.map((card) => (
          <PictureButton
            key={card}
            label={getCardInfo(card).name}
            title={isEnabled(card) ? getCardInfo(card).name : describeRefusal(card)}
            aria-disabled={!isEnabled(card)}
            onClick={() => handleTap(card)}
          >
            <CardFace card={card} />
          </PictureButton>
        ))}
      </fieldset>
    </div>
  );
}
