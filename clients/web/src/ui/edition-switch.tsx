import { translate } from "../i18n";
import { hasMorelsNames } from "../service/language";
import { settings, updateSettings } from "../storage/store";
import { Switch } from "./fields";

/** Switches to the card names of the US edition, if the current language has them. */
export function EditionSwitch() {
  if (!hasMorelsNames.value) return null;
  return (
    <Switch
      label={translate("morels_names")}
      value={settings.value.morelsNames ?? false}
      onChange={(morelsNames) => updateSettings({ morelsNames })}
    />
  );
}
