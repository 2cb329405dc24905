// Marks the cards on the board that are sampled or chosen, and so not really known.
import { useLayoutEffect } from "preact/hooks";
import { type Card, type SampledCards, Side, type View } from "../api";
import { formatCardNames } from "../board/card";
import { translate } from "../i18n";

/** Returns the anchors of `sampledCards` in the `hand` of `side`, which are the top cards of their stacks. */
function listHandAnchors(side: Side, hand: Card[], sampledCards: Card[]): string[] {
  const countCopies = (cards: Card[], card: Card) => cards.filter((other) => other === card).length;
  return sampledCards.map(
    (card, i) =>
      `hand-${side}-${card}-${countCopies(hand, card) - countCopies(sampledCards.slice(0, i + 1), card)}`,
  );
}

/** Sets `data-sampled` on the board's cards of `sampled`, and names them for screen readers. */
export function SampledCardMarks({ view, sampled }: { view: View; sampled: SampledCards }) {
  const { forestSlots, decayIndices, hand, opponentHand } = sampled;
  useLayoutEffect(() => {
    const anchors = new Set([
      ...forestSlots.map((slot) => `forest-${slot - 1}`),
      ...decayIndices.map((index) => `decay-${index}`),
      ...listHandAnchors(Side.ME, view.me?.hand ?? [], hand),
      ...listHandAnchors(Side.OPPONENT, view.opponent?.hand ?? [], opponentHand),
    ]);
    for (const card of document.querySelectorAll<HTMLElement>("main > .board .card[data-anchor]"))
      card.toggleAttribute("data-sampled", anchors.has(card.dataset.anchor ?? ""));
  });
  const cards = [
    ...forestSlots.flatMap((slot) => view.forest[slot - 1] ?? []),
    ...decayIndices.flatMap((index) => view.decay[index] ?? []),
    ...hand,
    ...opponentHand,
  ];
  if (!cards.length) return null;
  return (
    <p class="visually-hidden">{translate("analysis.sampled_cards", { cards: formatCardNames(cards) })}</p>
  );
}
