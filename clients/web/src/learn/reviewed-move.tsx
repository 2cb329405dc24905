import type { Viewpoint } from "../advice/candidate";
import { MoveEvaluation } from "../advice/move-evaluation";
import { Answers } from "../advice/questions";
import type { Questions } from "../advice/use-questions";
import type { Decision, View } from "../api";
import { parseLegalMoves } from "../board/legal-moves";
import { LessonLink } from "../course/lesson-link";
import { translate } from "../i18n";
import { service } from "../service/client";
import { useRpcResponse } from "../service/hooks";
import { Button } from "../ui/buttons";

/** Lists the legal moves of `view`, and then shows the answer to the open question of `questions`. */
function ReviewAnswers({ view, questions }: { view: View; questions: Questions }) {
  const [moveList] = useRpcResponse((signal) => service.listMoves({ view }, { signal }), [view]);
  return moveList ? <Answers questions={questions} legalMoves={parseLegalMoves(moveList)} /> : null;
}

interface ReviewedMoveProps {
  decision: Decision;
  caption: string;
  viewpoint: Viewpoint;
  questions: Questions;
  /** Whether the best move and the reasons are hidden, so that the move can be retried. */
  isConcealed: boolean;
  onReveal: () => void;
  onRetry: () => void;
}

/** Shows the evaluation of one move of a review, or the answer to a question about its position. */
export function ReviewedMove(props: ReviewedMoveProps) {
  const { decision, caption, viewpoint, questions, isConcealed, onReveal, onRetry } = props;
  if (isConcealed)
    return (
      <MoveEvaluation {...{ decision, caption, viewpoint }} disclosure="grade">
        <div class="row">
          <Button variant="primary" onClick={onRetry}>
            {translate("retry_move")}
          </Button>
          <Button onClick={onReveal}>{translate("show_best_move")}</Button>
        </div>
      </MoveEvaluation>
    );
  const { view, question, toggleQuestion } = questions;
  return (
    <>
      {!question && <MoveEvaluation {...{ decision, caption, viewpoint }} />}
      {view && !question?.examinedMove && (
        <div class="row">
          <Button
            icon="hint"
            pressed={question?.topic === "moves"}
            onClick={() => toggleQuestion("moves", true)}
          >
            {translate("compare_moves")}
          </Button>
          <Button
            icon="threat"
            pressed={question?.topic === "threats"}
            onClick={() => toggleQuestion("threats")}
          >
            {translate("threats")}
          </Button>
        </div>
      )}
      {view && question ? (
        <ReviewAnswers view={view} questions={questions} />
      ) : (
        !viewpoint.isOpponentMove && <LessonLink idea={decision.idea} />
      )}
    </>
  );
}
