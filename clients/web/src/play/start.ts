import type { MessageInitShape } from "@bufbuild/protobuf";
import { type GameRecord, Level, type NewGameRequestSchema, Side } from "../api";
import { generateId, generateSeed } from "../random";
import { navigate } from "../route";
import { service } from "../service/client";
import { runWithRetry } from "../service/rpc-error";
import type { Deal, SavedGame } from "../storage/format";
import { games } from "../storage/store";

// In this deal the first card taken completes a dish, and the forest contains a moon and a basket.
const GUIDED_DEAL: Deal = { seed: 3378, level: Level.BEGINNER, starter: Side.ME };

let pendingStart = new AbortController();

/**
 * Sends `request`, stores the new game with `initialFields`, and opens it with `openRoute`. It cancels any
 * pending start, so repeated taps create one game.
 */
function createGame(
  request: MessageInitShape<typeof NewGameRequestSchema>,
  initialFields: Partial<SavedGame>,
  openRoute = navigate,
): void {
  pendingStart.abort();
  pendingStart = new AbortController();
  const { signal } = pendingStart;
  runWithRetry(async () => {
    const { game, level } = await service.newGame(request, { signal });
    const id = generateId();
    await games.put({ id, time: Date.now(), level, tokens: [game], helped: false, ...initialFields });
    if (!signal.aborted) openRoute("game", id);
  }, signal);
}
addEventListener("hashchange", () => pendingStart.abort());

/** Starts a game with a random seed against `level`, in which `starter` moves first. */
export function startGame(level: Level, starter: Side): void {
  const deal = { seed: generateSeed(), level, starter };
  createGame(deal, { deal });
}

/** Starts a game from `deal`, and opens it with `openRoute`. */
export function startDeal(deal: Deal, openRoute = navigate): void {
  createGame(deal, { deal }, openRoute);
}

/** Starts the tutorial game, which counts as assisted. */
export function startGuidedGame(): void {
  createGame(GUIDED_DEAL, { helped: true, lessonsDone: [] });
}

/** Starts a game from the position after `moveCount` moves of `record`, with the user in `playerSeat`. */
export function continueFromRecord(record: GameRecord, moveCount: number, playerSeat: number): void {
  createGame(
    {
      record: {
        ...record,
        moves: record.moves.slice(0, moveCount),
        resignedSeat: undefined,
        twoPlayers: false,
      },
      playerSeat,
    },
    { isReplay: true },
  );
}
