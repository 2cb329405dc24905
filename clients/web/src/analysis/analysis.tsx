import { translate } from "../i18n";
import type { OnDemandScreenProps } from "../on-demand";
import { redirect } from "../route";
import { useRpcEffect } from "../service/hooks";
import { Screen } from "../ui/screen";
import { BoardScreen } from "./board-screen";
import { importAnalysis } from "./import";
import { parseLinkSegment } from "./parse";
import { StartScreen } from "./start-screen";

/** Stores the analysis in a link's `encodedRecord`, and opens it in place of the link. */
function LinkScreen({ encodedRecord, moveIndex }: { encodedRecord: string; moveIndex?: number }) {
  useRpcEffect(async (signal) => {
    const id = await importAnalysis(parseLinkSegment(encodedRecord), signal, moveIndex);
    if (!signal.aborted) redirect("analysis", id);
  }, []);
  return <Screen title={translate("analysis_board")} />;
}

/** Shows the stored analysis or the link that the route names, or else the ways to start one. */
export default function AnalysisScreen({ routeParameters }: OnDemandScreenProps) {
  const [id, encodedRecord = "", moveIndex] = routeParameters;
  if (id === "link")
    return <LinkScreen encodedRecord={encodedRecord} moveIndex={moveIndex ? Number(moveIndex) : undefined} />;
  return id ? <BoardScreen id={id} /> : <StartScreen />;
}
