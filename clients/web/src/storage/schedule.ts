// The spaced-repetition schedule of puzzles.
import type { Puzzle } from "./format";

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
const INTERVAL_MS_BY_STREAK = [10 * MINUTE_MS, DAY_MS, 4 * DAY_MS, 15 * DAY_MS, 60 * DAY_MS];
const MAX_STREAK = INTERVAL_MS_BY_STREAK.length - 1;

/** Returns the milliseconds until a puzzle is due again after `streak` consecutive correct answers. */
export const getIntervalMs = (streak: number) =>
  INTERVAL_MS_BY_STREAK[Math.min(streak, MAX_STREAK)] as number;

/** Returns the changes to `puzzle` for an answer at `nowMs` since 1970, or none if it was not due yet. */
export function scheduleAnswer(puzzle: Puzzle, isSolved: boolean, nowMs: number): Partial<Puzzle> {
  if (puzzle.due > nowMs) return {};
  const streak = isSolved ? Math.min(puzzle.streak + 1, MAX_STREAK) : 0;
  return { streak, due: nowMs + getIntervalMs(streak), answeredAt: nowMs };
}
