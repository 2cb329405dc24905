// Export and import of record files, in the same formats as the terminal client's.
import { create, type DescMessage, fromJsonString, toJsonString } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import {
  GameRecordSchema,
  ReplayTableRequest_EntrySchema,
  type TableRecord,
  TableRecordSchema,
  type View,
  ViewSchema,
} from "../api";
import { translate } from "../i18n";
import { generateId } from "../random";
import { navigate } from "../route";
import { getErrorReason, service } from "../service/client";
import { runWithRetry } from "../service/rpc-error";
import {
  detectFileKind,
  downloadJson,
  formatFileTimestamp,
  parseJsonObject,
  readText,
} from "../storage/files";
import { encodeMessage, getResult, type ReviewableGame, type SavedTable } from "../storage/format";
import { computeDigest } from "../storage/ids";
import { pastGames, tables } from "../storage/store";
import { applyReplay, fetchTableLog, replayTable, storeTable } from "../table/entries";
import { getRecord } from "./past-game";

const TABLE_RECORD_VERSION = 1;

async function fetchTableRecord(table: SavedTable): Promise<TableRecord> {
  const { view, first, entries } = await fetchTableLog(table);
  return create(TableRecordSchema, {
    version: TABLE_RECORD_VERSION,
    view: view && { ...view, counts: undefined, turnsLeft: undefined },
    first,
    entries,
    assisted: table.assisted,
  });
}

/** Downloads the record of `game` as a JSON file that is named after its time. */
export const saveRecord = (game: ReviewableGame) =>
  runWithRetry(async () => {
    const text =
      "record" in game
        ? toJsonString(GameRecordSchema, getRecord(game))
        : toJsonString(TableRecordSchema, await fetchTableRecord(game));
    downloadJson(
      `funjai-${"record" in game ? "" : "table-"}${formatFileTimestamp(game.time)}.json`,
      `${text}\n`,
    );
  });

/** Returns the message of `schema` in `text`, from the file `name`. Throws a localized error otherwise. */
function parseMessage<D extends DescMessage>(schema: D, text: string, name: string) {
  try {
    return fromJsonString(schema, text);
  } catch {
    throw new Error(translate("damaged_record", { name }));
  }
}

/** Adds the game record `text`, from the file `name`, to the history unless it is there. Returns its id. */
async function importGame(text: string, name: string): Promise<string> {
  const message = parseMessage(GameRecordSchema, text, name);
  // The replay validates the record, so an invalid one is never stored.
  const { positions } = await service.replayGame({ source: { case: "record", value: message } });
  const record = encodeMessage(GameRecordSchema, message);
  const id = pastGames.value.find((game) => game.record === record)?.id ?? computeDigest(record);
  const finalView = positions.at(-1)?.view;
  const level = message.playerSeat === undefined ? 0 : message.level;
  const result = finalView?.outcome ? { level, ...getResult(finalView) } : undefined;
  const storedGame = pastGames.find(id);
  // Earlier releases stored no result for a file.
  if (!storedGame || (result && !storedGame.result))
    await pastGames.put({ id, time: storedGame?.time ?? Date.now(), record, result, imported: true });
  return id;
}

/** Adds the table record `text`, from the file `name`, to the history unless it is there. Returns its id. */
async function importTable(text: string, name: string): Promise<string> {
  if (Number(parseJsonObject(text).version) > TABLE_RECORD_VERSION)
    throw new Error(translate("newer_record", { name }));
  const { version, view, first, entries, assisted } = parseMessage(TableRecordSchema, text, name);
  if (!view || version !== TABLE_RECORD_VERSION) throw new Error(translate("damaged_record", { name }));
  const draft = {
    setUp: { view: encodeMessage(ViewSchema, view) },
    first,
    entries: entries.map((entry) => encodeMessage(ReplayTableRequest_EntrySchema, entry)),
  };
  const positions = await replayTable(draft);
  // An unfinished table enters the history as a stopped one.
  const state = { ...applyReplay(draft, positions), result: getResult(positions.at(-1)?.view as View) };
  // The table that was saved here has its set-up in another form, so only the logs are compared.
  const hasSameLog = (table: SavedTable) =>
    state.entries.length > 0 &&
    table.result &&
    table.first === first &&
    table.entries.join() === state.entries.join();
  const storedTable = tables.value.find(hasSameLog);
  if (storedTable) return storedTable.id;
  const id = generateId();
  await storeTable({ ...state, id, time: Date.now(), started: true, assisted: assisted || undefined }, state);
  return id;
}

/** Adds the record in `file` to the history, and opens its review. Throws a localized error if it cannot. */
export async function openRecord(file: File): Promise<void> {
  const [text, { name }] = [await readText(file), file];
  const kind = detectFileKind(parseJsonObject(text));
  if (kind === "backup") throw new Error(translate("backup_not_record", { name }));
  if (kind === "analysis") throw new Error(translate("analysis_not_record", { name }));
  if (!kind) throw new Error(translate("not_a_record", { name }));
  try {
    navigate("review", await (kind === "game" ? importGame : importTable)(text, name));
  } catch (error) {
    if (!(error instanceof ConnectError) || error.code !== Code.InvalidArgument) throw error;
    const isNewer = getErrorReason(error) === "UNKNOWN_VERSION" && Number(parseJsonObject(text).version) > 0;
    throw new Error(translate(isNewer ? "newer_record" : "damaged_record", { name }));
  }
}
