import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { App } from "./app";
import { language } from "./i18n";
import { enableInstallation } from "./install/installation";
import { watchForUpdates } from "./install/updates";
import { retryQueries, rpcError } from "./service/rpc-error";
import { consumeUrlToken } from "./storage/access-token";
import { openStorage } from "./storage/persistence";
import { settings } from "./storage/store";
import { ignoreDoubleTaps } from "./taps";

consumeUrlToken();
addEventListener("hashchange", () => {
  consumeUrlToken();
  retryQueries();
  scrollTo(0, 0);
});
// A scanned link opens in another tab, which stores the new token.
addEventListener("storage", () => rpcError.value?.kind === "unauthenticated" && retryQueries());
ignoreDoubleTaps();
enableInstallation();
watchForUpdates();

const darkSchemeQuery = matchMedia("(prefers-color-scheme: dark)");
const prefersDark = signal(darkSchemeQuery.matches);
darkSchemeQuery.onchange = ({ matches }) => {
  prefersDark.value = matches;
};
effect(() => {
  const { theme } = settings.value;
  document.documentElement.lang = language.value;
  const systemTheme = prefersDark.value ? "dark" : "light";
  document.documentElement.dataset.theme = theme === "system" ? systemTheme : theme;
  const { backgroundColor } = getComputedStyle(document.body);
  document.querySelector('meta[name="theme-color"]')?.setAttribute("content", backgroundColor);
});
openStorage().then(() => render(<App />, document.getElementById("app") as HTMLElement));
