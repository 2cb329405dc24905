import { useState } from "preact/hooks";
import { translate } from "../i18n";
import { exportBackup, type ImportResult, importBackup } from "../storage/backup";
import { ANIMATION_SPEEDS, THEMES } from "../storage/format";
import { hasProfile } from "../storage/profile-sync";
import { settings, updateSettings } from "../storage/store";
import { Button, FileButton } from "../ui/buttons";
import { EditionSwitch } from "../ui/edition-switch";
import { ErrorBanner } from "../ui/error-banner";
import { RadioGroup, Switch } from "../ui/fields";
import { Sheet } from "../ui/sheet";

/** Returns the localized summary of an import. */
function describeImport({ changedCount, damagedCount }: ImportResult): string {
  const summary = translate("import_result", { count: changedCount });
  return damagedCount ? `${summary} ${translate("import_damaged", { count: damagedCount })}` : summary;
}

/** Shows the settings and the backup export and import in a dialog. */
export function SettingsSheet({ onClose }: { onClose: () => void }) {
  const { theme, pace: animationSpeed, tutor, oneTapMoves = false } = settings.value;
  const [importResult, setImportResult] = useState<ImportResult>();
  const importFile = async (file: File) => {
    setImportResult(undefined);
    setImportResult(await importBackup(file));
  };
  return (
    <Sheet title={translate("settings")} onClose={onClose}>
      <RadioGroup
        label={translate("theme")}
        value={theme}
        options={THEMES.map((name) => [name, translate(`theme.${name}`)])}
        onChange={(value) => updateSettings({ theme: value })}
      />
      <RadioGroup
        label={translate("animation_speed")}
        value={animationSpeed}
        options={ANIMATION_SPEEDS.map((name) => [name, translate(`animation_speed.${name}`)])}
        onChange={(value) => updateSettings({ pace: value })}
      />
      <Switch
        label={translate("tutor")}
        value={tutor}
        onChange={(value) => updateSettings({ tutor: value })}
      />
      <Switch
        label={translate("confirm_taps")}
        value={!oneTapMoves}
        onChange={(value) => updateSettings({ oneTapMoves: !value })}
      />
      <EditionSwitch />
      <p class="muted">
        {hasProfile.value ? translate("backup_text_with_profile") : translate("backup_text")}
      </p>
      <div class="row">
        <Button icon="save" onClick={exportBackup}>
          {translate("export_backup")}
        </Button>
        <FileButton label={translate("import_backup")} onFile={importFile} />
      </div>
      <p role="status">{importResult && describeImport(importResult)}</p>
      <ErrorBanner />
      <p class="muted wide-only">{translate("shortcuts")}</p>
    </Sheet>
  );
}
