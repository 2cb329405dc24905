import { useState } from "preact/hooks";
import type { Card } from "../api";
import { translate } from "../i18n";
import { getCardInfo } from "../service/info";
import { Button } from "../ui/buttons";
import { Sheet } from "../ui/sheet";
import { Gain } from "./actions";
import { Thumbnails } from "./card";
import { CardDetails, CardLegend } from "./card-details";
import type { CardLocation } from "./card-location";
import { CardPicker } from "./card-picker";
import { getMoveCard, listMoveCards, type MoveOption } from "./legal-moves";

/**
 * The moves that use `card`. Without `card`, the moves of several cards, of which the user picks one first.
 */
export interface MoveMenu {
  title: string;
  card?: Card;
  options: MoveOption[];
  /** Where `card` lies, if the menu was opened from the card. */
  location?: CardLocation;
  /** Why `card` cannot be taken. */
  notice?: string;
}

/** Orders moves ascending by points, then by sticks, with the default move last among equals. */
const compareByGain = ({ note: a }: MoveOption, { note: b }: MoveOption) =>
  (a.effect?.points ?? 0) - (b.effect?.points ?? 0) ||
  (a.effect?.sticks ?? 0) - (b.effect?.sticks ?? 0) ||
  Number(a.usual) - Number(b.usual);

/** Shows the moves of `menu` in a dialog. */
export function MoveSheet(props: {
  menu: MoveMenu;
  onSelectMove: (option: MoveOption) => void;
  onCorrectCard?: (location: CardLocation) => void;
  onClose: () => void;
}) {
  const [{ title, card, options, location, notice }, setMenu] = useState(props.menu);
  const selectCard = (selectedCard: Card) => {
    const matchingOptions = options.filter(({ move }) => getMoveCard(move) === selectedCard);
    if (matchingOptions.length === 1 && matchingOptions[0]) props.onSelectMove(matchingOptions[0]);
    else
      setMenu({
        title: getCardInfo(selectedCard).name,
        card: selectedCard,
        options: matchingOptions.toSorted(compareByGain),
      });
  };
  if (card === undefined)
    return (
      <Sheet key="cards" title={title} onClose={props.onClose}>
        <CardPicker label={title} cards={listMoveCards(options)} onPick={selectCard} />
      </Sheet>
    );
  return (
    <Sheet key="moves" title={title} onClose={props.onClose}>
      {notice && <p class="task sentence">{notice}</p>}
      <CardDetails card={card} />
      <CardLegend card={card} />
      {(props.menu.card ? options.toSorted((a, b) => compareByGain(b, a)) : options).map((option) => (
        <button
          key={option.note.text}
          type="button"
          class="variant"
          onClick={() => props.onSelectMove(option)}
        >
          <span>
            <Thumbnails cards={option.note.effect?.spent ?? []} />
            <span class="sentence">{option.note.description}</span>
          </span>
          <span aria-hidden="true">
            <Gain effect={option.note.effect} />
          </span>
        </button>
      ))}
      {location && props.onCorrectCard && (
        <Button icon="edit" onClick={() => props.onCorrectCard?.(location)}>
          {translate("wrong_card")}
        </Button>
      )}
    </Sheet>
  );
}
