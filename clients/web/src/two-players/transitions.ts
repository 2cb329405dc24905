// The changes of a stored game between two people.
import { type GameRecord, GameRecordSchema, Level, type View } from "../api";
import { generateId } from "../random";
import { redirect } from "../route";
import { service } from "../service/client";
import { encodeMessage, getResult } from "../storage/format";
import { getEndingId } from "../storage/ids";
import { commitItems } from "../storage/persistence";
import { pastGames } from "../storage/store";
import { SEATS, type TwoPlayerGame, twoPlayerGames } from "./store";

export type GameSetUp = Pick<TwoPlayerGame, "names" | "hintSeats">;

/** Returns the current game token of `game`, and the seat that is to move. */
export const getLastStep = ({ steps }: TwoPlayerGame) => steps.at(-1) as TwoPlayerGame["steps"][number];

/** Returns `seats` with `seat` if `isIncluded`, and otherwise without it. */
export const updateSeats = (seats: number[], seat: number, isIncluded: boolean) =>
  SEATS.filter((other) => (other === seat ? isIncluded : seats.includes(other)));

/** Deals and stores a game, and opens it in place of the current route unless `signal` is aborted. */
export async function startGame({ names, hintSeats }: GameSetUp, signal: AbortSignal): Promise<void> {
  const { game: token, seat = 0 } = await service.newGame({ twoPlayers: true, names }, { signal });
  const id = generateId();
  const steps = [{ token, seat }];
  await twoPlayerGames.put({ id, time: Date.now(), names, steps, hintSeats, assistedSeats: [] });
  if (!signal.aborted) redirect("two-players", id);
}

/** Returns the set-up of a rematch of `game`, in which the other player starts. */
export const getRematchSetUp = ({ names, hintSeats }: GameSetUp): GameSetUp => ({
  names: [names[1], names[0]],
  hintSeats: hintSeats.map((seat) => 1 - seat).reverse(),
});

/** Moves `game` into the history as `record`. `finalView` is that of seat 0. No statistic counts the game. */
export function finishGame(game: TwoPlayerGame, record: GameRecord, finalView: View): Promise<boolean> {
  const encodedRecord = encodeMessage(GameRecordSchema, { ...record, assistedSeats: game.assistedSeats });
  const pastGame = {
    id: getEndingId(game.id, encodedRecord),
    time: Date.now(),
    record: encodedRecord,
    result: { level: Level.UNSPECIFIED, ...getResult(finalView) },
  };
  return commitItems([pastGames.preparePut(pastGame), twoPlayerGames.prepareFinish(game)]);
}

/** Records that `seat` had help in the game `id`. */
export const markAssisted = (id: string, seat: number) =>
  twoPlayerGames.update(id, ({ assistedSeats }) =>
    assistedSeats.includes(seat) ? {} : { assistedSeats: updateSeats(assistedSeats, seat, true) },
  );

/** Takes back the last move of the game `id`, which counts as help for the seat that made it. */
export const undoMove = (id: string) =>
  twoPlayerGames.update(id, ({ steps, assistedSeats }) => {
    const previousStep = steps.at(-2);
    if (!previousStep) return {};
    return { steps: steps.slice(0, -1), assistedSeats: updateSeats(assistedSeats, previousStep.seat, true) };
  });
