// Opens the analysis board from other screens. This module is part of the first load.
import { create, toBinary } from "@bufbuild/protobuf";
import { base64Encode } from "@bufbuild/protobuf/wire";
import { type AnalysisRecord, AnalysisRecordSchema, type GameRecord, type Side, type View } from "../api";
import { navigate } from "../route";

export const ANALYSIS_VERSION = 1;
// The seed is fixed, so a position that is opened again finds its stored variations.
const INITIAL_SEED = 1;

/**
 * What an analysis starts from: a `record` before its move `moveIndex`, from 0, with all cards known; or a
 * `view` in which `next` is to move, with the unknown cards sampled.
 */
export type AnalysisSource = { record: GameRecord; moveIndex: number } | { view: View; next: Side };

/** Returns the route that opens `analysis`. */
export const getLinkPath = (analysis: AnalysisRecord) => [
  "analysis",
  "link",
  base64Encode(toBinary(AnalysisRecordSchema, analysis), "url"),
];

/** Returns an analysis without variations that starts from `source`. */
export function createAnalysisRecord(
  source: { record: GameRecord } | { view: View; next: Side },
): AnalysisRecord {
  const start =
    "record" in source
      ? { record: source.record }
      : { view: source.view, starter: source.next, seed: INITIAL_SEED };
  return create(AnalysisRecordSchema, { version: ANALYSIS_VERSION, start: { twoPlayers: true, ...start } });
}

/** Returns the route that opens an analysis of `source`. */
export const getAnalysisPath = (source: AnalysisSource) => [
  ...getLinkPath(createAnalysisRecord(source)),
  ...("record" in source ? [String(source.moveIndex)] : []),
];

/** Opens the analysis board at `source`. The label of a button that calls it is "open_analysis". */
export const openAnalysis = (source: AnalysisSource) => navigate(...getAnalysisPath(source));
