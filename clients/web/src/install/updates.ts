// Reloads the page after a server upgrade, at a time when the reload discards nothing.
import { route } from "../route";
import { hasRunningActions, rpcError } from "../service/rpc-error";
import { isAccessTokenStored } from "../storage/access-token";
import { hasUnwrittenItems } from "../storage/persistence";
import { isManifestStale } from "./installation";

const POLL_INTERVAL_MS = 60_000;
const VERSION_PATTERN = /^[0-9a-f]{16}$/;

/** The name of the directory from which this script was loaded. */
const loadedVersion = new URL(import.meta.url).pathname.split("/").at(-2);

/** Whether the current screen may hold state that is only in memory, such as a selection or a hint. */
let hasScreenState = false;

/** Returns the version of the server's page, or undefined if the server does not respond with one. */
async function fetchVersion(): Promise<string | undefined> {
  try {
    const text = await (await fetch("version.txt", { cache: "no-store" })).text();
    return VERSION_PATTERN.test(text) ? text : undefined; // A proxy may respond with its own error page.
  } catch {
    return undefined;
  }
}

function isReloadSafe(): boolean {
  if (hasUnwrittenItems() || hasRunningActions() || !isAccessTokenStored()) return false;
  if (document.querySelector("dialog[open]")) return false;
  return !hasScreenState || route.value[0] === "";
}

/** Reloads the page if it is outdated, the server is reachable and `isReloadSafe`. */
async function reloadIfOutdated(): Promise<void> {
  if (document.hidden) return;
  const serverVersion = await fetchVersion();
  if (!serverVersion) return;
  if ((serverVersion !== loadedVersion || isManifestStale()) && isReloadSafe()) location.reload();
}

/** Checks the version periodically, on navigation, on return to the page, and when an RPC error is cleared. */
export function watchForUpdates(): void {
  const markScreenState = () => {
    hasScreenState = true;
  };
  for (const eventName of ["pointerdown", "keydown", "click"])
    addEventListener(eventName, markScreenState, true);
  addEventListener("hashchange", () => {
    hasScreenState = false;
    reloadIfOutdated();
  });
  document.addEventListener("visibilitychange", () => {
    // A game is stored after each move. Other screens keep drafts and positions in memory.
    if (route.value[0] === "game") hasScreenState = false;
    reloadIfOutdated();
  });
  let hadError = false;
  rpcError.subscribe((error) => {
    if (hadError && !error) reloadIfOutdated();
    hadError = error !== undefined;
  });
  setInterval(reloadIfOutdated, POLL_INTERVAL_MS);
}
