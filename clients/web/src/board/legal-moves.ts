// The legal moves from the service, and their mapping to the slots and cards of the board.
import { type Barrier, Card, type Move, type MoveNote, Side } from "../api";

/** The slot number of the decay pile, as in `Barrier.slot`. Forest slots start at 1. */
export const DECAY_SLOT = 0;

/** A legal move with its description and effect. */
export interface MoveOption {
  move: Move;
  note: MoveNote;
}

/** The legal moves of `side`, and the reasons (`barriers`) that the other takes are illegal. */
export interface LegalMoves {
  side: Side;
  options: MoveOption[];
  barriers: Barrier[];
  discarding: boolean;
}

interface MoveListResponse {
  legalMoves: Move[];
  moveNotes: MoveNote[];
  barriers: Barrier[];
  discarding: boolean;
}

/** Pairs each legal move in a service response with its note. `side` is the side to move. */
export function parseLegalMoves(
  { legalMoves, moveNotes, barriers, discarding }: MoveListResponse,
  side = Side.ME,
): LegalMoves {
  const options = legalMoves.flatMap((move, i) => (moveNotes[i] ? [{ move, note: moveNotes[i] }] : []));
  return { side, options, barriers, discarding };
}

export type MoveType = NonNullable<Move["kind"]["case"]>;

/** Returns the slot that a move takes from, or undefined if the move is not a take. */
export function getMoveSlot({ kind }: Move): number | undefined {
  if (kind.case === "take") return kind.value.slot;
  return kind.case === "takeDecay" ? DECAY_SLOT : undefined;
}

/** Returns the hand card that a move uses, or undefined for a take or a pass. */
export function getMoveCard({ kind }: Move): Card | undefined {
  switch (kind.case) {
    case "cook":
    case "sell":
      return kind.value.mushroom;
    case "discard":
      return kind.value.card;
    case "placePan":
      return Card.PAN;
    default:
      return undefined;
  }
}

/** Returns the distinct hand cards that `options` use. */
export const listMoveCards = (options: MoveOption[]) => [
  ...new Set(options.flatMap(({ move }) => getMoveCard(move) ?? [])),
];

/** The moves to highlight on the board: the recommended one and the selected one. */
export interface MoveHighlights {
  advised?: Move;
  chosen?: Move;
}

/** Returns the name of the highlight whose move satisfies `isMatch`. `chosen` takes precedence. */
export function getHighlight(
  highlights: MoveHighlights,
  isMatch: (move: Move) => boolean,
): keyof MoveHighlights | undefined {
  if (highlights.chosen && isMatch(highlights.chosen)) return "chosen";
  return highlights.advised && isMatch(highlights.advised) ? "advised" : undefined;
}
