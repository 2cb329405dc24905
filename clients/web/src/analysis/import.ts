// Validates an analysis from a link, a file or another screen, and stores it.
import { create, equals } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { type AnalysisRecord, GameRecordSchema, NewGameRequestSchema } from "../api";
import { translate } from "../i18n";
import { generateId } from "../random";
import { getErrorCause, service } from "../service/client";
import { appendMove, listPathLines, mergeLines, ROOT_LINE } from "./lines";
import { getPositionCache } from "./positions";
import { type Analysis, analysisFromRecord, MAX_NODE_COUNT } from "./record";
import { analyses, readAnalysis, storeAnalysis } from "./store";

/** Returns the result of `call`. If the service rejects the position, throws a localized error. */
export async function explainRejection<T>(call: Promise<T>): Promise<T> {
  try {
    return await call;
  } catch (error) {
    const isRejected =
      error instanceof ConnectError && [Code.InvalidArgument, Code.FailedPrecondition].includes(error.code);
    throw isRejected ? new Error(translate("analysis.rejected", { cause: getErrorCause(error) })) : error;
  }
}

/**
 * Returns `analysis` with the moves of its starting record turned into its main line, so that they can be
 * stepped through and varied. `moveIndex`, if given, selects the position before that move of the record.
 */
async function unfoldRecord(analysis: Analysis, signal: AbortSignal, moveIndex?: number): Promise<Analysis> {
  const { start, lines, currentLine } = analysis;
  if (!start.record) return analysis;
  const replay = await service.replayGame({ source: { case: "record", value: start.record } }, { signal });
  const gameLine = replay.positions.flatMap(({ event }) => event?.text ?? []).reduce(appendMove, ROOT_LINE);
  const gameLines = listPathLines(gameLine);
  const { version, deck, nightDeck, names, playerSeat, start: recordStart } = start.record;
  const record = create(GameRecordSchema, {
    version,
    deck,
    nightDeck,
    names,
    playerSeat,
    start: recordStart,
  });
  return {
    start: { ...start, record },
    lines: [...gameLines, ...lines.map((line) => gameLine + line)],
    currentLine: [ROOT_LINE, ...gameLines][moveIndex ?? -1] ?? gameLine + currentLine,
  };
}

/**
 * Stores `record`, and returns its id. If a stored analysis has the same starting position, the variations
 * are added to that one. Throws a localized error if `record` is invalid.
 */
export async function importAnalysis(
  record: AnalysisRecord,
  signal: AbortSignal,
  moveIndex?: number,
): Promise<string> {
  const analysis = await explainRejection(unfoldRecord(analysisFromRecord(record), signal, moveIndex));
  await explainRejection(getPositionCache(analysis.start).load(ROOT_LINE, signal));
  const existingItem = analyses.value.find((item) => {
    const stored = readAnalysis(item);
    return stored && equals(NewGameRequestSchema, stored.start, analysis.start);
  });
  const lines = mergeLines(readAnalysis(existingItem)?.lines ?? [], analysis.lines);
  if (lines.length > MAX_NODE_COUNT)
    throw new Error(translate("analysis.too_large", { count: MAX_NODE_COUNT }));
  const id = existingItem?.id ?? generateId();
  await storeAnalysis(id, { ...analysis, lines });
  return id;
}
