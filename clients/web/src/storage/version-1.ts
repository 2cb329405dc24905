// Migrates version 1, which kept a whole list under each localStorage key and in each field of a backup.
import * as v from "valibot";
import { Ending, GameRecordSchema } from "../api";
import {
  createDataItem,
  createItem,
  DATA_SCHEMAS,
  decodeMessage,
  encodeMessage,
  type Item,
  idSchema,
  quarantineText,
  SETTINGS_ID,
} from "./format";
import { computeDigest, getEndingId } from "./ids";
import type { Clock } from "./merge";
import { getIntervalMs } from "./schedule";

const SECTIONS = ["settings", "games", "history", "puzzles", "tables"] as const;
type Section = (typeof SECTIONS)[number];

/** Matches a section's key, and the key under which version 1 set a whole damaged section aside. */
const STORAGE_KEY = new RegExp(`^(?:funjai\\.unreadable\\.)?funjai\\.(${SECTIONS.join("|")})(?:\\.\\d+)?$`);

const entryIdSchema = v.object({ id: idSchema });
const entryAssistanceSchema = v.object({ result: v.optional(v.object({ helped: v.boolean() })) });

/** Converts a history `entry` into a history item and, if the user played it, the tombstone of its game. */
function migrateFinishedGame(entry: unknown, clock: Clock): Item[] {
  const { id } = v.parse(entryIdSchema, entry);
  const data = v.parse(DATA_SCHEMAS.history, entry);
  if (!data.result) return [createDataItem("history", computeDigest(data.record), clock, data)];

  const record = decodeMessage(GameRecordSchema, data.record);
  const isResigned = record.resignedSeat !== undefined;
  record.ending = isResigned ? Ending.RESIGNED : Ending.COMPLETED;
  record.assistedSeats = v.parse(entryAssistanceSchema, entry).result?.helped ? [record.playerSeat ?? 0] : [];
  const packedRecord = encodeMessage(GameRecordSchema, record);
  // The game had a token for the deal, for each of the player's moves, and for a resignation.
  const tokenCount = 2 + (isResigned ? Math.ceil(record.moves.length / 2) : record.moves.length);
  return [
    createDataItem("history", getEndingId(id, packedRecord), clock, { ...data, record: packedRecord }),
    createItem("games", id, { clock, progress: tokenCount, data: null }),
  ];
}

/** Converts one `entry` of `section`. Throws if it is damaged. */
function migrateEntry(section: Section, entry: unknown): Item[] {
  // Version 1 recorded no ancestry, so each distinct entry is concurrent with all others.
  const clock = { [`v1-${computeDigest(JSON.stringify(entry))}`]: 1 };
  switch (section) {
    case "settings":
      return [createDataItem(section, SETTINGS_ID, clock, v.parse(DATA_SCHEMAS[section], entry))];
    case "history":
      return migrateFinishedGame(entry, clock);
    case "puzzles": {
      const puzzle = v.parse(DATA_SCHEMAS.puzzles, entry);
      const answeredAt = Math.max(0, puzzle.due - getIntervalMs(puzzle.streak));
      const data = puzzle.streak ? { ...puzzle, answeredAt } : puzzle;
      return [createDataItem(section, computeDigest(puzzle.view), clock, data)];
    }
    default:
      return [
        createDataItem(
          section,
          v.parse(entryIdSchema, entry).id,
          clock,
          v.parse(DATA_SCHEMAS[section], entry),
        ),
      ];
  }
}

/** Converts the `content` of one section. Only the entries that are damaged are quarantined. */
function migrateSection(section: Section, content: unknown): Item[] {
  return (Array.isArray(content) ? content : [content]).flatMap((entry) => {
    try {
      return migrateEntry(section, entry);
    } catch {
      return quarantineText(section, JSON.stringify(entry));
    }
  });
}

export const isVersion1Key = (key: string) => STORAGE_KEY.test(key);

/** Converts the `text` that version 1 stored under the localStorage key `key`. */
export function migrateStorageValue(key: string, text: string): Item[] {
  try {
    const section = v.parse(v.picklist(SECTIONS), STORAGE_KEY.exec(key)?.[1]);
    const { data } = v.parse(
      v.object({ version: v.literal(1), data: v.nonNullish(v.unknown()) }),
      JSON.parse(text),
    );
    return migrateSection(section, data);
  } catch {
    return [quarantineText(key, text)];
  }
}

/** Converts a version 1 backup, with whatever can be recovered from its `unreadable` field. */
export function migrateBackup(backup: Record<string, unknown>): Item[] {
  const unreadable = v.parse(v.fallback(v.record(v.string(), v.string()), {}), backup.unreadable);
  return [
    ...SECTIONS.flatMap((section) => migrateSection(section, backup[section] ?? [])),
    ...Object.entries(unreadable).flatMap(([key, text]) => migrateStorageValue(key, text)),
  ];
}
