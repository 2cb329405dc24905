import { useState } from "preact/hooks";
import { Ending, Outcome, Side } from "../api";
import { getOutcomeKey, translate } from "../i18n";
import { buildHref } from "../route";
import { gameInfo, getLevelTitle } from "../service/info";
import type { PastGame, ReviewableGame, SavedTable } from "../storage/format";
import { commitItems } from "../storage/persistence";
import { pastGames, sortNewestFirst, tables } from "../storage/store";
import { isStopped } from "../table/entries";
import { Button, FileButton } from "../ui/buttons";
import { Icon } from "../ui/icon";
import { SavedRow } from "../ui/saved-row";
import { Screen } from "../ui/screen";
import { Chart } from "./chart";
import { LevelSuggestion } from "./level-suggestion";
import { prepareRemovePuzzles } from "./mistakes";
import {
  getEarlyEnding,
  getPlayerName,
  getRecord,
  isAssisted,
  isOwnGame,
  isReplay,
  listCountedGames,
} from "./past-game";
import { openRecord } from "./records";

const OUTCOMES = [Outcome.WIN, Outcome.DRAW, Outcome.LOSS] as const;
const MAX_CHARTED_GAMES = 50;
const LABEL_HEIGHT_FRACTION = 0.07;
const MIN_AXIS_POINTS = 0.5;
const AXIS_STEPS_PER_POINT = 5;
const AXIS_HEADROOM_FACTOR = 1.1;
const INITIAL_ROW_COUNT = 20;

