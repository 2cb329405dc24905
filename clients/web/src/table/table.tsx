import { translate } from "../i18n";
import { useAbortSignal } from "../service/hooks";
import { runWithRetry } from "../service/rpc-error";
import type { SavedTable } from "../storage/format";
import { tables } from "../storage/store";
import { Button } from "../ui/buttons";
import { NotFoundScreen, Screen } from "../ui/screen";
import { commitDraft } from "./commit";
import { ConflictSheet } from "./conflict";
import { findTable } from "./entries";
import type { EditableSetUp } from "./forms";
import { SetUpScreen } from "./set-up";
import { TableOptions } from "./table-menu";
import { TrackingScreen } from "./tracking";
import { type TableTracker, useTable } from "./use-table";

/** Edits `setUp` of the new `table`, which is stored after each tap, and starts tracking. */
function NewTable({ table, setUp }: { table: SavedTable; setUp: EditableSetUp }) {
  const abortSignal = useAbortSignal([]);
  return (
    <SetUpScreen
      draft={{ ...table, setUp }}
      onChange={(changes) => tables.update(table.id, () => changes)}
      onSubmit={() => runWithRetry(() => commitDraft(table.id, table, 0, abortSignal), abortSignal)}
    >
      <TableOptions table={table} />
    </SetUpScreen>
  );
}

/** Shows the open draft of the set-up of `table`, or else its board. */
function TableContent({ table, tracker }: { table: SavedTable; tracker: TableTracker }) {
  const { draft, correction, snapshot, openDraft } = tracker;
  if (draft && !correction && !("view" in draft.state.setUp))
    return (
      <SetUpScreen
        draft={{ ...draft.state, setUp: draft.state.setUp }}
        onChange={(changes) => openDraft({ state: { ...draft.state, ...changes } })}
        onSubmit={() => tracker.commitState(draft.state, 0)}
        onCancel={() => openDraft()}
      />
    );
  if (snapshot) return <TrackingScreen {...{ table, tracker, snapshot }} />;
  if (!tracker.isRejected || "view" in table.setUp) return <Screen title={translate("real_table")} />;
  return (
    <Screen title={translate("real_table")}>
      <div class="panel">
        <p>{translate("impossible_set_up")}</p>
        <Button icon="edit" onClick={tracker.editSetUp}>
          {translate("set_up")}
        </Button>
      </div>
    </Screen>
  );
}

/** Tracks the started `table`, and asks about each conflict that an edit causes. */
function StartedTable({ table }: { table: SavedTable }) {
  const tracker = useTable(table);
  const { conflict } = tracker;
  return (
    <>
      <TableContent table={table} tracker={tracker} />
      {conflict && (
        <ConflictSheet
          conflict={conflict}
          onResolve={(draft) => tracker.commitState(draft, conflict.entryIndex)}
          onReenter={() => tracker.openDraft({ state: conflict.draft, entryIndex: conflict.entryIndex })}
          onCancel={tracker.closeConflict}
        />
      )}
    </>
  );
}

/** Shows the set-up form of the table `id` or, once it has started, its board. */
export function TableScreen({ id }: { id: string }) {
  const table = findTable(id);
  if (!table) return <NotFoundScreen />;
  const { setUp, started, entries } = table;
  // Earlier releases cleared `started` while the set-up of a table with entries was edited.
  return started || entries.length || "view" in setUp ? (
    <StartedTable table={table} />
  ) : (
    <NewTable table={table} setUp={setUp} />
  );
}
