import type { Card } from "../api";
import { capitalize, getCardInfo, isNightCard } from "../service/info";
import { Art } from "../ui/icon";

/** Shows the illustration of `card`. A night card uses that of its day card. */
export function CardArt({ card }: { card: Card }) {
  return <Art name={getCardInfo(getCardInfo(card).dayCard).id} />;
}

/** Shows the front of `card`. It is hidden from screen readers, so the parent must provide a label. */
export function CardFace({ card, anchor }: { card: Card; anchor?: string }) {
  const { name, note, flavor, sticks, mushrooms, dayCard } = getCardInfo(card);
  const isNight = isNightCard(card);
  return (
    <span
      class={`card ${isNight ? "night" : ""}`}
      data-kind={getCardInfo(dayCard).id}
      data-anchor={anchor}
      aria-hidden="true"
    >
      <span class="face">
        <span class="values">
          {mushrooms > 0 ? <b class="flavor">{flavor}</b> : <b class="note">{note}</b>}
          {mushrooms > 0 && (
            <b class="stick-value">
              {sticks}
              <Art name="stick" />
            </b>
          )}
        </span>
        <span class="picture">
          {isNight && <Art name="moon" />}
          {isNight && <CardArt card={card} />}
          <CardArt card={card} />
        </span>
        <span class="name">{capitalize(name)}</span>
        {isNight && <span class="name short">{capitalize(getCardInfo(dayCard).name)}</span>}
      </span>
    </span>
  );
}

/** Shows the back of a day or night card. */
export function CardBack({ isNight, anchor }: { isNight?: boolean; anchor?: string }) {
  return (
    <span class={`card back ${isNight ? "night" : ""}`} data-anchor={anchor} aria-hidden="true">
      <span class="face">
        <Art name={isNight ? "moon" : "back"} />
      </span>
    </span>
  );
}

/** Shows `cards` as a row of small card faces. */
export function Thumbnails({ cards }: { cards: Card[] }) {
  return (
    <span class="thumbnails">
      {cards.map((card, i) => (
        <CardFace key={i} card={card} />
      ))}
    </span>
  );
}

/** Returns the localized names of `cards`, separated by commas. */
export const formatCardNames = (cards: Card[]) => cards.map((card) => getCardInfo(card).name).join(", ");
