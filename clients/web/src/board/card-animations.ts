// Computes the card movements of an event. An anchor is the `data-anchor` value of a board element.
import type { Card, Event, View } from "../api";
import { Side } from "../api";
import { getMoveSlot } from "./legal-moves";

/** The movement of one card between two anchors. */
export interface CardAnimation {
  from: string;
  /** Candidate target anchors. The first that exists on the board is used. */
  to: string[];
  stage: "move" | "turn-end";
}

const getHand = (view: View, side: Side) => (side === Side.ME ? view.me : view.opponent)?.hand ?? [];

/** Returns a function that yields, per call, the topmost unused anchor of a card in the hand of `side`. */
function createHandAnchorAllocator(view: View, side: Side): (card: Card) => string {
  const remainingCards = [...getHand(view, side)];
  return (card) => {
    const handIndex = remainingCards.indexOf(card);
    if (handIndex >= 0) remainingCards.splice(handIndex, 1);
    const stackIndex = handIndex < 0 ? "none" : remainingCards.filter((other) => other === card).length;
    return `hand-${side}-${card}-${stackIndex}`;
  };
}

/** Returns the card movements of `event`, which led from `previousView` to `currentView`. */
export function listCardAnimations(event: Event, previousView: View, currentView: View): CardAnimation[] {
  const { side, move, effect } = event;
  const animations: CardAnimation[] = [];
  const addAnimation = (stage: CardAnimation["stage"], from: string, ...to: string[]) =>
    animations.push({ from, to, stage });
  const slot = move && getMoveSlot(move);
  const [nextSourceAnchor, nextTargetAnchor] = [
    createHandAnchorAllocator(previousView, side),
    createHandAnchorAllocator(currentView, side),
  ];

  effect?.taken.forEach((card, i) => {
    const from = slot ? `forest-${slot - 1}` : `decay-${i}`;
    addAnimation("move", from, nextTargetAnchor(card), `table-${side}-${card}`, `hand-${side}`);
  });
  const spentCardAnchor = { cook: `score-${side}`, sell: `sticks-${side}`, placePan: `pans-${side}` }[
    String(move?.kind.case)
  ];
  for (const card of effect?.spent ?? [])
    addAnimation("move", nextSourceAnchor(card), spentCardAnchor ?? "discarded");
  for (const card of event.nightCards) addAnimation("turn-end", "deck", nextTargetAnchor(card));

  const remainingForestAnchors = previousView.forest
    .map((_, i) => `forest-${i}`)
    .filter((_, i) => i + 1 !== slot);
  for (const i of event.cleared.keys()) addAnimation("turn-end", `decay-${i}`, "discarded");
  if (event.decayed)
    addAnimation("turn-end", remainingForestAnchors.shift() ?? "", `decay-${currentView.decay.length - 1}`);
  for (const i of currentView.forest.keys())
    addAnimation("turn-end", remainingForestAnchors[i] ?? "deck", `forest-${i}`);
  return animations;
}
