// The schema of the stored data. docs/formats.md describes it, and every later release must read it.
import { type DescMessage, fromBinary, type MessageShape, toBinary } from "@bufbuild/protobuf";
import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import * as v from "valibot";
import {
  AnalysisRecordSchema,
  GameRecordSchema,
  JoinTableRequestSchema,
  OpenViewRequestSchema,
  ReplayTableRequest_EntrySchema,
  type View,
  ViewSchema,
} from "../api";
import { computeDigest } from "./ids";
import { type Clock, mergeItems, type Version } from "./merge";

export const FORMAT_VERSION = 2;
export const MAX_SEED = 2 ** 32 - 1;

/** Returns `message` as base64 of its binary encoding, which is a tenth the size of its JSON. */
export const encodeMessage = <D extends DescMessage>(schema: D, message: MessageShape<D>) =>
  base64Encode(toBinary(schema, message));
/** Decodes a message of `schema` from the base64 `text`. Throws if it is malformed. */
export const decodeMessage = <D extends DescMessage>(schema: D, text: string) =>
  fromBinary(schema, base64Decode(text));

/** Returns the schema of a string that holds an encoded message of `schema`. */
function createMessageSchema(schema: DescMessage) {
  const canDecode = (text: string) => {
    try {
      return Boolean(decodeMessage(schema, text));
    } catch {
      return false;
    }
  };
  return v.pipe(v.string(), v.check(canDecode));
}

const createIntegerSchema = (max: number) => v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(max));
const countSchema = createIntegerSchema(Number.MAX_SAFE_INTEGER);
// Milliseconds since 1970, within the range of a Date.
const timeSchema = createIntegerSchema(8.64e15);
const seatSchema = createIntegerSchema(1);
const enumSchema = createIntegerSchema(255);
// Any tag is valid, since the setting may come from a server with other languages.
const languageTagSchema = v.pipe(v.string(), v.regex(/^[a-z]{2,3}(-[A-Za-z\d]{2,4}){0,2}$/));
export const THEMES = ["system", "light", "dark"] as const;
export const ANIMATION_SPEEDS = ["calm", "brisk", "instant"] as const;
export const idSchema = v.pipe(v.string(), v.regex(/^[\w-]{1,100}$/));

const dealSchema = v.object({ seed: createIntegerSchema(MAX_SEED), level: enumSchema, starter: enumSchema });
const resultSchema = v.object({ outcome: enumSchema, scores: v.tuple([v.number(), v.number()]) });
const mistakeSchema = v.object({
  moveIndex: countSchema, // In the record's moves, or the table's entries.
  idea: v.string(), // Empty if no lesson applies.
  pointsLost: v.number(),
  puzzleId: v.optional(idSchema),
});
const reviewedSchema = v.object({
  decisions: v.number(),
  pointsLost: v.number(),
  mistakes: v.optional(v.array(mistakeSchema)), // Absent if an earlier release reviewed the game.
});

/** The schema of an item's data, by kind. Parsing also puts the keys in a canonical order. */
export const DATA_SCHEMAS = {
  settings: v.object({
    language: v.optional(languageTagSchema),
    theme: v.picklist(THEMES),
    pace: v.picklist(ANIMATION_SPEEDS),
    tutor: v.boolean(),
    level: enumSchema,
    starter: enumSchema,
    morelsNames: v.optional(v.boolean()), // Whether English uses the card names of the US edition.
    oneTapMoves: v.optional(v.boolean()), // Whether a finger's first tap on a card plays it.
    time: v.optional(timeSchema), // The time of the last change.
  }),
  games: v.object({
    time: timeSchema,
    level: enumSchema,
    deal: v.optional(dealSchema),
    tokens: v.pipe(v.array(v.string()), v.minLength(1)),
    helped: v.boolean(),
    isReplay: v.optional(v.boolean()),
    lessonsDone: v.optional(v.array(v.string())), // Present only in a guided game.
  }),
  history: v.object({
    time: timeSchema,
    record: createMessageSchema(GameRecordSchema),
    deal: v.optional(dealSchema),
    result: v.optional(v.object({ level: enumSchema, ...resultSchema.entries })), // Absent if unfinished.
    imported: v.optional(v.boolean()), // True for a record file, which the statistics exclude.
    reviewed: v.optional(reviewedSchema),
  }),
  puzzles: v.object({
    view: createMessageSchema(ViewSchema),
    due: timeSchema,
    streak: createIntegerSchema(1000),
    answeredAt: v.optional(timeSchema),
  }),
  exercises: v.object({ time: timeSchema }), // A solved exercise of the course.
  tables: v.object({
    time: timeSchema,
    setUp: v.union([
      v.object({ deal: createMessageSchema(OpenViewRequestSchema) }),
      v.object({ join: createMessageSchema(JoinTableRequestSchema) }),
      v.object({ view: createMessageSchema(ViewSchema) }), // A table from the terminal client.
    ]),
    first: enumSchema,
    started: v.boolean(),
    entries: v.array(createMessageSchema(ReplayTableRequest_EntrySchema)),
    result: v.optional(resultSchema), // Present once the table has ended. If it was stopped, `outcome` is 0.
    hintFree: v.optional(v.boolean()), // Whether the table only records.
    assisted: v.optional(v.boolean()),
    reviewed: v.optional(reviewedSchema),
  }),
  twoPlayerGames: v.object({
    time: timeSchema,
    names: v.tuple([v.string(), v.string()]), // By seat.
    // The game token after the deal and after each move, with the seat that is then to move.
    steps: v.pipe(v.array(v.object({ token: v.string(), seat: seatSchema })), v.minLength(1)),
    hintSeats: v.array(seatSchema), // The seats that may ask for hints.
    assistedSeats: v.array(seatSchema), // The seats that used a hint or an undo.
  }),
  analyses: v.object({ time: timeSchema, record: createMessageSchema(AnalysisRecordSchema) }),
  unreadable: v.object({ source: v.string(), text: v.string() }),
};

