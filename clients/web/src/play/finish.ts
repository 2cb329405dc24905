import { type GameRecord, GameRecordSchema, type View } from "../api";
import { encodeMessage, getResult, type SavedGame } from "../storage/format";
import { getEndingId } from "../storage/ids";
import { commitItems } from "../storage/persistence";
import { games, pastGames } from "../storage/store";

/**
 * Moves `game` into the history in one transaction, and resolves with whether it was stored. `view` is the
 * player's final view.
 */
export function finishGame(game: SavedGame, record: GameRecord, view: View): Promise<boolean> {
  const assistedSeats = game.helped ? [record.playerSeat ?? 0] : [];
  const packedRecord = encodeMessage(GameRecordSchema, { ...record, assistedSeats });
  const pastGame = {
    id: getEndingId(game.id, packedRecord),
    time: Date.now(),
    record: packedRecord,
    deal: game.deal,
    result: { level: game.level, ...getResult(view) },
  };
  return commitItems([pastGames.preparePut(pastGame), games.prepareFinish(game)]);
}
