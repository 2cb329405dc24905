import type { Card, Side } from "../api";

/**
 * Where `card` lies in a view. Equal cards share one location in the discard pile, and on the side of a
 * player: in the hand, in a dish or on the table.
 */
export type CardLocation = { card: Card } & (
  | { area: "forest" | "decay"; index: number }
  | { area: "player"; side: Side }
  | { area: "discarded" }
);
