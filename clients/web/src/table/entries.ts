// A real table is stored as its set-up and a list of entries, and the service replays them.
import { create } from "@bufbuild/protobuf";
import {
  type Event,
  JoinTableRequestSchema,
  OpenViewRequestSchema,
  Outcome,
  type Position,
  ReplayTableRequest_EntrySchema,
  Side,
  type View,
  ViewSchema,
} from "../api";
import { prepareRemovePuzzles } from "../learn/mistakes";
import { generateId } from "../random";
import { navigate } from "../route";
import { service } from "../service/client";
import { serviceLanguage } from "../service/language";
import { decodeMessage, encodeMessage, getResult, type SavedTable } from "../storage/format";
import { getEndingId } from "../storage/ids";
import { commitItems } from "../storage/persistence";
import { sortNewestFirst, tables } from "../storage/store";

/** The part of a table that an edit changes, and that an undo restores. */
export type TableState = Pick<SavedTable, "setUp" | "first" | "entries" | "result">;

/** Returns a blank set-up for a table that is tracked from its deal. */
export const createEmptyDealSetUp = () => ({
  deal: encodeMessage(OpenViewRequestSchema, create(OpenViewRequestSchema)),
});
/** Returns a blank set-up for a table that is joined in the middle of a game. */
export const createEmptyJoinSetUp = (discardsUnknown = true) => ({
  join: encodeMessage(
    JoinTableRequestSchema,
    create(JoinTableRequestSchema, { me: {}, opponent: {}, discardsUnknown }),
  ),
});

/** Returns whether nothing has been entered for a table. */
const isBlank = ({ started, setUp, entries }: SavedTable) =>
  !started &&
  !entries.length &&
  [createEmptyDealSetUp(), createEmptyJoinSetUp(), createEmptyJoinSetUp(false)].some(
    (emptySetUp) => JSON.stringify(emptySetUp) === JSON.stringify(setUp),
  );

/** Returns whether the user ended a table before its game was over. */
export const isStopped = ({ result }: TableState) => result?.outcome === Outcome.UNSPECIFIED;

export const listUnfinishedTables = () => tables.value.filter((table) => !table.result && !isBlank(table));

/** Returns the table with `id`. Finishing a table changes its id, so this falls back on its latest ending. */
export const findTable = (id: string) => tables.find(id) ?? sortNewestFirst(tables.findByOrigin(id))[0];

/** Opens the set-up of a new table, in the mode of the last one. It reuses a blank table if one exists. */
export function startTable(): void {
  const id = tables.value.find(isBlank)?.id ?? generateId();
  tables.put({
    id,
    time: Date.now(),
    setUp: createEmptyDealSetUp(),
    first: Side.ME,
    started: false,
    entries: [],
    hintFree: sortNewestFirst(tables.value)[0]?.hintFree,
    assisted: false,
  });
  navigate("table", id);
}

/** Returns a string that differs between two tables whose positions may differ. */
export const getTableVersion = ({ setUp, first, entries }: TableState) =>
  JSON.stringify([setUp, first, entries]);

/**
 * Returns the encoded entry of an event. It includes the taken cards, so a correction that changes them is
 * detected.
 */
export const encodeEntry = ({ move, revealed, nightCards, effect }: Event) =>
  encodeMessage(
    ReplayTableRequest_EntrySchema,
    create(ReplayTableRequest_EntrySchema, {
      choice: move && { case: "move", value: move },
      revealed,
      nightCards,
      taken: effect?.taken,
    }),
  );

/** Returns the view that a table's set-up describes. */
async function fetchFirstView({ setUp }: TableState, signal?: AbortSignal): Promise<View | undefined> {
  if ("view" in setUp) return decodeMessage(ViewSchema, setUp.view);
  const response = await ("deal" in setUp
    ? service.openView(decodeMessage(OpenViewRequestSchema, setUp.deal), { signal })
    : service.joinTable(decodeMessage(JoinTableRequestSchema, setUp.join), { signal }));
  return response.view;
}

/** Returns the log of `table` in the fields of ReplayTableRequest. */
export const fetchTableLog = async (table: TableState, signal?: AbortSignal) => ({
  view: await fetchFirstView(table, signal),
  first: table.first,
  entries: table.entries.map((entry) => decodeMessage(ReplayTableRequest_EntrySchema, entry)),
});

// The replay that validates a new entry is reused to display it.
let cachedReplay: { language: string; version: string; positions: Position[] } | undefined;

/** Returns the initial position of `table` and the position after each entry. The last result is cached. */
export async function replayTable(table: TableState, signal?: AbortSignal): Promise<Position[]> {
  const key = { language: serviceLanguage.value, version: getTableVersion(table) };
  if (cachedReplay?.language === key.language && cachedReplay.version === key.version)
    return cachedReplay.positions;
  const { positions } = await service.replayTable(await fetchTableLog(table, signal), { signal });
  cachedReplay = { ...key, positions };
  return positions;
}

/** Returns `state` as it was replayed into `positions`, with its taken cards and its result. */
export function applyReplay(state: TableState, positions: Position[]): TableState {
  const finalView = positions.at(-1)?.view;
  const replayedState = {
    setUp: state.setUp,
    first: state.first,
    entries: positions.flatMap(({ event }) => (event ? encodeEntry(event) : [])),
    result: finalView && (finalView.outcome || isStopped(state)) ? getResult(finalView) : undefined,
  };
  if (cachedReplay?.positions === positions) cachedReplay.version = getTableVersion(replayedState);
  return replayedState;
}

/**
 * Stores `table` with a new `state`, and removes the results of its review. Each ending of a table is stored
 * under its own id.
 */
export function storeTable(table: SavedTable, state: TableState): Promise<boolean> {
  // The review of a stopped table is advice for the rest of its game.
  const assisted = (isStopped(table) && !state.result) || table.assisted;
  const changedTable = { ...table, ...state, started: true, assisted, reviewed: undefined };
  const id = state.result ? getEndingId(table.id, getTableVersion(state)) : table.id;
  const items = [tables.preparePut({ ...changedTable, id }), ...prepareRemovePuzzles(table)];
  return commitItems(id === table.id ? items : [...items, tables.prepareFinish(changedTable)]);
}

/** Records that the user got advice at the table `id`, unless it has ended. */
export const markTableAssisted = (id: string) =>
  tables.update(id, ({ assisted, result }) => (assisted || result ? {} : { assisted: true }));
