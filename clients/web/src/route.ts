// The route is the URL fragment, so it works with any static server or proxy prefix.
import { signal } from "@preact/signals";

const parseRoute = () => location.hash.replace(/^#\/?/, "").split("/");

/** The segments of the current route. */
export const route = signal(parseRoute());
/** The fragment as last read or rewritten. It differs from `location.hash` until a `hashchange` arrives. */
let knownHash = location.hash;
addEventListener("hashchange", () => {
  knownHash = location.hash;
  route.value = parseRoute();
});

/** Returns the URL fragment of the route with the segments `path`. */
export const buildHref = (...path: (string | number)[]) => `#/${path.join("/")}`;

/** Opens the route `path`, and adds a browser history entry. */
export function navigate(...path: string[]): void {
  location.hash = buildHref(...path);
}

/** Puts the route `path` in the current browser history entry, without opening it. */
export function rewriteAddress(...path: (string | number)[]): void {
  if (location.hash !== knownHash) return; // A navigation is pending, which this would cancel.
  history.replaceState(null, "", buildHref(...path));
  knownHash = location.hash;
}

/** Opens the route `path`, and replaces the current browser history entry. */
export function redirect(...path: string[]): void {
  location.replace(buildHref(...path));
}
