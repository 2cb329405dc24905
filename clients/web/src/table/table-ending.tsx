import { getChanceLabel } from "../advice/candidate";
import { Outcome } from "../api";
import { translate } from "../i18n";
import { Summary, WinProbabilityChart } from "../learn/summary";
import { useReview } from "../learn/use-review";
import { navigate } from "../route";
import type { SavedTable } from "../storage/format";
import { Button } from "../ui/buttons";
import { isStopped } from "./entries";

/** Shows the chart, the summary and the costliest moves of the ended `table`. A move opens in the review. */
export function TableEnding({ table, onResume }: { table: SavedTable; onResume: () => void }) {
  const summaryProps = {
    review: useReview(table, 0),
    game: table,
    seat: 0,
    moveIndex: table.entries.length,
    onSelectIndex: (moveIndex: number) => navigate("review", table.id, String(moveIndex + 1)),
  };
  const outcome = table.result?.outcome ?? Outcome.UNSPECIFIED;
  return (
    <>
      <WinProbabilityChart {...summaryProps} outcome={outcome} label={getChanceLabel()} />
      <Summary {...summaryProps} />
      <div class="panel sheet-title">
        <p role="status">{translate("table_kept")}</p>
        {isStopped(table) ? (
          <Button onClick={onResume}>{translate("resume")}</Button>
        ) : (
          <Button onClick={() => navigate("history")}>{translate("history")}</Button>
        )}
      </div>
    </>
  );
}
