// Conversion between an analysis and the AnalysisRecord that a file, a link and the storage hold.
import { create } from "@bufbuild/protobuf";
import { type AnalysisRecord, AnalysisRecordSchema, type NewGameRequest, NewGameRequestSchema } from "../api";
import { translate } from "../i18n";
import {
  appendMove,
  getLastMove,
  getParentLine,
  type Line,
  listPathLines,
  MOVE_SEPARATOR,
  mergeLines,
  ROOT_LINE,
} from "./lines";
import { ANALYSIS_VERSION } from "./open";

// Each node costs one request when the analysis is opened. The longest game is far below MAX_LINE_LENGTH.
export const MAX_NODE_COUNT = 2000;
const MAX_LINE_LENGTH = 10_000;

export interface Analysis {
  start: NewGameRequest;
  /** One for each node. A parent precedes its children, and the first child is the main line. */
  lines: Line[];
  currentLine: Line;
}

export function analysisToRecord({ start, lines, currentLine }: Analysis): AnalysisRecord {
  const numbersByLine = new Map(lines.map((line, i) => [line, i + 1]));
  return create(AnalysisRecordSchema, {
    version: ANALYSIS_VERSION,
    start,
    nodes: lines.map((line) => ({ parent: numbersByLine.get(getParentLine(line)), move: getLastMove(line) })),
    currentNode: numbersByLine.get(currentLine),
  });
}

/** Returns the fields of `start` that determine a position. Throws a localized error if they do not. */
function normalizeStart(start?: NewGameRequest): NewGameRequest {
  const { record, names, view, seed, starter, opponentCards, nextCards } = start ?? {};
  // Without a record or a seed, each request would deal other cards.
  if (!record && !(view && seed !== undefined)) throw new Error(translate("analysis.damaged"));
  const position = record ? { record } : { view, seed, starter, opponentCards, nextCards };
  return create(NewGameRequestSchema, { twoPlayers: true, names, ...position });
}

/** Returns the analysis of `record`. Throws a localized error if its structure is invalid. */
export function analysisFromRecord({ version, start, nodes, currentNode }: AnalysisRecord): Analysis {
  if (version > ANALYSIS_VERSION) throw new Error(translate("analysis.newer_version"));
  if (nodes.length > MAX_NODE_COUNT)
    throw new Error(translate("analysis.too_large", { count: MAX_NODE_COUNT }));
  const linesByNumber = [ROOT_LINE];
  for (const { parent, move } of nodes) {
    const parentLine = linesByNumber[parent];
    if (
      parentLine === undefined ||
      move.includes(MOVE_SEPARATOR) ||
      parentLine.length + move.length > MAX_LINE_LENGTH
    )
      throw new Error(translate("analysis.damaged"));
    linesByNumber.push(appendMove(parentLine, move));
  }
  return {
    start: normalizeStart(start),
    lines: mergeLines([], linesByNumber.slice(1)),
    currentLine: linesByNumber[currentNode] ?? ROOT_LINE,
  };
}

/** Returns `analysis` with only `lines`, at the last node of its current line that remains. */
export const keepLines = (analysis: Analysis, lines: Line[]): Analysis => ({
  ...analysis,
  lines,
  currentLine: listPathLines(analysis.currentLine).findLast((line) => lines.includes(line)) ?? ROOT_LINE,
});
