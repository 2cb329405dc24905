import { useState } from "preact/hooks";
import { openAnalysis } from "../analysis/open";
import { translate } from "../i18n";
import { saveRecord } from "../learn/records";
import { navigate } from "../route";
import type { SavedTable } from "../storage/format";
import { tables } from "../storage/store";
import { Button } from "../ui/buttons";
import { EditionSwitch } from "../ui/edition-switch";
import { Switch } from "../ui/fields";
import { ConfirmSheet, Sheet } from "../ui/sheet";
import { markTableAssisted } from "./entries";
import type { TableTracker } from "./use-table";

/** Shows the switches for the hint-free mode of `table` and for the card names. */
export function TableOptions({ table }: { table: SavedTable }) {
  return (
    <>
      {!table.result && (
        <Switch
          label={translate("hint_free")}
          value={table.hintFree ?? false}
          onChange={(hintFree) => tables.update(table.id, () => ({ hintFree }))}
        />
      )}
      <EditionSwitch />
    </>
  );
}

interface TableMenuProps {
  table: SavedTable;
  tracker: TableTracker;
  onClose: () => void;
}

/** Shows a dialog with the options of `table` and its less frequent actions. */
export function TableMenu({ table, tracker, onClose }: TableMenuProps) {
  const [isConfirmOpen, setIsConfirmOpen] = useState(false);
  if (isConfirmOpen)
    return (
      <ConfirmSheet
        action={translate("stop_table")}
        question={translate("stop_table_question")}
        onConfirm={tracker.stopGame}
        onClose={onClose}
      />
    );
  const { snapshot, isBusy } = tracker;
  const allowsAdvice = table.result !== undefined || !table.hintFree;
  const analyzePosition = () => {
    markTableAssisted(table.id);
    if (snapshot) openAnalysis(snapshot);
  };
  const editSetUp = () => {
    onClose();
    tracker.editSetUp();
  };
  return (
    <Sheet title={translate("this_game")} onClose={onClose}>
      <TableOptions table={table} />
      <div class="menu-actions">
        {allowsAdvice && snapshot?.next ? (
          <Button icon="search" disabled={isBusy} onClick={analyzePosition}>
            {translate("open_analysis")}
          </Button>
        ) : null}
        {allowsAdvice && !table.result && (
          <Button icon="chart" disabled={!table.entries.length} onClick={() => navigate("review", table.id)}>
            {translate("review_so_far")}
          </Button>
        )}
        {!("view" in table.setUp) && (
          <Button icon="edit" disabled={isBusy} onClick={editSetUp}>
            {translate("set_up")}
          </Button>
        )}
        <Button icon="save" onClick={() => saveRecord(table)}>
          {translate("save_record")}
        </Button>
        {!table.result && (
          <Button
            icon="check"
            disabled={isBusy || !table.entries.length}
            onClick={() => setIsConfirmOpen(true)}
          >
            {translate("stop_table")}
          </Button>
        )}
      </div>
    </Sheet>
  );
}
