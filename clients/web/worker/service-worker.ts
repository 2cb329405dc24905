// Keeps one complete version of the page, so that it opens and reports the error if the server is down.
// It handles no RPC and stores no user data.
declare const self: ServiceWorkerGlobalScope;
/** The names of all scripts and style sheets, those of on-demand screens included. build.mjs defines it. */
declare const ASSET_NAMES: string[];

// server/page.py substitutes the version, so each upgrade changes this script and the browser reinstalls it.
const VERSION = "__PAGE_VERSION__";
const NAVIGATION_TIMEOUT_MS = 5_000;

const { scope } = self.registration;
// The URL of the version's directory is also its cache name. Other scopes of the origin have their own caches.
const versionUrl = `${scope}${VERSION}/`;
const documentUrl = `${versionUrl}index.html`;
const assetUrls = ASSET_NAMES.map((name) => versionUrl + name);

/** Caches all files of `VERSION` or, if a request fails, none of them. */
async function cacheFiles(): Promise<void> {
  const cache = await caches.open(versionUrl);
  await cache.addAll([documentUrl, ...assetUrls]);
  await self.skipWaiting();
}

/** Deletes this scope's caches of other versions. */
async function deleteOldCaches(): Promise<void> {
  const isOldCache = (name: string) => name !== versionUrl && new URL("..", name).href === scope;
  const names = (await caches.keys()).filter((name) => name.startsWith(scope) && isOldCache(name));
  await Promise.all(names.map((name) => caches.delete(name)));
}

/** Returns the cached response for `url`, or undefined if it is missing or the cache is unreadable. */
const readCache = (url: string) => caches.match(url, { cacheName: versionUrl }).catch(() => undefined);

/** Returns the server's document, or the cached one after a network error, a timeout or a 5xx status. */
async function fetchDocument(request: Request): Promise<Response> {
  const pendingResponse = fetch(request);
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, NAVIGATION_TIMEOUT_MS));
  const response = await Promise.race([pendingResponse.catch(() => undefined), timeout]);
  if (response && response.status < 500) return response;
  return (await readCache(documentUrl)) ?? pendingResponse;
}

self.addEventListener("install", (event) => event.waitUntil(cacheFiles()));
self.addEventListener("activate", (event) => event.waitUntil(deleteOldCaches()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && new URL(request.url).pathname === new URL(scope).pathname)
    event.respondWith(fetchDocument(request));
  else if (assetUrls.includes(request.url))
    event.respondWith(readCache(request.url).then((response) => response ?? fetch(request)));
});
