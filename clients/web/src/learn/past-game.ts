// Properties of a finished game that are derived from its record.
import { Ending, type GameRecord, GameRecordSchema, Side } from "../api";
import type { EarlyEnding } from "../board/result";
import { translate } from "../i18n";
import { decodeMessage, type PastGame, type ReviewableGame } from "../storage/format";
import { pastGames, sortNewestFirst, tables } from "../storage/store";

const recordsByGame = new WeakMap<PastGame, GameRecord>();

/** Returns the decoded record of `game`, cached per game. */
export function getRecord(game: PastGame): GameRecord {
  const record = recordsByGame.get(game) ?? decodeMessage(GameRecordSchema, game.record);
  recordsByGame.set(game, record);
  return record;
}

/** Returns the game with `id`, or else the latest ending of the unfinished game that had that id. */
export const findPastGame = (id: string) =>
  pastGames.find(id) ?? sortNewestFirst(pastGames.findByOrigin(id))[0];

/** Returns whether the game of `record` was continued from a position of another game. */
export const isReplay = (record: GameRecord) => record.inheritedMoveCount !== undefined;
/** Returns whether the player, or one of two, used a hint, an undo or the tutor in the game of `record`. */
export const isAssisted = ({ assistedSeats, playerSeat }: GameRecord) =>
  assistedSeats.some((seat) => seat === (playerSeat ?? seat));

/** Returns the record of `game`, unless it is a table. */
export const findRecord = (game: ReviewableGame) => ("record" in game ? getRecord(game) : undefined);

export const countMoves = (game: ReviewableGame) =>
  ("record" in game ? getRecord(game).moves : game.entries).length;

/** Returns the display name of `seat` in `record`. */
export function getPlayerName({ playerSeat, names }: GameRecord, seat: number): string {
  if (playerSeat === undefined) return names[seat] || translate(seat === 0 ? "seat.first" : "seat.second");
  return seat === playerSeat ? names[seat] || translate("you") : translate("bot");
}

/** Returns whether `game` has ended, and the user played it against the bot or at a real table. */
export const isOwnGame = (game: ReviewableGame) =>
  "record" in game ? Boolean(game.result?.level) && !getRecord(game).twoPlayers : game.result !== undefined;

/** Returns the games for which `isOwnGame` holds, newest first. */
export const listOwnGames = () => sortNewestFirst([...pastGames.value, ...tables.value]).filter(isOwnGame);

/**
 * Returns the games that statistics count, newest first: played by the user, and neither imported, replayed
 * nor assisted. A table from an earlier release does not say whether it was assisted.
 */
export const listCountedGames = () =>
  listOwnGames().filter((game) =>
    "record" in game
      ? !game.imported && !isReplay(getRecord(game)) && !isAssisted(getRecord(game))
      : game.assisted === false,
  );

/** Returns who resigned or forfeited the game of `record`, if anyone did, as `seat` sees it. */
export function getEarlyEnding(
  record: GameRecord | undefined,
  seat = record?.playerSeat,
): EarlyEnding | undefined {
  if (record?.resignedSeat === undefined) return undefined;
  return {
    side: record.resignedSeat === seat ? Side.ME : Side.OPPONENT,
    isForfeit: record.ending === Ending.FORFEITED,
  };
}
