// Keeps one seat at the bottom of the board, while each position shows only what the seat to move knows.
import { create } from "@bufbuild/protobuf";
import { Outcome, SampledCardsSchema, Side, type View } from "../api";
import { parseLegalMoves } from "../board/legal-moves";
import type { Position } from "./positions";

const swapSide = (side: Side) =>
  ({ [Side.ME]: Side.OPPONENT, [Side.OPPONENT]: Side.ME })[side as number] ?? side;
const swapOutcome = (outcome: Outcome) =>
  ({ [Outcome.WIN]: Outcome.LOSS, [Outcome.LOSS]: Outcome.WIN })[outcome as number] ?? outcome;

/** Returns the board's properties for `position`, with `bottomSeat` as the side `me`. They are for display. */
export function orientPosition({ response }: Position, bottomSeat: number) {
  const isSwapped = response.seat !== bottomSeat;
  const orientSide = (side: Side) => (isSwapped ? swapSide(side) : side);
  const view = response.view as View;
  const sampled = response.sampled ?? create(SampledCardsSchema);
  const event = response.events.at(-1);
  return {
    view: isSwapped
      ? { ...view, me: view.opponent, opponent: view.me, outcome: swapOutcome(view.outcome) }
      : view,
    event: event && { ...event, side: orientSide(event.side) },
    next: orientSide(response.next),
    legalMoves: response.record ? undefined : parseLegalMoves(response, orientSide(Side.ME)),
    sampled: isSwapped ? { ...sampled, hand: sampled.opponentHand, opponentHand: sampled.hand } : sampled,
  };
}
