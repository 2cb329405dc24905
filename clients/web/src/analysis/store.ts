import { AnalysisRecordSchema } from "../api";
import { Collection } from "../storage/collection";
import { decodeMessage, encodeMessage, type Stored } from "../storage/format";
import { type Analysis, analysisFromRecord, analysisToRecord } from "./record";

export const analyses = new Collection("analyses");

/** Returns the analysis in the stored `item`, or undefined if this release cannot read it. */
export function readAnalysis(item: Stored<"analyses"> | undefined): Analysis | undefined {
  try {
    return item && analysisFromRecord(decodeMessage(AnalysisRecordSchema, item.record));
  } catch {
    return undefined;
  }
}

/** Stores `analysis` under `id`. */
export const storeAnalysis = (id: string, analysis: Analysis) =>
  analyses.put({
    id,
    time: Date.now(),
    record: encodeMessage(AnalysisRecordSchema, analysisToRecord(analysis)),
  });
