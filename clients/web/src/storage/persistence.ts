// Synchronizes the items in memory with IndexedDB, the other tabs and the server's profile.
import { signal } from "@preact/signals";
import { accessToken } from "./access-token";
import { readItems, writeItems } from "./database";
import type { Item } from "./format";
import { type SyncStatus, syncProfile } from "./profile-sync";
import { mergeIntoMemory } from "./replica";
import { isVersion1Key, migrateStorageValue } from "./version-1";

/** The storage problem that the banner shows. */
export const storageError = signal<"unwritable" | "unreadable" | "unsynced" | undefined>(undefined);

/** False until the first sync has ended, since a browser's whole history may come from the profile. */
export const isProfileLoaded = signal(false);

const tabChannel = new BroadcastChannel("funjai");
const failedTransactions: Item[][] = [];
let pendingWriteCount = 0;
let hasRequestedPersistence = false;
let lastSyncStatus: SyncStatus | undefined;
let runningSync: Promise<unknown> = Promise.resolve();
let queuedSync: Promise<SyncStatus> | undefined;

/** Returns whether any item in memory is not yet in IndexedDB. */
export const hasUnwrittenItems = () => pendingWriteCount > 0 || failedTransactions.length > 0;

/** Returns whether `items` were written. If not, they are tried again after the next success. */
async function writeTransaction(items: Item[]): Promise<boolean> {
  pendingWriteCount++;
  try {
    await writeItems(items);
  } catch {
    failedTransactions.push(items);
    return false;
  } finally {
    pendingWriteCount--;
  }
  for (const failed of failedTransactions.splice(0)) writeTransaction(failed);
  return true;
}

/** Merges `items` into this tab and the others, and returns the merged items that changed. */
function publishItems(items: Item[]): Item[] {
  const changedItems = mergeIntoMemory(items);
  if (changedItems.length) tabChannel.postMessage(changedItems);
  return changedItems;
}

/** Sets `storageError` if any of `newItems` is quarantined. */
function reportDamage(newItems: Item[]): void {
  if (newItems.some(({ kind }) => kind === "unreadable")) storageError.value = "unreadable";
}

/** Asks the browser not to evict the database. Firefox prompts, so this waits for a game to be stored. */
function requestPersistentStorage(items: Item[]): void {
  if (hasRequestedPersistence || items.every(({ kind }) => kind === "settings")) return;
  hasRequestedPersistence = true;
  navigator.storage?.persist().catch(() => {}); // Unavailable over plain HTTP.
}

/** Runs one profile sync, and stores and publishes the items that it pulls. */
async function runSync(): Promise<SyncStatus> {
  queuedSync = undefined;
  const status = await syncProfile((items) => {
    const changedItems = publishItems(items);
    reportDamage(changedItems);
    if (changedItems.length) writeTransaction(changedItems);
  });
  if (status === "failed" && lastSyncStatus !== status) storageError.value ??= "unsynced";
  lastSyncStatus = status;
  isProfileLoaded.value = true;
  return status;
}

/** Resolves with the status of a sync that starts after this call. Concurrent requests share one. */
function requestSync(): Promise<SyncStatus> {
  if (lastSyncStatus === "no-profile") return Promise.resolve(lastSyncStatus);
  queuedSync ??= runningSync.then(runSync, runSync);
  runningSync = queuedSync;
  return queuedSync;
}

/**
 * Applies `items` at once, and stores them in one transaction. Resolves with whether the browser or the
 * profile now holds them. Otherwise they last until the page is closed, and a banner says so.
 */
export async function commitItems(items: Item[]): Promise<boolean> {
  publishItems(items);
  requestPersistentStorage(items);
  const [isWritten, syncStatus] = [writeTransaction(items), requestSync()];
  if ((await isWritten) || (await syncStatus) === "synced") return true;
  storageError.value = "unwritable";
  return false;
}

/** Merges the items in IndexedDB into memory. */
async function loadDatabase(): Promise<void> {
  const stored = await readItems().catch(() => undefined); // The first write reports an unusable database.
  if (!stored) return;
  mergeIntoMemory(stored.items);
  reportDamage(stored.unstoredItems);
  if (stored.unstoredItems.length) await writeTransaction(stored.unstoredItems);
}

/** Moves version 1 data to the database. Its keys are removed only once the copy is stored. */
async function migrateLocalStorage(): Promise<void> {
  let entries: [string, string][];
  try {
    entries = Object.entries(localStorage).filter(([key]) => isVersion1Key(key));
  } catch {
    return; // Site data is blocked.
  }
  const items = entries.flatMap(([key, text]) => migrateStorageValue(key, text));
  reportDamage(mergeIntoMemory(items));
  if (entries.length && (await writeTransaction(items)))
    for (const [key, text] of entries) if (localStorage.getItem(key) === text) localStorage.removeItem(key);
}

/** Loads the stored items, and starts synchronizing them with the other tabs and the profile. */
export async function openStorage(): Promise<void> {
  tabChannel.onmessage = ({ data }) => mergeIntoMemory(data);
  await loadDatabase();
  await migrateLocalStorage();

  accessToken.subscribe(() => void requestSync());
  for (const eventName of ["online", "focus", "hashchange"]) addEventListener(eventName, requestSync);
  document.addEventListener("visibilitychange", requestSync);
  // A page in the back/forward cache receives no messages.
  addEventListener("pageshow", ({ persisted }) => persisted && loadDatabase());
}
