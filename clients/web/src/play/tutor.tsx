import { useState } from "preact/hooks";
import { GradeTag, MoveEvaluation } from "../advice/move-evaluation";
import { type Decision, Grade } from "../api";
import { translate } from "../i18n";
import { Button } from "../ui/buttons";

interface TutorWarningProps {
  decision: Decision;
  isBestMoveShown: boolean;
  onShowBestMove: () => void;
  onCancel: () => void;
  onConfirm: () => void;
}

/** Explains the mistake in `decision`, and asks whether to play the move regardless. */
export function TutorWarning(props: TutorWarningProps) {
  const { decision, isBestMoveShown, onShowBestMove, onCancel, onConfirm } = props;
  return (
    <MoveEvaluation decision={decision} disclosure={isBestMoveShown ? "best-move" : "reasons"}>
      <div class="row">
        <Button variant="primary" onClick={onCancel}>
          {translate("think_again")}
        </Button>
        <Button onClick={onConfirm}>{translate("play_anyway")}</Button>
        <Button disabled={isBestMoveShown} onClick={onShowBestMove}>
          {translate("show_answer")}
        </Button>
      </div>
    </MoveEvaluation>
  );
}

/** Shows the grade of the last move and the best move if it differs, and the whole evaluation on request. */
export function TutorFeedback({ decision }: { decision: Decision }) {
  const [expandedDecision, setExpandedDecision] = useState<Decision>();
  if (expandedDecision === decision)
    return <MoveEvaluation decision={decision} caption={translate("last_move")} />;
  return (
    <div class="tutor sheet-title">
      <p role="status">
        <GradeTag grade={decision.grade} />{" "}
        {decision.grade === Grade.BEST
          ? decision.played?.description
          : `${translate("better_move")}: ${decision.best?.description}`}
      </p>
      <Button onClick={() => setExpandedDecision(decision)}>{translate("why")}</Button>
    </div>
  );
}
