// Stores what a review found: the player's statistics, mistakes and puzzles.
import { type Decision, Grade, type PlayerReview, type View, ViewSchema } from "../api";
import { encodeMessage, type Mistake, type Puzzle, type ReviewableGame } from "../storage/format";
import { computeDigest } from "../storage/ids";
import { commitItems } from "../storage/persistence";
import { pastGames, puzzles, tables } from "../storage/store";
import { findRecord } from "./past-game";

const MAX_PUZZLES_PER_GAME = 3;

/** Returns a due puzzle of `view`. Its id omits the fields that earlier releases did not store. */
function createPuzzle(view: View): Puzzle {
  const encodedView = encodeMessage(ViewSchema, { ...view, counts: undefined, turnsLeft: undefined });
  return { id: computeDigest(encodedView), view: encodedView, due: Date.now(), streak: 0 };
}

/** Stores the review of `game`, given as `decisions` and `players`, with at most one puzzle per position. */
export function storeReview(game: ReviewableGame, decisions: Decision[], players: PlayerReview[]) {
  const { playerSeat = 0, inheritedMoveCount = 0 } = findRecord(game) ?? {};
  const player = players[playerSeat];
  const puzzlesByMoveIndex = new Map(
    (player?.mistakes ?? [])
      .flatMap((decisionIndex) => {
        const decision = decisions[decisionIndex];
        return decision?.isPuzzle && decision.view
          ? [[decision.moveIndex, createPuzzle(decision.view)] as const]
          : [];
      })
      .slice(0, MAX_PUZZLES_PER_GAME),
  );
  const mistakes = decisions.flatMap(({ seat, grade, idea, pointsLost, moveIndex }): Mistake[] =>
    seat === playerSeat && moveIndex >= inheritedMoveCount && grade >= Grade.INACCURACY
      ? [{ moveIndex, idea, pointsLost, puzzleId: puzzlesByMoveIndex.get(moveIndex)?.id }]
      : [],
  );
  const reviewed = { decisions: player?.decisions ?? 0, pointsLost: player?.pointsLost ?? 0, mistakes };
  const newPuzzles = [...puzzlesByMoveIndex.values()].filter(({ id }) => !puzzles.find(id));
  return commitItems([
    "record" in game ? pastGames.preparePut({ ...game, reviewed }) : tables.preparePut({ ...game, reviewed }),
    ...newPuzzles.map((puzzle) => puzzles.preparePut(puzzle)),
  ]);
}
