import { useMemo, useRef, useState } from "preact/hooks";
import type { NewGameRequest } from "../api";
import { translate } from "../i18n";
import { useRpcEffect } from "../service/hooks";
import { runWithRetry } from "../service/rpc-error";
import {
  appendMove,
  followMainLine,
  getParentLine,
  indexChildren,
  type Line,
  listPathLines,
  mergeLines,
  promoteLine,
  ROOT_LINE,
  removeLine,
  startsWithLine,
} from "./lines";
import { getPositionCache, type Position } from "./positions";
import { type Analysis, keepLines, MAX_NODE_COUNT } from "./record";
import { storeAnalysis } from "./store";

/** The report of a change that may have removed moves. */
export interface Notice {
  kind: "deleted" | "redealt" | "illegal";
  removedCount: number;
  /** The analysis before the change, if the change can be undone. */
  previous?: Analysis;
}

/** Returns the cards that the move into `position` took, as text to compare. */
const serializeTakenCards = (position?: Position) => position?.lastMove?.note.effect?.taken.join();

/** Loads the positions of `analysis`, which is stored under `id`, and returns the functions that change it. */
export function useAnalysis(id: string, analysis: Analysis) {
  const { start, lines, currentLine } = analysis;
  const positions = getPositionCache(start);
  const listChildren = useMemo(() => indexChildren(lines), [lines]);
  const [notice, setNotice] = useState<Notice>();
  const updateAnalysis = (updatedAnalysis: Analysis, newNotice?: Notice) => {
    setNotice(newNotice);
    storeAnalysis(id, updatedAnalysis);
  };

  // The current position loads first. The others follow, since the variations show their moves' texts.
  useRpcEffect(
    async (signal) => {
      await positions.load(currentLine, signal);
      const legalLines: Line[] = [];
      for (const line of lines) if (await positions.load(line, signal)) legalLines.push(line);
      const removedCount = lines.length - legalLines.length;
      if (removedCount && !signal.aborted)
        updateAnalysis(keepLines(analysis, legalLines), { kind: "illegal", removedCount });
    },
    [analysis],
  );

  // Stepping back and then forward stays in the variation that was last visited.
  const deepestLine = useRef(currentLine);
  if (!startsWithLine(deepestLine.current, currentLine) || !lines.includes(deepestLine.current))
    deepestLine.current = currentLine;
  const activeLines = [ROOT_LINE, ...listPathLines(followMainLine(listChildren, deepestLine.current))];

  const selectLine = (line: Line) =>
    line !== currentLine && updateAnalysis({ ...analysis, currentLine: line });

  function playMove(moveText: string): void {
    const line = appendMove(currentLine, moveText);
    const updatedLines = mergeLines(lines, [line]);
    if (updatedLines.length <= MAX_NODE_COUNT)
      updateAnalysis({ start, lines: updatedLines, currentLine: line });
    else
      runWithRetry(() =>
        Promise.reject(new Error(translate("analysis.too_large", { count: MAX_NODE_COUNT }))),
      );
  }

  function deleteCurrentLine(): void {
    const remainingLines = removeLine(lines, currentLine);
    const removedCount = lines.length - remainingLines.length;
    updateAnalysis(keepLines(analysis, remainingLines), {
      kind: "deleted",
      removedCount,
      previous: analysis,
    });
  }

  /** Replaces the hidden cards by those of `newStart`, and keeps the moves that still take the same cards. */
  async function redeal(newStart: NewGameRequest, signal: AbortSignal): Promise<void> {
    const newPositions = getPositionCache(newStart);
    await newPositions.load(ROOT_LINE, signal);
    const keptLines = new Set([ROOT_LINE]);
    for (const line of lines) {
      const newPosition = keptLines.has(getParentLine(line)) && (await newPositions.load(line, signal));
      if (
        newPosition &&
        serializeTakenCards(newPosition) === serializeTakenCards(await positions.load(line, signal))
      )
        keptLines.add(line);
    }
    signal.throwIfAborted();
    const remainingLines = [...keptLines].slice(1);
    const removedCount = lines.length - remainingLines.length;
    updateAnalysis(keepLines({ ...analysis, start: newStart }, remainingLines), {
      kind: "redealt",
      removedCount,
      previous: analysis,
    });
  }

  return {
    analysis,
    positions,
    listChildren,
    activeLines,
    notice,
    isMainLine: startsWithLine(followMainLine(listChildren, ROOT_LINE), currentLine),
    selectLine,
    playMove,
    deleteCurrentLine,
    promoteCurrentLine: () => updateAnalysis({ ...analysis, lines: promoteLine(lines, currentLine) }),
    redeal,
    undoChange: () => notice?.previous && updateAnalysis(notice.previous),
  };
}

export type AnalysisEditor = ReturnType<typeof useAnalysis>;
