// The groups of cards that open as a list: the decay pile, the discard pile and a dish.
import { Card, type Dish, type Side, type View } from "../api";
import { translate } from "../i18n";
import { getCardInfo, getTerm, listNightCards } from "../service/info";
import type { CardLocation } from "./card-location";

export interface Pile {
  title: string;
  notice?: string;
  rows: { location: CardLocation; count: number }[];
}

/** Returns each distinct one of `cards` with its count. A night card follows its day card. */
export function groupCards(cards: Card[]): [Card, number][] {
  const sorted = cards.toSorted((a, b) => getCardInfo(a).dayCard - getCardInfo(b).dayCard || a - b);
  return [...new Set(sorted)].map((card) => [card, cards.filter((other) => other === card).length]);
}

/** Returns the decay pile of `view`. `barrier` says why it cannot be taken. */
export const getDecayPile = (view: View, barrier?: string): Pile => ({
  title: getTerm("decay"),
  notice: barrier,
  rows: view.decay.map((card, index) => ({ location: { area: "decay", index, card }, count: 1 })),
});

export const getDiscardPile = ({ discarded, unknownDiscarded }: View): Pile => ({
  title: getTerm("discarded"),
  notice: unknownDiscarded ? translate("rough_hints", { count: unknownDiscarded }) : undefined,
  rows: groupCards(discarded).map(([card, count]) => ({ location: { area: "discarded", card }, count })),
});

/** Returns the cards of `dish`, which `side` cooked. */
export function getDishPile(dish: Dish, side: Side): Pile {
  const nightCard = listNightCards().find((card) => getCardInfo(card).dayCard === dish.mushroom);
  const counts: [Card | undefined, number][] = [
    [dish.mushroom, dish.day],
    [nightCard, Number(dish.night)],
    [Card.BUTTER, dish.butter],
    [Card.CIDER, dish.cider],
  ];
  return {
    title: translate("dish_of_points", { count: dish.points }),
    rows: counts.flatMap(([card, count]) =>
      card && count ? { location: { area: "player", side, card }, count } : [],
    ),
  };
}
