import type { ComponentChildren } from "preact";
import type { Card } from "../api";
import { translate } from "../i18n";
import { getCardInfo } from "../service/info";
import { Art } from "../ui/icon";
import { CardFace } from "./card";

/** Explains the two numbers in the corners of `card`, if it is a mushroom. */
export function CardLegend({ card }: { card: Card }) {
  const { flavor, sticks, mushrooms } = getCardInfo(card);
  if (!mushrooms) return null;
  return (
    <p class="card-legend">
      <b class="flavor">{flavor}</b>
      <span>{translate("flavor_legend")}</span>
      <b class="stick-value">
        {sticks}
        <Art name="stick" />
      </b>
      <span>{translate("sticks_legend")}</span>
    </p>
  );
}

/** Shows `card` with its description, followed by `children`. */
export function CardDetails({ card, children }: { card: Card; children?: ComponentChildren }) {
  return (
    <div class="card-details">
      <CardFace card={card} />
      <div>
        <p>{getCardInfo(card).description}</p>
        {children}
      </div>
    </div>
  );
}
