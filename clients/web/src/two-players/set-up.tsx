import { useState } from "preact/hooks";
import { translate } from "../i18n";
import { getRecord } from "../learn/past-game";
import { useTurnTask } from "../play/use-turn-task";
import { useAbortSignal } from "../service/hooks";
import { pastGames, sortNewestFirst } from "../storage/store";
import { Button } from "../ui/buttons";
import { Screen } from "../ui/screen";
import { HintSwitches } from "./hint-switches";
import { SEATS } from "./store";
import { type GameSetUp, getRematchSetUp, startGame } from "./transitions";

const MAX_NAME_LENGTH = 20;

/** Returns the names of the latest finished game between two people, or empty ones. */
function getLatestNames(): GameSetUp["names"] {
  const latestGame = sortNewestFirst(pastGames.value).find((game) => getRecord(game).twoPlayers);
  const [first = "", second = ""] = latestGame ? getRecord(latestGame).names : [];
  return [first, second];
}

/** Asks for the names and the handicap of a game between two people, and starts it. */
export function SetUpScreen() {
  const [draft, setDraft] = useState<GameSetUp>(() => ({ names: getLatestNames(), hintSeats: [] }));
  const { pendingTask, runTask } = useTurnTask("");
  const abortSignal = useAbortSignal([]);
  const getDefaultName = (seat: number) => translate("two_players.default_name", { number: seat + 1 });
  const getName = (seat: 0 | 1) => draft.names[seat].trim() || getDefaultName(seat);
  const setUp: GameSetUp = { ...draft, names: [getName(0), getName(1)] };
  const hasEqualNames = setUp.names[0] === setUp.names[1];
  const setName = (seat: number, name: string) =>
    setDraft({ ...draft, names: draft.names.with(seat, name) as GameSetUp["names"] });
  return (
    <Screen title={translate("two_players")}>
      <div class="panel two-player-set-up">
        <p>{translate("two_players.intro")}</p>
        {SEATS.map((seat) => (
          <label key={seat} class="name-field">
            {translate(seat === 0 ? "two_players.first_name" : "two_players.second_name")}
            <input
              value={draft.names[seat]}
              placeholder={getDefaultName(seat)}
              maxLength={MAX_NAME_LENGTH}
              autocomplete="off"
              onInput={(event) => setName(seat, event.currentTarget.value)}
            />
          </label>
        ))}
        {hasEqualNames && <p role="alert">{translate("two_players.equal_names")}</p>}
        <Button onClick={() => setDraft(getRematchSetUp(draft))}>{translate("two_players.swap")}</Button>
        <h2>{translate("two_players.handicap")}</h2>
        <p class="muted">{translate("two_players.handicap_text")}</p>
        <HintSwitches {...setUp} onChange={(hintSeats) => setDraft({ ...draft, hintSeats })} />
        <Button
          variant="primary"
          icon="play"
          disabled={hasEqualNames || pendingTask !== undefined}
          onClick={() => runTask(() => startGame(setUp, abortSignal))}
        >
          {translate(pendingTask ? "loading" : "play")}
        </Button>
      </div>
    </Screen>
  );
}
