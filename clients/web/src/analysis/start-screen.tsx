import { useState } from "preact/hooks";
import { type AnalysisRecord, Side, type View } from "../api";
import { formatDateTime, translate } from "../i18n";
import { useTurnTask } from "../play/use-turn-task";
import { buildHref, navigate } from "../route";
import { service } from "../service/client";
import { useAbortSignal } from "../service/hooks";
import { getLevelTitle } from "../service/info";
import { readText } from "../storage/files";
import type { SavedGame } from "../storage/format";
import { games, sortNewestFirst } from "../storage/store";
import { Button, FileButton } from "../ui/buttons";
import { Art } from "../ui/icon";
import { SavedRow } from "../ui/saved-row";
import { Screen } from "../ui/screen";
import { importAnalysis } from "./import";
import { getSeatNames } from "./names";
import { createAnalysisRecord } from "./open";
import { parseAnalysis } from "./parse";
import { analyses, readAnalysis } from "./store";

/** Lists the stored analyses, newest first. */
function AnalysisList() {
  const rows = sortNewestFirst(analyses.value).flatMap((item) => {
    const analysis = readAnalysis(item);
    if (!analysis) return [];
    const { start, lines } = analysis;
    return (
      <SavedRow
        key={item.id}
        link={buildHref("analysis", item.id)}
        time={item.time}
        badge={<Art name={start.view ? "back" : "birch_bolete"} />}
        title={start.view ? translate("analysis.sampled_position") : getSeatNames(start).join(" – ")}
        detail={translate("move_count", { count: lines.length })}
        onDelete={() => analyses.remove(item.id)}
      />
    );
  });
  if (!rows.length) return null;
  return (
    <div class="panel">
      <h2>{translate("analysis.stored")}</h2>
      <ul>{rows}</ul>
    </div>
  );
}

/** Returns an analysis of the opening of a random deal. */
async function fetchNewDeal(signal: AbortSignal): Promise<AnalysisRecord> {
  const { view } = await service.newGame({ twoPlayers: true }, { signal });
  return createAnalysisRecord({ view: view as View, next: Side.ME });
}

/** Returns an analysis of the player's view of the unfinished `game`, which becomes assisted. */
async function fetchGamePosition(game: SavedGame, signal: AbortSignal): Promise<AnalysisRecord> {
  const { view } = await service.getGame({ game: game.tokens.at(-1) }, { signal });
  await games.update(game.id, () => ({ helped: true }));
  return createAnalysisRecord({ view: view as View, next: Side.ME });
}

/** Shows the ways to start an analysis, and the stored ones. */
export function StartScreen() {
  const [text, setText] = useState("");
  const { pendingTask, runTask } = useTurnTask("");
  const abortSignal = useAbortSignal([]);
  const isBusy = pendingTask !== undefined;
  const openRecord = (fetchRecord: () => Promise<AnalysisRecord>) =>
    runTask(async () => {
      const id = await importAnalysis(await fetchRecord(), abortSignal);
      if (!abortSignal.aborted) navigate("analysis", id);
    });
  return (
    <Screen title={translate("analysis_board")}>
      <div class="columns" aria-busy={isBusy}>
        <div class="column">
          <div class="panel">
            <h2>{translate("analysis.new")}</h2>
            <p class="muted">{translate("analysis.intro")}</p>
            <Button
              variant="primary"
              icon="cards"
              disabled={isBusy}
              onClick={() => openRecord(() => fetchNewDeal(abortSignal))}
            >
              {translate("analysis.new_deal")}
            </Button>
            <label class="paste-field">
              {translate("analysis.paste")}
              <textarea
                rows={3}
                value={text}
                spellcheck={false}
                autocapitalize="off"
                onInput={(event) => setText(event.currentTarget.value)}
              />
            </label>
            <div class="row">
              <Button
                disabled={isBusy || !text.trim()}
                onClick={() => openRecord(() => parseAnalysis(text, abortSignal))}
              >
                {translate("analysis.open_pasted")}
              </Button>
              <FileButton
                label={translate("analysis.open_file")}
                onFile={async (file) =>
                  openRecord(async () => parseAnalysis(await readText(file), abortSignal))
                }
              />
            </div>
            <p class="muted" role="status" hidden={!isBusy}>
              {isBusy && translate("loading")}
            </p>
          </div>
          {games.value.length > 0 && (
            <div class="panel">
              <h2>{translate("analysis.unfinished_games")}</h2>
              <p class="muted">{translate("analysis.unfinished_games_text")}</p>
              {sortNewestFirst(games.value).map((game) => (
                <Button
                  key={game.id}
                  disabled={isBusy}
                  onClick={() => openRecord(() => fetchGamePosition(game, abortSignal))}
                >
                  {translate("against_level", { level: getLevelTitle(game.level) })} ·{" "}
                  {formatDateTime(game.time)}
                </Button>
              ))}
            </div>
          )}
        </div>
        <AnalysisList />
      </div>
    </Screen>
  );
}
