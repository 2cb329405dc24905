import { getLanguageName, language, languages, translate } from "../i18n";
import { updateSettings } from "../storage/store";

/** Shows a button if there is one other language, and a menu if there are more. */
export function LanguageSwitch() {
  const [otherLanguage, ...remainingLanguages] = languages.filter((tag) => tag !== language.value);
  if (!otherLanguage) return null;
  if (!remainingLanguages.length)
    return (
      <button
        type="button"
        class="language"
        lang={otherLanguage}
        onClick={() => updateSettings({ language: otherLanguage })}
      >
        {getLanguageName(otherLanguage)}
      </button>
    );
  return (
    <select
      class="language"
      aria-label={translate("language_menu")}
      value={language.value}
      onChange={(event) => updateSettings({ language: event.currentTarget.value })}
    >
      {languages.map((tag) => (
        <option key={tag} value={tag} lang={tag}>
          {getLanguageName(tag)}
        </option>
      ))}
    </select>
  );
}
