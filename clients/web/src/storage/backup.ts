import { translate } from "../i18n";
import {
  BACKUP_FORMAT_NAME,
  detectFileKind,
  downloadJson,
  formatFileTimestamp,
  parseJsonObject,
  readText,
} from "./files";
import { FORMAT_VERSION, type Item, mergeByKey, parseItem, type Settings } from "./format";
import { DELETED, getCurrentVersion, mergeItems } from "./merge";
import { commitItems } from "./persistence";
import { createEdit, findItem, listItems } from "./replica";
import { updateSettings } from "./store";
import { migrateBackup } from "./version-1";

const isDeleted = (item: Item | undefined) =>
  item !== undefined && getCurrentVersion(item).progress === DELETED;

/** Downloads all items as a JSON file. Deleted items are omitted, so an import never deletes a game. */
export function exportBackup(): void {
  const items = listItems().filter((item) => !isDeleted(item));
  const backup = { format: BACKUP_FORMAT_NAME, version: FORMAT_VERSION, items };
  downloadJson(`funjai-backup-${formatFileTimestamp(Date.now())}.json`, JSON.stringify(backup));
}

/** Returns the items in the backup `text`, migrated to the current format. Throws if it is not a backup. */
function parseBackup(text: string): Item[] {
  const backup = parseJsonObject(text);
  const kind = detectFileKind(backup);
  if (kind === "game" || kind === "table") throw new Error(translate("record_not_backup"));
  if (kind === "backup" && typeof backup.version === "number") {
    if (backup.version > FORMAT_VERSION) throw new Error(translate("newer_backup"));
    if (backup.version === 1) return migrateBackup(backup);
    if (Array.isArray(backup.items)) return backup.items.map((item) => parseItem(item, "backup"));
  }
  throw new Error(translate("not_a_backup"));
}

/** Returns `item` merged with this browser's copy. If that copy was deleted, an edit restores it. */
function mergeOrRestore(item: Item): Item {
  const merged = mergeItems(findItem(item), item);
  const { progress, data } = getCurrentVersion(item);
  return isDeleted(merged) && data !== null ? createEdit(item.kind, item.id, progress, data) : merged;
}

export interface ImportResult {
  /** The number of games, tables, puzzles and solved exercises that were added or updated. */
  changedCount: number;
  damagedCount: number;
}

/** Merges the backup in `file` into the stored items, and replaces the settings with the backup's. */
export async function importBackup(file: File): Promise<ImportResult> {
  const importedItems = mergeByKey(parseBackup(await readText(file))).filter((item) => !isDeleted(item));
  const items = importedItems.filter(({ kind }) => kind !== "settings").map(mergeOrRestore);

  const serializeData = (item?: Item) => JSON.stringify(item && getCurrentVersion(item).data);
  const changedCount = items.filter(
    (item) =>
      item.kind !== "unreadable" &&
      getCurrentVersion(item).data &&
      serializeData(item) !== serializeData(findItem(item)),
  ).length;
  if (!(await commitItems(items))) throw new Error(translate("import_not_stored"));

  const importedSettings = importedItems.find(({ kind }) => kind === "settings");
  if (importedSettings) updateSettings(getCurrentVersion(importedSettings).data as Settings);
  return { changedCount, damagedCount: items.filter(({ kind }) => kind === "unreadable").length };
}
