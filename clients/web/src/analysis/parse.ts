// Reads what a user pastes or opens: a link, or the JSON of an analysis, a record or a position.
import { type DescMessage, fromBinary, fromJsonString } from "@bufbuild/protobuf";
import { base64Decode } from "@bufbuild/protobuf/wire";
import {
  type AnalysisRecord,
  AnalysisRecordSchema,
  GameRecordSchema,
  PositionSchema,
  Side,
  TableRecordSchema,
  ViewSchema,
} from "../api";
import { translate } from "../i18n";
import { service } from "../service/client";
import { explainRejection } from "./import";
import { createAnalysisRecord } from "./open";

const LINK_PATTERN = /#\/analysis\/link\/([\w-]*)/;

/** Returns the analysis in `encodedRecord`, a link's route segment. Throws a localized error if invalid. */
export function parseLinkSegment(encodedRecord: string): AnalysisRecord {
  try {
    return fromBinary(AnalysisRecordSchema, base64Decode(encodedRecord));
  } catch {
    throw new Error(translate("analysis.damaged"));
  }
}

/** Returns the message of `schema` in the JSON `text`, or undefined if `text` is not one. */
function parseJson<D extends DescMessage>(schema: D, text: string) {
  try {
    return fromJsonString(schema, text);
  } catch {
    return undefined;
  }
}

/** Returns the analysis that `text` holds or starts. Throws a localized error if it is not recognized. */
export async function parseAnalysis(text: string, signal: AbortSignal): Promise<AnalysisRecord> {
  const encodedRecord = text.match(LINK_PATTERN)?.[1];
  if (encodedRecord !== undefined) return parseLinkSegment(encodedRecord);
  const analysis = parseJson(AnalysisRecordSchema, text);
  if (analysis?.start) return analysis;
  const record = parseJson(GameRecordSchema, text);
  if (record?.version) return createAnalysisRecord({ record });
  const view = parseJson(ViewSchema, text);
  if (view?.me) return createAnalysisRecord({ view, next: Side.ME });

  let position = parseJson(PositionSchema, text);
  const table = parseJson(TableRecordSchema, text);
  if (table?.first) {
    const { view, first, entries } = table;
    const { positions } = await explainRejection(service.replayTable({ view, first, entries }, { signal }));
    position = positions.findLast(({ next }) => next !== Side.UNSPECIFIED);
  }
  if (position?.view) return createAnalysisRecord({ view: position.view, next: position.next || Side.ME });
  throw new Error(translate("analysis.unrecognized"));
}