export type Kind = keyof typeof DATA_SCHEMAS;
export type Data<K extends Kind> = v.InferOutput<(typeof DATA_SCHEMAS)[K]>;
export type Stored<K extends Kind> = Data<K> & { id: string };
export const KINDS = Object.keys(DATA_SCHEMAS) as Kind[];

export type Settings = Data<"settings">;
export type Deal = v.InferOutput<typeof dealSchema>;
export type Mistake = v.InferOutput<typeof mistakeSchema>;
export type SavedGame = Stored<"games">;
export type PastGame = Stored<"history">;
export type Puzzle = Stored<"puzzles">;
export type SavedTable = Stored<"tables">;
/** What the history lists, and a review opens. */
export type ReviewableGame = PastGame | SavedTable;

export const SETTINGS_ID = "settings";

/** Returns the stored result of a game that ended with `view`. */
export const getResult = ({ outcome, me, opponent }: View): v.InferOutput<typeof resultSchema> => ({
  outcome,
  scores: [me?.score ?? 0, opponent?.score ?? 0],
});

/** One game, table, puzzle or other stored value, with its concurrent versions. */
export interface Item {
  formatVersion: typeof FORMAT_VERSION;
  kind: Kind;
  id: string;
  versions: Version[];
}

const PROGRESS_MEASURES: { [K in Kind]: (data: Data<K>) => number } = {
  settings: ({ time = 0 }) => 1 + time,
  games: ({ tokens }) => tokens.length,
  history: ({ reviewed }) => 1 + Number(reviewed !== undefined) + Number(reviewed?.mistakes !== undefined),
  exercises: () => 1,
  puzzles: ({ answeredAt = 0 }) => 1 + answeredAt,
  tables: ({ entries, reviewed }) => 1 + entries.length + Number(reviewed !== undefined),
  twoPlayerGames: ({ steps }) => steps.length,
  analyses: ({ time }) => 1 + time,
  unreadable: () => 1,
};

/** Returns the `progress` of a version that holds `data`. It is at least 1. */
export const measureProgress = <K extends Kind>(kind: K, data: Data<K>) => PROGRESS_MEASURES[kind](data);

const clockSchema = v.pipe(
  v.record(idSchema, countSchema),
  v.transform((clock) => Object.fromEntries(Object.entries(clock).sort(([a], [b]) => (a < b ? -1 : 1)))),
);

const itemSchema = v.variant(
  "kind",
  KINDS.map((kind) =>
    v.object({
      formatVersion: v.literal(FORMAT_VERSION),
      kind: v.literal(kind),
      id: idSchema,
      versions: v.pipe(
        v.array(
          v.object({ clock: clockSchema, progress: countSchema, data: v.nullable(DATA_SCHEMAS[kind]) }),
        ),
        v.minLength(1),
      ),
    }),
  ),
);

/** Returns the key of an item in IndexedDB and in the profile. */
export const getItemKey = ({ kind, id }: Pick<Item, "kind" | "id">) => `${kind}/${id}`;

/** Returns `items` with all copies of one key merged into one. */
export function mergeByKey(items: Item[]): Item[] {
  const itemsByKey = new Map<string, Item>();
  for (const item of items)
    itemsByKey.set(getItemKey(item), mergeItems(itemsByKey.get(getItemKey(item)), item));
  return [...itemsByKey.values()];
}

/** Returns a validated item with one version. Throws if `version.data` does not fit `kind`. */
export const createItem = (kind: Kind, id: string, version: Version): Item =>
  v.parse(itemSchema, { formatVersion: FORMAT_VERSION, kind, id, versions: [version] });

/** Returns a validated item whose one version holds `data` at `clock`. */
export const createDataItem = <K extends Kind>(kind: K, id: string, clock: Clock, data: Data<K>) =>
  createItem(kind, id, { clock, progress: measureProgress(kind, data), data });

/** Returns an item that preserves `text`, which was found in `source` and could not be read. */
export function quarantineText(source: string, text: string): Item {
  const id = computeDigest(text);
  return createDataItem("unreadable", id, { [id]: 1 }, { source, text });
}

/** Returns `value` as an item, or a quarantined copy of it if it is not a valid one. */
export function parseItem(value: unknown, source: string): Item {
  const parsed = v.safeParse(itemSchema, value);
  return parsed.success ? parsed.output : quarantineText(source, JSON.stringify(value ?? null));
}
