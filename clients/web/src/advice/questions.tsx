// The controls and the answers of the questions about a position.
import { equals } from "@bufbuild/protobuf";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Move, MoveSchema, type View } from "../api";
import type { LegalMoves, MoveOption } from "../board/legal-moves";
import { translate } from "../i18n";
import { service } from "../service/client";
import { useRpcResponse } from "../service/hooks";
import { Button } from "../ui/buttons";
import { useKeyboardShortcuts } from "../ui/keyboard-shortcuts";
import { Hints } from "./hints";
import { MoveEvaluation } from "./move-evaluation";
import { Threats } from "./threats";
import type { Questions } from "./use-questions";

/** Shows the toolbar buttons that ask for a hint and for the threats, and binds their keys. */
export function QuestionTools({ questions: { question, canAsk, toggleQuestion } }: { questions: Questions }) {
  const toggleHint = () => toggleQuestion("moves");
  const toggleThreats = () => toggleQuestion("threats");
  useKeyboardShortcuts({ h: toggleHint, t: toggleThreats });
  const topic = question?.topic;
  return (
    <>
      <Button variant="tool" icon="hint" pressed={topic === "moves"} disabled={!canAsk} onClick={toggleHint}>
        {translate("hint")}
      </Button>
      <Button
        variant="tool"
        icon="threat"
        pressed={topic === "threats"}
        disabled={!canAsk}
        onClick={toggleThreats}
      >
        {translate("threats")}
      </Button>
    </>
  );
}

interface ExaminedMoveProps {
  view: View;
  move: Move;
  /** The canonical text of the hint's best move. */
  hintedText?: string;
  onBack: () => void;
  onPlay?: () => void;
}

/** Grades `move` in `view`, says why it is or is not the best, and lists the threats after it on request. */
function ExaminedMove({ view, move, hintedText, onBack, onPlay }: ExaminedMoveProps) {
  const [response] = useRpcResponse(
    (signal) => service.judgeMove({ position: { case: "view", value: view }, move }, { signal }),
    [view, move],
  );
  const decision = response?.decision;
  const [areThreatsShown, setAreThreatsShown] = useState(false);
  return (
    <>
      <div class="row">
        <Button icon="back" autoFocus onClick={onBack}>
          {translate("back_to_moves")}
        </Button>
        <Button icon="threat" pressed={areThreatsShown} onClick={() => setAreThreatsShown(!areThreatsShown)}>
          {translate("threats_after")}
        </Button>
        {onPlay && (
          <Button variant="primary" onClick={onPlay}>
            {translate("play_it")}
          </Button>
        )}
      </div>
      {areThreatsShown && <Threats view={view} move={move} />}
      {decision ? (
        <MoveEvaluation decision={decision}>
          {hintedText && !decision.solutions.includes(hintedText) && (
            <small class="muted">{translate("searches_differ")}</small>
          )}
        </MoveEvaluation>
      ) : (
        <p class="muted">{translate("grading")}</p>
      )}
    </>
  );
}

interface AnswersProps {
  questions: Questions;
  legalMoves: LegalMoves;
  /** If undefined, no move can be played, and a tap on a move asks about it. */
  onSelectMove?: (option: MoveOption) => void;
  /** Called when an answer is displayed. */
  onAnswer?: () => void;
}

/** Shows the answer to the open question of `questions`, if there is one. */
export function Answers({ questions, legalMoves, onSelectMove, onAnswer }: AnswersProps) {
  const { view, question, analysis, setQuestion } = questions;
  useLayoutEffect(() => {
    if (analysis) onAnswer?.();
  }, [analysis !== undefined]);
  if (!view || !question) return null;
  if (question.topic === "threats") return <Threats view={view} onAnswer={onAnswer} />;

  const examineMove = (move?: Move) => setQuestion({ ...question, examinedMove: move });
  const playMove = (move: Move) => {
    const option = legalMoves.options.find((candidate) => equals(MoveSchema, candidate.move, move));
    if (option) onSelectMove?.(option);
  };
  const { examinedMove, isExpanded = false } = question;
  if (examinedMove)
    return (
      <ExaminedMove
        view={view}
        move={examinedMove}
        hintedText={analysis?.candidates[0]?.text}
        onBack={() => examineMove(undefined)}
        onPlay={onSelectMove && (() => playMove(examinedMove))}
      />
    );
  return (
    <>
      {view.unknownDiscarded > 0 && (
        <small class="muted">{translate("rough_hints", { count: view.unknownDiscarded })}</small>
      )}
      <Hints
        {...{ analysis, legalMoves, isExpanded }}
        onExpand={() => setQuestion({ ...question, isExpanded: true })}
        onSelectMove={onSelectMove ? playMove : examineMove}
        onExamineMove={examineMove}
      />
    </>
  );
}