/** Shows the wins, draws and losses in `games` by level, and those at real tables. */
function ResultsTable({ games }: { games: ReviewableGame[] }) {
  const getLevel = (game: ReviewableGame) => ("record" in game ? game.result?.level : undefined);
  const countGames = (level: number | undefined, outcome: Outcome) =>
    games.filter((game) => getLevel(game) === level && game.result?.outcome === outcome).length;
  const levels = [...gameInfo.value.levels.map(({ level }) => level), undefined];
  return (
    <div class="panel">
      <h2>{translate("results_by_level")}</h2>
      <table>
        <thead>
          <tr>
            <th scope="col">{translate("level")}</th>
            {OUTCOMES.map((outcome) => (
              <th key={outcome} scope="col">
                {translate(`outcome_short.${getOutcomeKey(outcome)}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {levels.map((level) => (
            <tr key={level ?? 0}>
              <th scope="row">{level ? getLevelTitle(level) : translate("real_cards")}</th>
              {OUTCOMES.map((outcome) => (
                <td key={outcome}>{countGames(level, outcome) || "–"}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted">{translate("counted_games_text")}</p>
    </div>
  );
}

/** Plots the points lost in the latest reviewed `games`, with a grid line for each level. */
function PointsLostChart({ games }: { games: ReviewableGame[] }) {
  const losses = games
    .flatMap(({ reviewed }) => (reviewed?.decisions ? reviewed.pointsLost : []))
    .slice(0, MAX_CHARTED_GAMES)
    .reverse();
  if (!losses.length) return null;
  const maxLoss = Math.max(MIN_AXIS_POINTS, ...losses);
  const axisMax = Math.ceil(AXIS_HEADROOM_FACTOR * AXIS_STEPS_PER_POINT * maxLoss) / AXIS_STEPS_PER_POINT;
  const gridLines = gameInfo.value.levels
    .map(({ level, pointsLost }) => ({ y: pointsLost / axisMax, name: getLevelTitle(level) }))
    // Drops the lines whose label would overlap the previous one or the top edge.
    .filter(
      ({ y }, i, lines) =>
        y < 1 - LABEL_HEIGHT_FRACTION && (lines[i - 1]?.y ?? 1) - y > LABEL_HEIGHT_FRACTION,
    );
  const points = losses.map((loss, i) => ({
    x: (i + 0.5) / losses.length,
    y: loss / axisMax,
    markerClass: "game",
  }));
  return (
    <div class="panel">
      <h2>{translate("points_lost")}</h2>
      <Chart
        label={`${translate("points_lost")}: ${losses.map((loss) => loss.toFixed(2)).join(", ")}`}
        points={points}
        gridLines={gridLines}
        axisLabels={["0", (axisMax / 2).toFixed(1), axisMax.toFixed(1)]}
      />
      <p class="muted">{translate("points_lost_text")}</p>
    </div>
  );
}

/** Shows the user's `outcome` or, without one, `icon`. */
function OutcomeBadge({ outcome, icon }: { outcome?: Outcome; icon: string }) {
  return (
    <b class="badge" data-outcome={outcome}>
      {outcome ? translate(`outcome_short.${getOutcomeKey(outcome)}`) : <Icon name={icon} />}
    </b>
  );
}

/** Returns the title and the details of the row of `game`. */
function describeGame(game: PastGame) {
  const record = getRecord(game);
  const { result } = game;
  const scores = result?.scores.join(" : ");
  const labels = [isReplay(record) && translate("replay"), isAssisted(record) && translate("with_help")];
  if (!result || !isOwnGame(game)) {
    const hasNames = record.twoPlayers || record.names.some(Boolean);
    const seats = record.playerSeat === 1 ? [1, 0] : [0, 1]; // In the order of the scores.
    const title = hasNames
      ? seats.map((seat) => getPlayerName(record, seat)).join(" – ")
      : translate("opened_record");
    const { resignedSeat } = record;
    const endingKey = record.ending === Ending.FORFEITED ? "forfeited_by" : "resigned_by";
    const ending =
      resignedSeat !== undefined && translate(endingKey, { name: getPlayerName(record, resignedSeat) });
    return { title, details: [scores, ending, ...labels] };
  }
  const hasResigned = getEarlyEnding(record)?.side === Side.ME;
  return {
    title: `${hasResigned ? translate("you_resigned") : scores} · ${getLevelTitle(result.level)}`,
    details: [
      hasResigned && `${scores} ${translate("score_at_that_point")}`,
      game.imported && translate("from_a_file"),
      ...labels,
    ],
  };
}

/** Returns the title and the details of the row of `table`. */
const describeTable = (table: SavedTable) => ({
  title: `${table.result?.scores.join(" : ")} · ${translate("real_table")}`,
  details: [isStopped(table) && translate("not_played_out"), table.assisted && translate("with_help")],
});

/** Shows a link to the review of `game`. Deleting it also deletes its puzzles. */
function GameRow({ game }: { game: ReviewableGame }) {
  const { title, details } = "record" in game ? describeGame(game) : describeTable(game);
  const collection = "record" in game ? pastGames : tables;
  const icon = "record" in game && !getRecord(game).twoPlayers ? "open" : "cards";
  return (
    <SavedRow
      link={buildHref("review", game.id)}
      time={game.time}
      badge={<OutcomeBadge outcome={isOwnGame(game) ? game.result?.outcome : undefined} icon={icon} />}
      title={title}
      detail={details.filter(Boolean).join(" · ")}
      onDelete={() => commitItems([collection.prepareRemove(game.id), ...prepareRemovePuzzles(game)])}
    />
  );
}

/** Shows the statistics and the list of finished games and tables. */
export function HistoryScreen() {
  const games = sortNewestFirst([...pastGames.value, ...tables.value.filter(({ result }) => result)]);
  const countedGames = listCountedGames();
  const [rowCount, setRowCount] = useState(INITIAL_ROW_COUNT);
  return (
    <Screen title={translate("history")}>
      <LevelSuggestion />
      {games.some(isOwnGame) && (
        <div class="columns">
          <ResultsTable games={countedGames} />
          <PointsLostChart games={countedGames} />
        </div>
      )}
      <div class="panel">
        <div class="sheet-title">
          <h2>{translate("games")}</h2>
          <FileButton label={translate("open_record")} onFile={openRecord} />
        </div>
        {games.length ? (
          <ul>
            {games.slice(0, rowCount).map((game) => (
              <GameRow key={game.id} game={game} />
            ))}
          </ul>
        ) : (
          <p class="muted">{translate("no_games")}</p>
        )}
        {games.length > rowCount && (
          <Button onClick={() => setRowCount(2 * rowCount)}>{translate("show_more")}</Button>
        )}
      </div>
    </Screen>
  );
}
