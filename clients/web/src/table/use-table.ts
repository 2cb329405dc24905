import { create } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { useLayoutEffect, useState } from "preact/hooks";
import { ReplayTableRequest_EntrySchema, Side } from "../api";
import { type MoveOption, parseLegalMoves } from "../board/legal-moves";
import { service } from "../service/client";
import { useAbortSignal, useRpcResponse } from "../service/hooks";
import { clearRpcError, runWithRetry } from "../service/rpc-error";
import { encodeMessage, getResult, type SavedTable } from "../storage/format";
import { type CardReplacement, replaceCard } from "./card-origins";
import { type Conflict, commitDraft } from "./commit";
import type { DrawnCards } from "./drawn-cards-sheet";
import {
  applyReplay,
  encodeEntry,
  findTable,
  getTableVersion,
  isStopped,
  replayTable,
  storeTable,
  type TableState,
} from "./entries";
import { labelSetUpError } from "./forms";
import { applyEdit, canRedo, canUndo, redoEdit, undoEdit } from "./undo-history";

/** An edit that is not stored yet: of the entry at `entryIndex` in `state`, or else of its set-up. */
interface Draft {
  state: TableState;
  entryIndex?: number;
  /** What the entry says so far. */
  description?: string;
}

/**
 * Returns the displayed position of `table`, and the functions that edit it. The position is the last one
 * or, while an entry is corrected, the one before that entry.
 */
export function useTable(table: SavedTable) {
  const [draft, setDraft] = useState<Draft>();
  const [isCommitting, setIsCommitting] = useState(false);
  const [conflict, setConflict] = useState<Conflict>();
  // Only the position after an entry that was just made in this tab is animated.
  const [animatedIndex, setAnimatedIndex] = useState<number>();
  // The service may reject a set-up that an earlier release accepted.
  const [isRejected, setIsRejected] = useState(false);
  const correction = draft?.entryIndex === undefined ? undefined : draft;
  const shownState = correction
    ? { ...correction.state, entries: correction.state.entries.slice(0, correction.entryIndex) }
    : table;
  const positionIndex = shownState.entries.length;
  const isClosed = !correction && isStopped(table);
  const abortSignal = useAbortSignal([getTableVersion(shownState), isClosed, !correction]);
  useLayoutEffect(() => {
    setDraft(undefined);
    setConflict(undefined);
  }, [getTableVersion(table)]);

  const [snapshot, isSnapshotCurrent] = useRpcResponse(
    async (signal) => {
      const positions = await replayTable(shownState, signal).catch((error) => {
        setIsRejected(ConnectError.from(error).code === Code.InvalidArgument);
        throw labelSetUpError(error, shownState.setUp);
      });
      const { view, next = Side.UNSPECIFIED, event } = positions.at(-1) ?? {};
      // Version 1 did not store whether a table was finished.
      if (view?.outcome && !table.result && !correction && !signal.aborted)
        storeTable(table, applyReplay(table, positions));
      const legalMoves =
        next && !isClosed
          ? parseLegalMoves(await service.listMoves({ view, side: next }, { signal }), next)
          : undefined;
      const events = positions.flatMap((position) => position.event ?? []);
      return (
        view && { view, next, legalMoves, events, event: animatedIndex === positionIndex ? event : undefined }
      );
    },
    [abortSignal],
  );
  const isBusy = !isSnapshotCurrent || isCommitting;

  /** Returns the state to edit. Its entries have their taken cards, which version 1 did not store. */
  const getEditableState = (): TableState =>
    correction?.state ??
    (isSnapshotCurrent && snapshot ? { ...table, entries: snapshot.events.map(encodeEntry) } : table);

  /** Stores `state`, or shows its conflict with an entry from `firstLaterIndex` on. */
  function commitState(state: TableState, firstLaterIndex: number, onError?: () => void): void {
    setConflict(undefined);
    clearRpcError();
    runWithRetry(async () => {
      setIsCommitting(true);
      try {
        const newConflict = await commitDraft(table.id, state, firstLaterIndex, abortSignal);
        setConflict(newConflict);
        if (!newConflict) setDraft(undefined);
      } catch (error) {
        onError?.();
        throw error;
      } finally {
        setIsCommitting(false);
      }
    }, abortSignal);
  }

  /** Stores a move with its `drawnCards` at the displayed position, in place of any entry there. */
  function enterMove({ move }: MoveOption, drawnCards: Partial<DrawnCards>): void {
    const entry = create(ReplayTableRequest_EntrySchema, {
      choice: { case: "move", value: move },
      ...drawnCards,
    });
    const state = getEditableState();
    const encodedEntry = encodeMessage(ReplayTableRequest_EntrySchema, entry);
    setAnimatedIndex(correction ? undefined : positionIndex + 1);
    commitState(
      { ...state, entries: state.entries.toSpliced(positionIndex, 1, encodedEntry) },
      positionIndex + 1,
    );
  }

  /** Opens `newDraft`, or discards the open draft if it is undefined. */
  function openDraft(newDraft?: Draft): void {
    setAnimatedIndex(undefined);
    setConflict(undefined);
    setDraft(newDraft);
  }

  function correctCards(replacements: CardReplacement[]): void {
    const state = replacements.reduce(replaceCard, getEditableState());
    const firstLaterIndex = Math.min(...replacements.map(({ origin }) => (origin.entryIndex ?? -1) + 1));
    // A rejected set-up opens in its form, where the user can complete it, as with a moon's night card.
    const hasForm = firstLaterIndex === 0 && !("view" in state.setUp);
    openDraft();
    commitState(state, firstLaterIndex, () => hasForm && openDraft({ state }));
  }

  /** Applies `step` to the stored table, which is ahead of `table` after quick taps. It only closes a draft. */
  function stepHistory(step: (table: SavedTable) => void): void {
    const storedTable = findTable(table.id);
    if (isCommitting || !storedTable) return;
    openDraft();
    if (!draft) step(storedTable);
  }

  return {
    snapshot,
    positionIndex,
    draft,
    correction,
    conflict,
    abortSignal,
    isBusy,
    isRejected,
    canUndo: !isCommitting && (draft !== undefined || canUndo(table)),
    canRedo: !isCommitting && !draft && canRedo(table),
    enterMove,
    correctCards,
    commitState,
    openDraft,
    closeConflict: () => setConflict(undefined),
    correctEntry: (entryIndex: number) =>
      openDraft({
        state: getEditableState(),
        entryIndex,
        description: snapshot?.events[entryIndex]?.description,
      }),
    editSetUp: () => openDraft({ state: getEditableState() }),
    undo: () => stepHistory(undoEdit),
    redo: () => draft || stepHistory(redoEdit),
    stopGame: () => snapshot && applyEdit(table, { ...table, result: getResult(snapshot.view) }),
    resumeGame: () => applyEdit(table, { ...table, result: undefined }),
  };
}

export type TableTracker = ReturnType<typeof useTable>;
