import { Outcome } from "../api";
import { translate } from "../i18n";
import { startGame } from "../play/start";
import { gameInfo, getLevelTitle } from "../service/info";
import { settings, updateSettings } from "../storage/store";
import { Button } from "../ui/buttons";
import { listCountedGames } from "./past-game";

const RECENT_GAME_COUNT = 4;
const MIN_WIN_COUNT = 3;

/** Suggests the next level if the player won enough recent unassisted games at the level played last. */
export function LevelSuggestion() {
  const results = listCountedGames().flatMap((game) => ("record" in game && game.result) || []);
  const level = results[0]?.level ?? 0;
  const recentResults = results.filter((result) => result.level === level).slice(0, RECENT_GAME_COUNT);
  const winCount = recentResults.filter(({ outcome }) => outcome === Outcome.WIN).length;
  const nextLevel = gameInfo.value.levels.find((levelInfo) => levelInfo.level > level)?.level;
  if (winCount < MIN_WIN_COUNT || !nextLevel) return null;
  const startNextLevel = () => {
    updateSettings({ level: nextLevel });
    startGame(nextLevel, settings.value.starter);
  };
  return (
    <div class="panel lesson">
      <p>
        {translate("suggest_next_level", {
          wins: winCount,
          games: recentResults.length,
          level: getLevelTitle(level),
        })}
      </p>
      <Button variant="primary" onClick={startNextLevel}>
        {translate("try_level", { level: getLevelTitle(nextLevel) })}
      </Button>
    </div>
  );
}
