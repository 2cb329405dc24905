import { toJsonString } from "@bufbuild/protobuf";
import { useRef, useState } from "preact/hooks";
import { AnalysisRecordSchema } from "../api";
import { translate } from "../i18n";
import { buildHref } from "../route";
import { downloadJson, formatFileTimestamp } from "../storage/files";
import { Button } from "../ui/buttons";
import { RadioGroup } from "../ui/fields";
import { Sheet } from "../ui/sheet";
import { type Line, listPathLines } from "./lines";
import { getLinkPath } from "./open";
import { type Analysis, analysisToRecord } from "./record";

interface ShareSheetProps {
  analysis: Analysis;
  /** The end of the variation that is shown. */
  activeLine: Line;
  onClose: () => void;
}

/** Shares `analysis`, or only its `activeLine`, as a link or a file. */
export function ShareSheet({ analysis, activeLine, onClose }: ShareSheetProps) {
  const inputRef = useRef<HTMLInputElement>(null);
  const [isWhole, setIsWhole] = useState(true);
  const [copyResult, setCopyResult] = useState<{ link: string; isCopied: boolean }>();
  const activeLines = listPathLines(activeLine);
  const record = analysisToRecord(isWhole ? analysis : { ...analysis, lines: activeLines });
  const link = new URL(buildHref(...getLinkPath(record)), location.href).href;
  const copyLink = async () => {
    inputRef.current?.select();
    // Plain HTTP on a home network has no clipboard API.
    const isCopied = await (navigator.clipboard?.writeText(link) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    setCopyResult({ link, isCopied });
  };
  const saveFile = () =>
    downloadJson(
      `funjai-analysis-${formatFileTimestamp(Date.now())}.json`,
      `${toJsonString(AnalysisRecordSchema, record)}\n`,
    );
  return (
    <Sheet title={translate("analysis.share")} onClose={onClose}>
      <p>{translate("analysis.share_text")}</p>
      {activeLines.length < analysis.lines.length && (
        <RadioGroup
          label={translate("analysis.share_scope")}
          value={isWhole}
          options={[
            [true, translate("analysis.all_variations")],
            [false, translate("analysis.this_variation")],
          ]}
          onChange={setIsWhole}
        />
      )}
      <div class="row">
        <input ref={inputRef} readOnly value={link} aria-label={translate("link")} />
        <Button variant="primary" onClick={copyLink}>
          {translate("copy")}
        </Button>
      </div>
      <Button icon="save" onClick={saveFile}>
        {translate("analysis.save_file")}
      </Button>
      <p role="status">
        {copyResult?.link === link && translate(copyResult.isCopied ? "copied" : "copy_manually")}
      </p>
    </Sheet>
  );
}
