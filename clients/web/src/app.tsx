import { ReferenceScreen } from "./advice/reference";
import { CourseScreen } from "./course/course";
import { HomeScreen } from "./home/home";
import { HistoryScreen } from "./learn/history";
import { InsightsScreen } from "./learn/insights";
import { PuzzleScreen } from "./learn/puzzles";
import { ReviewScreen } from "./learn/review";
import { usePendingReviews } from "./learn/use-review";
import { createOnDemandScreen } from "./on-demand";
import { DealScreen } from "./play/deal";
import { GameScreen } from "./play/game";
import { route } from "./route";
import { service } from "./service/client";
import { useRpcEffect } from "./service/hooks";
import { gameInfo } from "./service/info";
import { isProfileLoaded } from "./storage/persistence";
import { TableScreen } from "./table/table";
import { NotFoundScreen, Screen } from "./ui/screen";

// A newly installed server replies only after it has compiled its search.
const FIRST_START_TIMEOUT_MS = 600_000;

const AnalysisScreen = createOnDemandScreen("analysis", () => import("./analysis/analysis"));
const TwoPlayersScreen = createOnDemandScreen("two-players", () => import("./two-players/two-players"));

/** Loads the game info and the profile, and then renders the screen of the current route. */
export function App() {
  useRpcEffect(async (signal) => {
    gameInfo.value = await service.getInfo({}, { signal, timeoutMs: FIRST_START_TIMEOUT_MS });
  }, []);
  usePendingReviews();
  if (!gameInfo.value.cards.length || !isProfileLoaded.value) return <Screen />;

  const [screenName, ...parameters] = route.value;
  const id = parameters[0] ?? "";
  switch (screenName) {
    case "":
      return <HomeScreen />;
    case "game":
      return <GameScreen key={id} id={id} />;
    case "deal":
      return <DealScreen routeParameters={parameters} />;
    case "review":
      return <ReviewScreen key={parameters.join()} id={id} moveNumber={Number(parameters[1])} />;
    case "history":
      return <HistoryScreen />;
    case "puzzles":
      return <PuzzleScreen key={id} idea={id} />;
    case "course":
      return <CourseScreen key={parameters.join()} idea={id} exerciseNumber={parameters[1]} />;
    case "insights":
      return <InsightsScreen />;
    case "table":
      return <TableScreen key={id} id={id} />;
    case "analysis":
      return <AnalysisScreen key={parameters.join()} routeParameters={parameters} />;
    case "two-players":
      return <TwoPlayersScreen key={id} routeParameters={parameters} />;
    case "rules":
      return <ReferenceScreen />;
    default:
      return <NotFoundScreen />;
  }
}
