// Keeps the items equal to the profile that `funjai web` stores. The server never merges: it accepts a
// write only if the writer had seen the row that it replaces. server/profiles/app.py has the protocol.
import { signal } from "@preact/signals";
import { setAuthorizationHeader } from "./access-token";
import { getItemKey, type Item, parseItem, quarantineText } from "./format";
import { getCurrentVersion } from "./merge";
import { listItems } from "./replica";

const TIMEOUT_MS = 60_000;
const MAX_BATCH_CHARACTERS = 500_000;
const MAX_ITEM_CHARACTERS = 2_000_000; // Keeps a request under the server's limit of 8 MiB.
const NO_PROFILE_STATUS = 204; // Sent by `funjai serve`.
const STORAGE_ERROR_STATUS = 507;

interface Write {
  key: string;
  text: string;
}

interface Row extends Write {
  sequence: number;
}

interface SyncResponse {
  session: string;
  rows: Row[];
  hasMore: boolean;
}

/** "unreachable" is a network failure or a missing token, which the game's own calls report. */
export type SyncStatus = "synced" | "no-profile" | "unreachable" | "failed";

/** Whether the server is known to keep a profile for this browser. */
export const hasProfile = signal(false);

// `cursor` and `remoteTexts` are valid only while the server responds with this session.
let session = "";
let cursor = 0;
const remoteTexts = new Map<string, string>();
const syncedItems = new WeakSet<Item>(); // Avoids serializing every item at every move.

/** Returns the item in a profile row, or a quarantined copy of its text if it is invalid. */
function parseRow({ key, text }: Row): Item {
  try {
    return parseItem(JSON.parse(text), key);
  } catch {
    return quarantineText(key, text);
  }
}

/** Returns the next batch of items that differ from their rows. */
function collectWrites(): Write[] {
  const writes: Write[] = [];
  let characterCount = 0;
  // Tombstones go last, so that a finished game reaches the server no later than its removal does.
  const isTombstone = (item: Item) => Number(getCurrentVersion(item).data === null);
  const candidates = listItems().filter((item) => !syncedItems.has(item));
  for (const item of candidates.sort((a, b) => isTombstone(a) - isTombstone(b))) {
    const [key, text] = [getItemKey(item), JSON.stringify(item)];
    if (text === remoteTexts.get(key)) syncedItems.add(item);
    else if (text.length <= MAX_ITEM_CHARACTERS) {
      writes.push({ key, text });
      characterCount += text.length;
      if (characterCount >= MAX_BATCH_CHARACTERS) break;
    }
  }
  return writes;
}

/** Returns those of `rows` that differ from the item in memory. Validating the others would slow each load. */
function selectChangedRows(rows: Row[]): Row[] {
  const changedRows = new Map(rows.map((row) => [row.key, row]));
  for (const item of listItems()) {
    const row = changedRows.get(getItemKey(item));
    if (!row) continue;
    syncedItems.delete(item);
    if (row.text === JSON.stringify(item)) changedRows.delete(row.key);
  }
  return [...changedRows.values()];
}

/** Switches to `newSession`, and marks every item as not synced. */
function resetSession(newSession: string): void {
  [session, cursor] = [newSession, 0];
  remoteTexts.clear();
  for (const item of listItems()) syncedItems.delete(item);
}

/** Pulls and pushes until both sides are equal. `onPulled` must merge its items into memory. */
export async function syncProfile(onPulled: (items: Item[]) => void): Promise<SyncStatus> {
  let writes = session ? collectWrites() : [];
  let resetCount = 0;
  for (;;) {
    const headers = new Headers({ "content-type": "application/json" });
    setAuthorizationHeader(headers);
    const body = JSON.stringify({ session, cursor, writes });
    let syncResponse: SyncResponse;
    try {
      const response = await fetch("profile", {
        method: "POST",
        headers,
        body,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (response.status === NO_PROFILE_STATUS) return "no-profile";
      if (!response.ok) return response.status === STORAGE_ERROR_STATUS ? "failed" : "unreachable";
      syncResponse = await response.json();
    } catch {
      return "unreachable";
    }
    if (syncResponse.session !== session) {
      // A second reset is another tab's cookie replacing this one's. More mean that cookies are blocked.
      if (++resetCount > 2) return "failed";
      resetSession(syncResponse.session);
    }
    hasProfile.value = true;
    for (const row of syncResponse.rows) {
      remoteTexts.set(row.key, row.text);
      cursor = row.sequence;
    }
    onPulled(selectChangedRows(syncResponse.rows).map(parseRow));
    writes = syncResponse.hasMore ? [] : collectWrites();
    if (!syncResponse.hasMore && !writes.length) return "synced";
  }
}
