import { useEffect, useState } from "preact/hooks";
import { type Decision, Grade } from "../api";
import type { MoveOption } from "../board/legal-moves";
import { service } from "../service/client";
import { useRpcEffect } from "../service/hooks";
import { serviceLanguage } from "../service/language";
import { settings } from "../storage/store";
import type { useGame } from "./use-game";

/** The tutor's `decision` on the move `option` in the position of the game token `token`. */
interface TutorEvaluation {
  token: string;
  option: MoveOption;
  decision: Decision;
  /** The language of the texts in `decision`. */
  language: string;
  isBestMoveShown?: boolean;
}

/** Returns the tutor's evaluation of `option` in the position of the game token `token`. */
async function fetchEvaluation(token: string, option: MoveOption, signal?: AbortSignal) {
  const language = serviceLanguage.value;
  const request = { position: { case: "game", value: token }, move: option.move } as const;
  const { decision } = await service.judgeMove(request, { signal });
  return decision && { token, option, decision, language };
}

const isMistake = ({ grade }: Decision) => grade >= Grade.MISTAKE;

/**
 * Grades the player's moves in `game` before they are played, so that retracting one reveals no card.
 * `warning` is the latest evaluation if it is a mistake in the current position.
 */
export function useTutor(game: ReturnType<typeof useGame>) {
  const [evaluation, setEvaluation] = useState<TutorEvaluation>();
  const clearEvaluation = () => setEvaluation(undefined);
  useEffect(() => {
    if (game.isStale) clearEvaluation();
  }, [game.isStale]);
  useRpcEffect(
    async (signal) => {
      if (!evaluation || evaluation.language === serviceLanguage.value) return;
      const translation = await fetchEvaluation(evaluation.token, evaluation.option, signal);
      if (!signal.aborted) setEvaluation({ ...evaluation, ...translation });
    },
    [evaluation],
  );
  const warning = evaluation?.token === game.token && isMistake(evaluation.decision) ? evaluation : undefined;

  /** Resolves with whether to play `option`. A repeated, forced or `isExempt` move is not graded. */
  async function checkMove(option: MoveOption, isExempt: boolean): Promise<boolean> {
    const isRepeated = warning?.option.note.text === option.note.text;
    const isForced = game.snapshot?.legalMoves?.options.length === 1;
    if (!settings.value.tutor || isExempt || isRepeated || isForced) {
      clearEvaluation();
      return true;
    }
    const newEvaluation = await fetchEvaluation(game.token, option);
    game.markAssisted();
    setEvaluation(newEvaluation);
    return newEvaluation === undefined || !isMistake(newEvaluation.decision);
  }

  const showBestMove = () => setEvaluation(evaluation && { ...evaluation, isBestMoveShown: true });

  return { evaluation, warning, checkMove, showBestMove, clearEvaluation };
}
