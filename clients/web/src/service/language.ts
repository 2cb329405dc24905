import { computed } from "@preact/signals";
import { language } from "../i18n";
import { settings } from "../storage/store";

const MORELS_LANGUAGE = "en-x-morels";

/** Whether the current language has the card names of the US edition, Morels. */
export const hasMorelsNames = computed(() => language.value === "en");

/** The `accept-language` of the service's calls. */
export const serviceLanguage = computed(() =>
  hasMorelsNames.value && settings.value.morelsNames ? MORELS_LANGUAGE : language.value,
);
