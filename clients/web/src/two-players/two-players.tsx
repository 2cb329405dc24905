import { useEffect, useState } from "preact/hooks";
import { translate } from "../i18n";
import { findPastGame } from "../learn/past-game";
import type { OnDemandScreenProps } from "../on-demand";
import { redirect } from "../route";
import { NotFoundScreen, Screen } from "../ui/screen";
import { Cover } from "./cover";
import { SeatScreen } from "./seat-screen";
import { SetUpScreen } from "./set-up";
import { type TwoPlayerGame, twoPlayerGames } from "./store";
import { getLastStep } from "./transitions";

/**
 * Shows the cover of the game `id`, or the view of the one seat that has lifted it. That seat is kept only in
 * memory and changes only through the cover, so no reload, undo or other tab can show the other seat's cards.
 */
function GameScreen({ id }: { id: string }) {
  const [uncoveredSeat, setUncoveredSeat] = useState<number>();
  const [finishedGame, setFinishedGame] = useState<TwoPlayerGame>();
  const game = finishedGame ?? twoPlayerGames.find(id);
  const showCover = () => setUncoveredSeat(undefined);
  // The other player may be the one who unlocks the device or returns to the tab.
  useEffect(() => {
    if (finishedGame) return;
    document.addEventListener("visibilitychange", showCover);
    return () => document.removeEventListener("visibilitychange", showCover);
  }, [finishedGame]);
  const isFinishedElsewhere = !game && findPastGame(id) !== undefined;
  useEffect(() => {
    if (isFinishedElsewhere) redirect("review", id);
  }, [isFinishedElsewhere]);

  if (!game) return isFinishedElsewhere ? <Screen title={translate("two_players")} /> : <NotFoundScreen />;
  const seat = uncoveredSeat ?? (finishedGame && getLastStep(finishedGame).seat);
  if (seat === undefined) return <Cover game={game} onUncover={setUncoveredSeat} />;
  return <SeatScreen key={seat} game={game} seat={seat} onCover={showCover} onFinish={setFinishedGame} />;
}

/** Shows the game between two people whose id is the route's parameter, or the set-up of a new one. */
export default function TwoPlayersScreen({ routeParameters: [id] }: OnDemandScreenProps) {
  return id ? <GameScreen id={id} /> : <SetUpScreen />;
}
