// The parts of a review that summarize the whole game.
import { GradeTag } from "../advice/move-evaluation";
import { type Decision, Grade, Outcome, type PlayerReview } from "../api";
import { formatDecimal, formatPercent, formatSigned, translate } from "../i18n";
import { getGradeClass } from "../service/info";
import type { ReviewableGame } from "../storage/format";
import { Chart, type Point } from "./chart";
import { countMoves, findRecord } from "./past-game";
import type { Review } from "./use-review";

const MIN_BAR_SCALE_POINTS = 5;
const WIN_PROBABILITY_BY_OUTCOME = {
  [Outcome.WIN]: 1,
  [Outcome.LOSS]: 0,
  [Outcome.DRAW]: 0.5,
  [Outcome.UNSPECIFIED]: 0.5,
};

const countInheritedMoves = (game: ReviewableGame) => findRecord(game)?.inheritedMoveCount ?? 0;

interface SummaryProps {
  review: Review;
  game: ReviewableGame;
  seat: number;
  moveIndex: number;
  onSelectIndex: (moveIndex: number) => void;
}

/**
 * Plots the win probability at the decisions of `seat`. The other seat's are omitted: they use a different
 * information set, so the curve would oscillate.
 */
export function WinProbabilityChart({
  review: { decisions, players },
  game,
  seat,
  moveIndex,
  onSelectIndex,
  outcome,
  label,
}: SummaryProps & { outcome: Outcome; label: string }) {
  const moveCount = countMoves(game) || 1;
  const points = decisions.flatMap(({ seat: moverSeat, played, grade, moveIndex: i }): Point[] => {
    if (moverSeat !== seat || !played) return [];
    const isMarked = grade >= Grade.INACCURACY && i >= countInheritedMoves(game);
    return [
      {
        x: i / moveCount,
        y: played.winProbability,
        markerClass: isMarked ? getGradeClass(grade) : undefined,
      },
    ];
  });
  const finalPoints = players && outcome ? [{ x: 1, y: WIN_PROBABILITY_BY_OUTCOME[outcome] }] : [];
  return (
    <Chart
      label={label}
      caption={label}
      points={[{ x: 0, y: points[0]?.y ?? 0.5 }, ...points, ...finalPoints]}
      axisLabels={["0%", "50%", "100%"]}
      gridLines={[{ y: 0.5 }]}
      cursorX={moveIndex / moveCount}
      onPick={(x) => onSelectIndex(Math.round(x * moveCount))}
    />
  );
}

/** Draws the signed `points` as a bar from the center. `scalePoints` fills one half of the track. */
function LeadBar({ label, points, scalePoints }: { label: string; points: number; scalePoints: number }) {
  return (
    <div class="lead-bar">
      <span>{label}</span>
      <span class="track">
        <i
          class={points < 0 ? "behind" : "ahead"}
          style={{ width: `${(50 * Math.abs(points)) / scalePoints}%` }}
        />
      </span>
      <b>{formatSigned(points)}</b>
    </div>
  );
}

/** Shows the lead of `player` split into skill and luck. */
function LuckAndSkill({ player }: { player: PlayerReview }) {
  const { leadByPlay, leadByCards, leadIsEstimate, description } = player;
  const scalePoints = Math.max(MIN_BAR_SCALE_POINTS, Math.abs(leadByCards), Math.abs(leadByPlay));
  return (
    <div class="panel">
      <h2>
        {leadIsEstimate ? translate("luck_and_skill_estimate") : translate("luck_and_skill")}{" "}
        <small class="muted">{translate("in_points")}</small>
      </h2>
      <LeadBar label={translate("by_play")} points={leadByPlay} scalePoints={scalePoints} />
      <LeadBar label={translate("by_cards")} points={leadByCards} scalePoints={scalePoints} />
      <p>{description}</p>
    </div>
  );
}

/** Returns the labelled losses of `decision`, without one that rounds to zero. */
function describeLoss({ chanceLost, pointsLost }: Decision): string {
  const [chance, points] = [formatPercent(chanceLost), formatDecimal(pointsLost)];
  const losses = [
    chance !== formatPercent(0) && translate("chance_lost", { chance }),
    points !== formatDecimal(0) && translate("move_points_lost", { points }),
  ];
  return losses.filter(Boolean).join(" · ");
}

/** Shows how many moves the running `review` has graded. */
export function ReviewProgress({ review: { decisions, decisionCount } }: { review: Review }) {
  return (
    <label class="panel progress">
      {decisionCount
        ? translate("reviewing", { graded: decisions.length, count: decisionCount })
        : translate("review_starting")}
      <progress max={decisionCount || 1} value={decisions.length} />
    </label>
  );
}

/**
 * Shows how `seat` played, its worst mistakes, and all its graded moves. Until the review is complete, it
 * shows the progress and the mistakes found so far.
 */
export function Summary({ review, game, seat, moveIndex, onSelectIndex }: SummaryProps) {
  const player = review.players?.[seat];
  const ownDecisions = review.decisions.filter(
    (decision) => decision.seat === seat && decision.moveIndex >= countInheritedMoves(game),
  );
  const mistakes =
    player?.mistakes.flatMap((decisionIndex) => review.decisions[decisionIndex] ?? []) ??
    ownDecisions.filter(({ grade }) => grade >= Grade.MISTAKE);
  const renderMoveRow = (decision: Decision) => (
    <li key={decision.moveIndex}>
      <button
        type="button"
        aria-current={decision.moveIndex === moveIndex}
        onClick={() => onSelectIndex(decision.moveIndex)}
      >
        <span class="move-number">{decision.moveIndex + 1}</span>
        <span class="sentence">
          {decision.played?.description}
          {decision.grade >= Grade.INACCURACY && <small class="muted">{describeLoss(decision)}</small>}
        </span>
        <GradeTag grade={decision.grade} />
      </button>
    </li>
  );
  // At a table the opponent's moves are not graded, so the lead is not split into luck and skill.
  const renderPerformance = (performance: PlayerReview) =>
    "record" in game ? (
      <LuckAndSkill player={performance} />
    ) : (
      <p class="panel performance">{performance.description}</p>
    );
  return (
    <>
      {player ? renderPerformance(player) : <ReviewProgress review={review} />}
      {mistakes.length > 0 && (
        <div class="panel">
          <h2>{player ? translate("costliest_moves") : translate("mistakes_so_far")}</h2>
          <ol class="graded mistakes">{mistakes.map(renderMoveRow)}</ol>
        </div>
      )}
      <details class="panel">
        <summary>{translate("all_moves")}</summary>
        <ol class="graded">{ownDecisions.map(renderMoveRow)}</ol>
      </details>
    </>
  );
}
