import { computed } from "@preact/signals";
import { Level, Side } from "../api";
import { Collection } from "./collection";
import { SETTINGS_ID, type Settings } from "./format";

const DEFAULT_SETTINGS: Settings = {
  theme: "system",
  pace: "brisk",
  tutor: false,
  level: Level.SKILLED,
  starter: Side.UNSPECIFIED,
};

/** The unfinished games. A game is assisted (the stored key `helped`) if any concurrent version is. */
export const games = new Collection("games", (current, concurrent) => ({
  ...current,
  helped: concurrent.some(({ helped }) => helped),
}));
export const pastGames = new Collection("history");
export const puzzles = new Collection("puzzles");
export const solvedExercises = new Collection("exercises");
/** The real tables. A table is assisted if any concurrent version is. */
export const tables = new Collection("tables", (current, concurrent) =>
  concurrent.some(({ assisted }) => assisted) ? { ...current, assisted: true } : current,
);

const storedSettings = new Collection("settings");
export const settings = computed<Settings>(() => storedSettings.find(SETTINGS_ID) ?? DEFAULT_SETTINGS);

/** Applies and stores `changes` to the settings. */
export function updateSettings(changes: Partial<Settings>): void {
  storedSettings.put({ ...settings.value, ...changes, time: Date.now(), id: SETTINGS_ID });
}

/** Returns a copy of `items` in descending order of `time`. */
export const sortNewestFirst = <T extends { time: number }>(items: T[]) =>
  items.toSorted((a, b) => b.time - a.time);
