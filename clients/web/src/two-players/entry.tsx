// The home screen's links to games between two people. This module is part of the first load.
import { translate } from "../i18n";
import { buildHref, navigate } from "../route";
import { Art } from "../ui/icon";
import { MenuCard } from "../ui/menu-card";
import { twoPlayerGames } from "./store";

/** Shows the link that sets up a game. */
export function TwoPlayersEntry() {
  return (
    <MenuCard
      art="chanterelle"
      title={translate("two_players")}
      text={translate("two_players_text")}
      onClick={() => navigate("two-players")}
    />
  );
}

/** Returns the properties of a `SavedRow` for each unfinished game. */
export const listTwoPlayerRows = () =>
  twoPlayerGames.value.map(({ id, time, names, steps }) => ({
    time,
    link: buildHref("two-players", id),
    badge: <Art name="chanterelle" />,
    title: names.join(" – "),
    detail: translate("move_count", { count: steps.length - 1 }),
    onDelete: () => twoPlayerGames.remove(id),
  }));
