// The server's bearer token. It is a secret, so backups and profiles exclude it.
import { signal } from "@preact/signals";

const STORAGE_KEY = "funjai.access";
const LINK_PARAMETER = "token";
const START_PARAMETER = "initial-token";

/** Returns the token in localStorage, or "" if it is missing or unreadable. */
function readToken(): string {
  try {
    const { data } = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "");
    return typeof data === "string" ? data : "";
  } catch {
    return "";
  }
}

export const accessToken = signal(readToken());

addEventListener("storage", ({ key }) => {
  if (key === STORAGE_KEY) accessToken.value = readToken();
});

/** Uses `token` for all later requests, and stores it in localStorage if possible. */
export function setAccessToken(token: string): void {
  accessToken.value = token;
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: 1, data: token }));
  } catch {
    // The token then lasts until the page is closed, and is asked for again.
  }
}

/** Adds the bearer token to `headers`, if there is one. */
export function setAuthorizationHeader(headers: Headers): void {
  if (accessToken.value) headers.set("authorization", `Bearer ${accessToken.value}`);
}

/** Returns whether the current token would survive a reload. */
export const isAccessTokenStored = () => readToken() === accessToken.value;

/** Returns whether `text` is printable ASCII without spaces, as a header value requires. */
const isValidAccessToken = (text: string) => /^[!-~]+$/.test(text);

/** Returns the parameters in the fragment of `url`. */
const parseFragment = (url: string) => new URLSearchParams(url.match(/#(.*)/)?.[1]);

/** Returns the token in `text`, which is a `#token=...` link or the token itself, or "" if it is invalid. */
export function parseAccessToken(text: string): string {
  const token = parseFragment(text).get(LINK_PARAMETER) ?? text;
  return isValidAccessToken(token) ? token : "";
}

/** Returns the URL fragment that gives `token` to an installed app at its first launch. */
export const buildStartFragment = (token: string) => `#${new URLSearchParams({ [START_PARAMETER]: token })}`;

/** Stores the access token in the URL fragment, if there is one, and removes it from the URL. */
export function consumeUrlToken(): void {
  const parameters = parseFragment(location.hash);
  if (!parameters.has(LINK_PARAMETER) && !parameters.has(START_PARAMETER)) return;
  // The start URL is fixed at installation, so its token must not replace one that was entered later.
  const token = parameters.get(LINK_PARAMETER) ?? (accessToken.value || parameters.get(START_PARAMETER));
  if (token && isValidAccessToken(token)) setAccessToken(token);
  location.replace("#/");
}
