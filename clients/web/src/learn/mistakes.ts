// The mistakes that reviews have stored in the history, grouped by the idea of strategy that they missed.
import type { Item, Mistake, Puzzle, ReviewableGame } from "../storage/format";
import { puzzles } from "../storage/store";
import { listOwnGames } from "./past-game";

/** The number of latest games that the insights cover, so that they follow the player's progress. */
const MAX_INSIGHT_GAMES = 50;

const getMistakes = (game: ReviewableGame) => game.reviewed?.mistakes ?? [];
const listAllMistakes = () => listOwnGames().flatMap(getMistakes);

/** Returns the games that the insights cover: the latest in which the user made a decision, newest first. */
export const listInsightGames = () =>
  listOwnGames()
    .filter(({ reviewed }) => reviewed?.decisions !== 0)
    .slice(0, MAX_INSIGHT_GAMES);

/** Returns the stored puzzles that come from a mistake of `idea`. */
export function listPuzzlesOfIdea(idea: string): Puzzle[] {
  const puzzleIds = new Set(listAllMistakes().map((mistake) => mistake.idea === idea && mistake.puzzleId));
  return puzzles.value.filter(({ id }) => puzzleIds.has(id));
}

/** Returns the idea of the mistake that the puzzle `puzzleId` comes from, or "" if none is known. */
export const findPuzzleIdea = (puzzleId: string) =>
  listAllMistakes().find((mistake) => mistake.puzzleId === puzzleId)?.idea ?? "";

/** Returns the tombstones of the puzzles that come from `game` and from no other game. */
export function prepareRemovePuzzles(game: ReviewableGame): Item[] {
  const puzzleIds = new Set(getMistakes(game).flatMap(({ puzzleId }) => puzzleId ?? []));
  if (!puzzleIds.size) return [];
  const otherGames = listOwnGames().filter(({ id }) => id !== game.id);
  for (const { puzzleId = "" } of otherGames.flatMap(getMistakes)) puzzleIds.delete(puzzleId);
  return [...puzzleIds].map((id) => puzzles.prepareRemove(id));
}

/** The mistakes of one `idea`, which is "" for those that have none. */
export interface IdeaCost {
  idea: string;
  mistakeCount: number;
  pointsLost: number;
  costliestMistake: Mistake & { gameId: string };
}

/** Returns the total cost of each idea in `games`, costliest first. */
export function sumCostsByIdea(games: ReviewableGame[]): IdeaCost[] {
  const costsByIdea = new Map<string, IdeaCost>();
  const mistakes = games.flatMap((game) =>
    getMistakes(game).map((mistake) => ({ ...mistake, gameId: game.id })),
  );
  for (const mistake of mistakes.sort((a, b) => b.pointsLost - a.pointsLost)) {
    const { idea } = mistake;
    const cost = costsByIdea.get(idea) ?? { idea, mistakeCount: 0, pointsLost: 0, costliestMistake: mistake };
    cost.mistakeCount++;
    cost.pointsLost += mistake.pointsLost;
    costsByIdea.set(idea, cost);
  }
  return [...costsByIdea.values()].sort((a, b) => b.pointsLost - a.pointsLost);
}
