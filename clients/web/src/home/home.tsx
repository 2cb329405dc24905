import { AnalysisEntry } from "../analysis/entry";
import { Card, Side } from "../api";
import { CardFace } from "../board/card";
import { translate } from "../i18n";
import { LevelSuggestion } from "../learn/level-suggestion";
import { listDuePuzzles } from "../learn/puzzles";
import { startGame, startGuidedGame } from "../play/start";
import { buildHref, navigate } from "../route";
import { gameInfo, getLevelInfo, getLevelTitle } from "../service/info";
import { games, pastGames, settings, sortNewestFirst, tables, updateSettings } from "../storage/store";
import { listUnfinishedTables, startTable } from "../table/entries";
import { listTwoPlayerRows, TwoPlayersEntry } from "../two-players/entry";
import { Button } from "../ui/buttons";
import { RadioGroup } from "../ui/fields";
import { Art, Scenery } from "../ui/icon";
import { MenuCard } from "../ui/menu-card";
import { SavedRow } from "../ui/saved-row";
import { Screen } from "../ui/screen";

const HERO_CARDS = [Card.CHANTERELLE, Card.NIGHT_PORCINI, Card.MOREL, Card.FLY_AGARIC, Card.LAWYERS_WIG];

/** Lists the unfinished games and tables, newest first. */
function UnfinishedGameList() {
  const rows = [
    ...games.value.map(({ id, time, level, lessonsDone, isReplay }) => ({
      time,
      link: buildHref("game", id),
      badge: <Art name="porcini" />,
      title: lessonsDone
        ? translate("guided_game")
        : translate("against_level", { level: getLevelTitle(level) }),
      detail: isReplay ? translate("replay") : undefined,
      onDelete: () => games.remove(id),
    })),
    ...listUnfinishedTables().map(({ id, time, entries }) => ({
      time,
      link: buildHref("table", id),
      badge: <Art name="basket" />,
      title: translate("real_table"),
      detail: translate("move_count", { count: entries.length }),
      onDelete: () => tables.remove(id),
    })),
    ...listTwoPlayerRows(),
  ];
  if (!rows.length) return null;
  return (
    <div class="panel">
      <h2>{translate("resume")}</h2>
      <ul>
        {sortNewestFirst(rows).map((row) => (
          <SavedRow key={row.link} {...row} />
        ))}
      </ul>
    </div>
  );
}

/** Shows the level and starter settings, and the button that starts a game. */
function NewGameForm() {
  const { level, starter } = settings.value;
  return (
    <div class="panel">
      <h2>{translate("new_game")}</h2>
      <RadioGroup
        label={translate("level")}
        value={level}
        options={gameInfo.value.levels.map((levelInfo) => [levelInfo.level, getLevelTitle(levelInfo.level)])}
        onChange={(value) => updateSettings({ level: value })}
      />
      <p class="muted sentence">{getLevelInfo(level)?.description}</p>
      <RadioGroup
        label={translate("who_starts")}
        value={starter}
        options={[
          [Side.UNSPECIFIED, translate("random_starter")],
          [Side.ME, translate("you")],
          [Side.OPPONENT, translate("bot")],
        ]}
        onChange={(value) => updateSettings({ starter: value })}
      />
      <Button variant="primary" icon="play" onClick={() => startGame(level, starter)}>
        {translate("play")}
      </Button>
    </div>
  );
}

/** Shows the start page. */
export function HomeScreen() {
  const isNewUser = !pastGames.value.length && !games.value.length;
  const guidedGameCard = (
    <MenuCard
      art="honey_fungus"
      title={translate("learn_to_play")}
      text={translate("learn_to_play_text")}
      onClick={startGuidedGame}
    />
  );
  return (
    <Screen>
      <div class="hero">
        <Scenery />
        <div class="fan">
          {HERO_CARDS.map((card) => (
            <CardFace key={card} card={card} />
          ))}
        </div>
        <p>{translate("tagline")}</p>
      </div>
      <div class="columns">
        <div class="column">
          {isNewUser && guidedGameCard}
          <UnfinishedGameList />
          <LevelSuggestion />
          <NewGameForm />
        </div>
        <div class="column">
          <MenuCard
            art="basket"
            title={translate("real_table")}
            text={translate("real_table_text")}
            onClick={startTable}
          />
          <TwoPlayersEntry />
          <AnalysisEntry />
          <MenuCard
            art="moon"
            title={translate("course")}
            text={translate("course_text")}
            onClick={() => navigate("course")}
          />
          <MenuCard
            art="morel"
            title={translate("puzzles")}
            text={translate("puzzles_text", { count: listDuePuzzles().length })}
            onClick={() => navigate("puzzles")}
          />
          <MenuCard
            art="pan"
            title={translate("insights")}
            text={translate("insights_text")}
            onClick={() => navigate("insights")}
          />
          <MenuCard
            art="cider"
            title={translate("history")}
            text={translate("history_text")}
            onClick={() => navigate("history")}
          />
          <MenuCard
            art="fly_agaric"
            title={translate("reference")}
            text={translate("reference_text")}
            onClick={() => navigate("rules")}
          />
          {!isNewUser && guidedGameCard}
        </div>
      </div>
    </Screen>
  );
}
