import { translate } from "../i18n";
import { Button } from "../ui/buttons";
import { Sheet } from "../ui/sheet";
import { type Conflict, clearTakenCards } from "./commit";
import type { TableState } from "./entries";

interface ConflictSheetProps {
  conflict: Conflict;
  onResolve: (draft: TableState) => void;
  onReenter: () => void;
  onCancel: () => void;
}

/** Asks before a correction changes or drops a later move. Cancelling leaves the table as it was. */
export function ConflictSheet({ conflict, onResolve, onReenter, onCancel }: ConflictSheetProps) {
  const { draft, entryIndex, cause, takesOtherCards } = conflict;
  const number = entryIndex + 1;
  return (
    <Sheet title={translate("check_entry", { number })} onClose={onCancel}>
      <p>{translate(takesOtherCards ? "taken_changed" : "entry_conflict", { number, cause })}</p>
      {takesOtherCards && (
        <Button variant="primary" onClick={() => onResolve(clearTakenCards(draft, entryIndex))}>
          {translate("change_entry", { number })}
        </Button>
      )}
      <Button variant={takesOtherCards ? undefined : "primary"} onClick={onReenter}>
        {translate("reenter_entry", { number })}
      </Button>
      <div class="row">
        <Button onClick={onCancel}>{translate("cancel")}</Button>
        <Button
          variant="danger"
          onClick={() => onResolve({ ...draft, entries: draft.entries.slice(0, entryIndex) })}
        >
          {translate("drop_entries", { count: draft.entries.length - entryIndex })}
        </Button>
      </div>
    </Sheet>
  );
}
