import { useState } from "preact/hooks";
import type { StrategyLesson } from "../api";
import { useCourse } from "../course/use-course";
import { formatDecimal, translate } from "../i18n";
import { useRpcEffect } from "../service/hooks";
import type { ReviewableGame } from "../storage/format";
import { Button, LinkButton } from "../ui/buttons";
import { Screen } from "../ui/screen";
import { type IdeaCost, listInsightGames, listPuzzlesOfIdea, sumCostsByIdea } from "./mistakes";
import { fetchReview } from "./use-review";

interface IdeaRowProps {
  cost: IdeaCost;
  lesson?: StrategyLesson;
  gameCount: number;
  maxPointsLost: number;
}

/** Shows the `cost` of one idea over `gameCount` games, with links to its lesson, puzzles and worst case. */
function IdeaRow({ cost, lesson, gameCount, maxPointsLost }: IdeaRowProps) {
  const { idea, mistakeCount, pointsLost, costliestMistake } = cost;
  const puzzleCount = idea ? listPuzzlesOfIdea(idea).length : 0;
  return (
    <li class="panel insight">
      <h2>{lesson?.title ?? (idea || translate("other_mistakes"))}</h2>
      <span class="track">
        <i style={{ width: `${(100 * pointsLost) / (maxPointsLost || 1)}%` }} />
      </span>
      <p>{translate("idea_cost", { points: formatDecimal(pointsLost / gameCount), count: mistakeCount })}</p>
      <div class="row">
        {lesson && <LinkButton path={["course", idea]}>{translate("lesson")}</LinkButton>}
        {puzzleCount > 0 && (
          <LinkButton path={["puzzles", idea]}>{translate("own_puzzles", { count: puzzleCount })}</LinkButton>
        )}
        <LinkButton path={["review", costliestMistake.gameId, costliestMistake.moveIndex + 1]}>
          {translate("costliest_case")}
        </LinkButton>
      </div>
    </li>
  );
}

/** Offers to review `games`, which have no stored mistakes yet, and then reviews them one at a time. */
function MissingReviews({ games }: { games: ReviewableGame[] }) {
  const [isRunning, setIsRunning] = useState(false);
  const [nextGame] = games;
  useRpcEffect(
    async () => isRunning && nextGame && fetchReview(nextGame).completion,
    [isRunning, nextGame?.id],
  );
  return (
    <div class="panel lesson sheet-title">
      <p role="status">{translate("games_not_included", { count: games.length })}</p>
      <Button onClick={() => setIsRunning(!isRunning)}>
        {isRunning ? translate("stop_reviews") : translate("start_reviews")}
      </Button>
    </div>
  );
}

/** Ranks the ideas of strategy by the points that the user's mistakes have lost. */
export function InsightsScreen() {
  const lessons = useCourse();
  if (!lessons) return <Screen title={translate("insights")} />;
  const games = listInsightGames();
  const missingGames = games.filter(({ reviewed }) => !reviewed?.mistakes);
  const gameCount = games.length - missingGames.length;
  // The mistakes without an idea come last, since no lesson helps with them.
  const costs = sumCostsByIdea(games).sort((a, b) => Number(!a.idea) - Number(!b.idea));
  const maxPointsLost = Math.max(...costs.map(({ pointsLost }) => pointsLost));
  return (
    <Screen title={translate("insights")}>
      <p>{costs.length ? translate("insights_intro", { count: gameCount }) : translate("no_insights")}</p>
      {missingGames.length > 0 && <MissingReviews games={missingGames} />}
      <ol class="column">
        {costs.map((cost) => (
          <IdeaRow
            key={cost.idea}
            lesson={lessons.find(({ idea }) => idea === cost.idea)}
            {...{ cost, gameCount, maxPointsLost }}
          />
        ))}
      </ol>
    </Screen>
  );
}
