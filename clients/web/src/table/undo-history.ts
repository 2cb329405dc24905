// The edits of each table since the page was loaded: moves, corrections and changes of the set-up.
import type { SavedTable } from "../storage/format";
import { getOriginId } from "../storage/ids";
import { isStopped, storeTable, type TableState } from "./entries";

interface UndoHistory {
  /** The serialized state that the stacks lead away from. An edit in another tab invalidates them. */
  currentState: string;
  undoStack: TableState[];
  redoStack: TableState[];
}

const historiesByOrigin = new Map<string, UndoHistory>();

const getState = ({ setUp, first, entries, result }: TableState): TableState => ({
  setUp,
  first,
  entries,
  result,
});
const serializeState = (state: TableState) => JSON.stringify(getState(state));

function getHistory(table: SavedTable): UndoHistory {
  const [history, currentState] = [historiesByOrigin.get(getOriginId(table.id)), serializeState(table)];
  return history?.currentState === currentState ? history : { currentState, undoStack: [], redoStack: [] };
}

/** Stores `table` with `state`, from which `undoStack` and `redoStack` then lead away. */
function moveTo(table: SavedTable, state: TableState, undoStack: TableState[], redoStack: TableState[]) {
  historiesByOrigin.set(getOriginId(table.id), { currentState: serializeState(state), undoStack, redoStack });
  // Correcting a game in the history keeps its date.
  return storeTable(
    { ...table, time: table.result && state.result ? table.time : Date.now() },
    getState(state),
  );
}

/** Stores `state` as an edit of `table` that can be undone. */
export async function applyEdit(table: SavedTable, state: TableState): Promise<void> {
  if (!table.started) await moveTo(table, state, [], []);
  else if (serializeState(state) !== serializeState(table))
    await moveTo(table, state, [...getHistory(table).undoStack, getState(table)], []);
}

export const canUndo = (table: SavedTable) => getHistory(table).undoStack.length + table.entries.length > 0;
export const canRedo = (table: SavedTable) => getHistory(table).redoStack.length > 0;

/** Reverts the last edit of `table` or, if none is recorded, its ending or last move. */
export function undoEdit(table: SavedTable): void {
  if (!canUndo(table)) return;
  const { undoStack, redoStack } = getHistory(table);
  const entries = isStopped(table) ? table.entries : table.entries.slice(0, -1);
  const state = undoStack.at(-1) ?? { ...getState(table), entries, result: undefined };
  moveTo(table, state, undoStack.slice(0, -1), [...redoStack, getState(table)]);
}

/** Repeats the edit of `table` that was undone last. */
export function redoEdit(table: SavedTable): void {
  const { undoStack, redoStack } = getHistory(table);
  const state = redoStack.at(-1);
  if (state) moveTo(table, state, [...undoStack, getState(table)], redoStack.slice(0, -1));
}
