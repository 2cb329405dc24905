// Validates an edit of a table with the service, and stores it.
import { type Position, ReplayTableRequest_EntrySchema } from "../api";
import { getErrorCause, getErrorMetadata, getErrorReason } from "../service/client";
import { decodeMessage, encodeMessage } from "../storage/format";
import { applyReplay, findTable, replayTable, type TableState } from "./entries";
import { labelSetUpError } from "./forms";
import { applyEdit } from "./undo-history";

/** An edit, to `draft`, after which the later entry at `entryIndex` is impossible or takes other cards. */
export interface Conflict {
  draft: TableState;
  entryIndex: number;
  cause: string;
  takesOtherCards: boolean;
}

/** Returns `state` without the taken cards of the entry at `entryIndex`, so that it may take other ones. */
export function clearTakenCards(state: TableState, entryIndex: number): TableState {
  const entry = decodeMessage(ReplayTableRequest_EntrySchema, state.entries[entryIndex] ?? "");
  const encodedEntry = encodeMessage(ReplayTableRequest_EntrySchema, { ...entry, taken: [] });
  return { ...state, entries: state.entries.with(entryIndex, encodedEntry) };
}

/**
 * Stores `draft` as the state of the table `id` if all of it can be replayed. An error in an entry from
 * `firstLaterIndex` on is returned as a conflict, and any other is thrown.
 */
export async function commitDraft(
  id: string,
  draft: TableState,
  firstLaterIndex: number,
  signal: AbortSignal,
): Promise<Conflict | undefined> {
  let positions: Position[];
  try {
    positions = await replayTable(draft, signal);
  } catch (error) {
    const entryIndex = Number(getErrorMetadata(error, "entry"));
    if (Number.isNaN(entryIndex)) throw labelSetUpError(error, draft.setUp);
    if (entryIndex < firstLaterIndex) throw error;
    const takesOtherCards = getErrorReason(error) === "TAKEN_CHANGED";
    return { draft, entryIndex, cause: getErrorCause(error), takesOtherCards };
  }
  const table = findTable(id);
  if (table) await applyEdit(table, applyReplay(draft, positions));
  return undefined;
}
