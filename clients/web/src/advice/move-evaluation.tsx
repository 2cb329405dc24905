import type { ComponentChildren } from "preact";
import { type Candidate, type Decision, Grade } from "../api";
import { translate } from "../i18n";
import { getGradeClass, getGradeTitle } from "../service/info";
import { Figures, nameRival, Reasons, type Viewpoint } from "./candidate";
import { LineButton } from "./line-preview";

const MAX_REASON_COUNT = 2;

/** Shows the localized name of `grade` as a colored label. */
export function GradeTag({ grade }: { grade: Grade }) {
  return <b class={`grade ${getGradeClass(grade)}`}>{getGradeTitle(grade)}</b>;
}

interface MoveEvaluationProps {
  decision: Decision;
  /** Precedes the move, such as its number and its player. */
  caption?: string;
  viewpoint?: Viewpoint;
  /** The last part shown. "grade" gives nothing away, and "reasons" does not name the best move. */
  disclosure?: "grade" | "reasons" | "best-move";
  /** Controls, shown under the grade. */
  children?: ComponentChildren;
}

/** Shows the grade of the move played in `decision`, why it is or is not the best, and the best move. */
export function MoveEvaluation({
  decision,
  caption,
  viewpoint,
  disclosure = "best-move",
  children,
}: MoveEvaluationProps) {
  const { played, best, runnerUp, grade, view, description } = decision;
  if (!played || !best) return null;
  const isBestShown = disclosure === "best-move";
  const isBestPlayed = grade === Grade.BEST;
  const describeRival = (rival: string) => {
    if (rival === best.text && !isBestPlayed) return translate("compared_with_best");
    return isBestShown ? nameRival(rival, [played, best, runnerUp]) : undefined;
  };
  const renderDetails = (candidate: Candidate) => (
    <>
      <div class="sheet-title">
        <Figures candidate={candidate} viewpoint={viewpoint} />
        {isBestShown && view && <LineButton view={view} candidate={candidate} viewpoint={viewpoint} />}
      </div>
      <Reasons candidate={candidate} maxCount={MAX_REASON_COUNT} describeRival={describeRival} />
    </>
  );
  return (
    <div class="move-evaluation panel" role="status">
      <p>
        <GradeTag grade={grade} /> {caption && `${caption}: `}
        <strong>{played.description}</strong>
      </p>
      {isBestShown && !isBestPlayed && (
        <p>
          {translate("better_move")}: <strong>{best.description}</strong>
        </p>
      )}
      <p class="verdict">{description}</p>
      {children}
      {disclosure !== "grade" && <div>{renderDetails(played)}</div>}
      {isBestShown && !isBestPlayed && (
        <div class="best-move">
          <b>{translate("after_best_move")}</b>
          {renderDetails(best)}
        </div>
      )}
    </div>
  );
}
