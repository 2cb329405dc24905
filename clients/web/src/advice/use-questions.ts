import { useMemo, useState } from "preact/hooks";
import type { AnalyzeResponse, Move, View } from "../api";
import type { MoveHighlights } from "../board/legal-moves";
import { service } from "../service/client";
import { useRpcEffect } from "../service/hooks";

const HINT_BUDGET_MS = 2500;
// Each update may reorder the rows, so there are few.
const HINT_INTERVAL_MS = 500;

/** What the user has asked about a position. */
interface Question {
  topic: "moves" | "threats";
  /** Whether all moves are listed, and not only the best. */
  isExpanded?: boolean;
  /** The listed move that the user asks about. */
  examinedMove?: Move;
}

/**
 * Holds the open question about `view`, which a change of `view` closes. The topic "moves" streams an
 * analysis. `isBusy` ignores new questions.
 */
export function useQuestions(view: View | undefined, isBusy = false) {
  // A view that is displayed again, as in a review, gets a new key.
  const viewKey = useMemo(() => ({}), [view]);
  const [latestQuestion, setLatestQuestion] = useState<Question & { viewKey: object }>();
  const [latestUpdate, setLatestUpdate] = useState<{ viewKey: object; analysis: AnalyzeResponse }>();
  const question: Question | undefined = latestQuestion?.viewKey === viewKey ? latestQuestion : undefined;
  const isAnalyzing = question?.topic === "moves";
  useRpcEffect(
    async (signal) => {
      if (!isAnalyzing || !view) return;
      const request = {
        position: { case: "view", value: view },
        budget: { timeMs: HINT_BUDGET_MS },
        intervalMs: HINT_INTERVAL_MS,
      } as const;
      for await (const analysis of service.analyze(request, { signal }))
        setLatestUpdate({ viewKey, analysis });
    },
    [isAnalyzing, viewKey],
  );
  const analysis = isAnalyzing && latestUpdate?.viewKey === viewKey ? latestUpdate.analysis : undefined;

  const canAsk = view !== undefined && !isBusy;
  const setQuestion = (newQuestion?: Question) => {
    if (canAsk) setLatestQuestion(newQuestion && { ...newQuestion, viewKey });
  };
  const toggleQuestion = (topic: Question["topic"], isExpanded = false) =>
    setQuestion(question?.topic === topic ? undefined : { topic, isExpanded });
  const closeQuestion = () => setLatestQuestion(undefined);
  const highlights: MoveHighlights = { advised: analysis?.move, chosen: question?.examinedMove };
  const scrollResetKey = [question?.topic, question?.examinedMove !== undefined].join();
  return {
    view,
    question,
    analysis,
    canAsk,
    highlights,
    scrollResetKey,
    setQuestion,
    toggleQuestion,
    closeQuestion,
  };
}

export type Questions = ReturnType<typeof useQuestions>;
