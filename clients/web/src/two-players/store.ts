import { Collection } from "../storage/collection";
import type { Stored } from "../storage/format";

export type TwoPlayerGame = Stored<"twoPlayerGames">;

export const SEATS = [0, 1] as const;

/** The unfinished games between two people. A seat is assisted if it is in any concurrent version. */
export const twoPlayerGames = new Collection("twoPlayerGames", (current, concurrent) => ({
  ...current,
  assistedSeats: SEATS.filter((seat) => concurrent.some(({ assistedSeats }) => assistedSeats.includes(seat))),
}));
