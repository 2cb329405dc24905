// The page's texts, from `locales/*/page*.ftl`. Texts that state a fact of the game come from the service.
import sources from "funjai:catalogues";
import { FluentBundle, FluentResource, type FluentVariable } from "@fluent/bundle";
import { negotiateLanguages } from "@fluent/langneg";
import { computed } from "@preact/signals";
import { Outcome } from "../api";
import type { MessageArguments } from "../gen/messages";
import { settings } from "../storage/store";

const DEFAULT_LANGUAGE = "en";

export const languages = Object.keys(sources);

/** The stored language if the server has it, or else the best match for the browser's languages. */
export const language = computed(() => {
  const storedLanguage = settings.value.language;
  const requestedLanguages = storedLanguage ? [storedLanguage, ...navigator.languages] : navigator.languages;
  const [match] = negotiateLanguages(requestedLanguages, languages, {
    strategy: "lookup",
    defaultLocale: DEFAULT_LANGUAGE,
  });
  return match ?? DEFAULT_LANGUAGE;
});

/** The loaded catalogues. Each has its text by language tag. */
const catalogues = new Set([sources]);
const bundles = new Map<string, FluentBundle>();

/** Adds the messages of `catalogue`, which has the text of an on-demand screen by language tag. */
export function addCatalogue(catalogue: typeof sources): void {
  catalogues.add(catalogue);
  bundles.clear();
}

/** Returns the Fluent bundle of the language `tag`, and parses it on first use. */
function getBundle(tag: string): FluentBundle {
  let bundle = bundles.get(tag);
  if (!bundle) {
    bundle = new FluentBundle(tag, { useIsolating: false });
    for (const catalogue of catalogues) bundle.addResource(new FluentResource(catalogue[tag] ?? ""));
    bundles.set(tag, bundle);
  }
  return bundle;
}

/** Returns the message `key` in the language `tag`, or undefined if it is missing or has an error. */
function formatMessage(tag: string, key: string, parameters?: Record<string, FluentVariable>) {
  const bundle = getBundle(tag);
  const pattern = bundle.getMessage(key.replaceAll(".", "-"))?.value;
  if (!pattern) return undefined;
  const errors: Error[] = [];
  const text = bundle.formatPattern(pattern, parameters, errors);
  return errors.length ? undefined : text;
}

/** Returns the message `key` in the current language, or in English if its translation fails. */
export function translate<Key extends keyof MessageArguments>(
  key: Key,
  ...[parameters]: MessageArguments[Key]
): string {
  return (
    formatMessage(language.value, key, parameters) ?? formatMessage(DEFAULT_LANGUAGE, key, parameters) ?? key
  );
}

/** Returns the name of the language `tag` in that language. */
export const getLanguageName = (tag: string) => formatMessage(tag, "language_name") ?? tag;

/** Returns the last part of the message keys for the `outcome` of a finished game. */
export function getOutcomeKey(outcome: Outcome): "win" | "loss" | "draw" {
  if (outcome === Outcome.WIN) return "win";
  return outcome === Outcome.LOSS ? "loss" : "draw";
}

/** Formats `fraction`, from 0 to 1, as a whole percentage. */
export const formatPercent = (fraction: number) =>
  (Math.round(100 * fraction) / 100).toLocaleString(language.value, { style: "percent" });

/** Formats `number` with one decimal. */
export const formatDecimal = (number: number) =>
  number.toLocaleString(language.value, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** Formats `number` with its sign and at most one decimal. */
export const formatSigned = (number: number) =>
  number
    .toLocaleString(language.value, { signDisplay: "exceptZero", maximumFractionDigits: 1 })
    .replace("-", "−");

/** Formats `timeMs`, in milliseconds since 1970, as a local date and time. */
export const formatDateTime = (timeMs: number) =>
  new Date(timeMs).toLocaleString(language.value, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
