// A position to solve: a puzzle, an exercise of the course, or the retry of a mistake.
import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { MoveEvaluation } from "../advice/move-evaluation";
import { ReferenceSheet } from "../advice/reference";
import { openAnalysis } from "../analysis/open";
import { type Decision, Grade, type Move, Side, type View } from "../api";
import { Board } from "../board/board";
import { parseLegalMoves } from "../board/legal-moves";
import { translate } from "../i18n";
import { service } from "../service/client";
import { useRpcResponse } from "../service/hooks";
import { Button } from "../ui/buttons";
import { BoardLayout, type ParentLink, Screen } from "../ui/screen";

/** One graded answer. */
export interface Attempt {
  isSolved: boolean;
  isFirst: boolean;
  /** Whether the user had asked for the solution before. */
  isRevealed: boolean;
}

interface ChallengeProps {
  title: string;
  parent?: ParentLink;
  /** Only the first value is used. */
  view: View;
  prompt: string;
  /** The canonical texts of the moves that solve it. By default the grading decides. */
  solutions?: string[];
  onAttempt?: (attempt: Attempt) => unknown;
  /** Returns the toolbar button that leaves the position. */
  renderExit: (isAnswered: boolean) => ComponentChildren;
  /** Shown with the solution. */
  children?: ComponentChildren;
  /** Shown at the end of the side panel. */
  footer?: ComponentChildren;
}

/** Returns whether the move played in `decision` solves its position. Without a clear best, a good one does. */
function isSolution({ played, solutions, isPuzzle, grade }: Decision, givenSolutions?: string[]): boolean {
  if ((givenSolutions ?? solutions).includes(played?.text ?? "")) return true;
  return !givenSolutions && !isPuzzle && grade <= Grade.GOOD;
}

/** Grades each move selected in `view`. The best move is hidden until it is found or asked for. */
export function Challenge(props: ChallengeProps) {
  const { title, parent, view, prompt, solutions, onAttempt, renderExit, children, footer } = props;
  const [moveList] = useRpcResponse((signal) => service.listMoves({ view }, { signal }), []);
  const [move, setMove] = useState<Move>();
  const [isRevealed, setIsRevealed] = useState(false);
  const [isReferenceOpen, setIsReferenceOpen] = useState(false);
  const isAnswered = useRef(false);
  const [response, isResponseCurrent] = useRpcResponse(
    async (signal) => {
      if (!move) return undefined;
      const { decision } = await service.judgeMove(
        { position: { case: "view", value: view }, move },
        { signal },
      );
      if (!decision) return undefined;
      const isFirst = !isAnswered.current;
      isAnswered.current = true;
      await onAttempt?.({ isSolved: isSolution(decision, solutions), isFirst, isRevealed });
      return decision;
    },
    [move],
  );
  const legalMoves = useMemo(() => moveList && parseLegalMoves(moveList), [moveList]);
  if (!moveList?.view) return <Screen title={title} parent={parent} />;

  const decision = isResponseCurrent ? response : undefined;
  const isSolved = decision !== undefined && isSolution(decision, solutions);
  const isSolutionShown = decision !== undefined && (isSolved || isRevealed);
  const describeStatus = () => {
    if (!move) return prompt;
    if (!decision) return translate("grading");
    if (isSolved) return translate("puzzle_solved");
    return isRevealed ? translate("puzzle_revealed") : translate("puzzle_missed");
  };
  const analyzePosition = async () => {
    // The analysis board shows the solution, so opening it without an answer counts as a miss.
    if (!isAnswered.current) await onAttempt?.({ isSolved: false, isFirst: true, isRevealed: true });
    openAnalysis({ view, next: Side.ME });
  };
  const board = (
    <Board
      view={moveList.view}
      names={[translate("you"), translate("opponent")]}
      next={Side.ME}
      legalMoves={legalMoves}
      highlights={{ chosen: move, advised: isSolutionShown ? decision.best?.move : undefined }}
      onSelectMove={(option) => setMove(option.move)}
    />
  );
  const tools = (
    <>
      <Button
        variant="tool"
        icon="hint"
        disabled={!decision || isSolutionShown}
        onClick={() => setIsRevealed(true)}
      >
        {translate("show_answer")}
      </Button>
      <Button variant="tool" icon="cards" onClick={() => setIsReferenceOpen(true)}>
        {translate("cards")}
      </Button>
      <Button variant="tool" icon="search" onClick={analyzePosition}>
        {translate("open_analysis")}
      </Button>
      {renderExit(isAnswered.current)}
    </>
  );
  return (
    <Screen title={title} parent={parent} layout="board">
      <BoardLayout board={board} tools={tools} scrollResetKey={`${decision?.played?.text} ${isRevealed}`}>
        <p class={`panel lesson ${isSolved ? "solved" : ""}`} role="status">
          {describeStatus()}
        </p>
        {isSolutionShown && children}
        {decision && (
          <MoveEvaluation decision={decision} disclosure={isSolutionShown ? "best-move" : "reasons"} />
        )}
        {footer}
      </BoardLayout>
      {isReferenceOpen && (
        <ReferenceSheet counts={moveList.view.counts} onClose={() => setIsReferenceOpen(false)} />
      )}
    </Screen>
  );
}
