import { useState } from "preact/hooks";
import { translate } from "../i18n";
import type { Deal } from "../storage/format";
import { settings, updateSettings } from "../storage/store";
import { Button } from "../ui/buttons";
import { Switch } from "../ui/fields";
import { ConfirmSheet, Sheet } from "../ui/sheet";
import { ShareSheet } from "./deal";

interface GameMenuProps {
  deal?: Deal;
  canResign: boolean;
  onResign: () => void;
  onClose: () => void;
}

/** Shows a dialog to switch the tutor, share `deal` or resign. */
export function GameMenu({ deal, canResign, onResign, onClose }: GameMenuProps) {
  const [submenu, setSubmenu] = useState<"share" | "resign">();
  if (submenu === "share" && deal) return <ShareSheet deal={deal} onClose={onClose} />;
  if (submenu === "resign")
    return (
      <ConfirmSheet
        action={translate("resign")}
        question={translate("resign_question")}
        onClose={onClose}
        onConfirm={onResign}
      />
    );
  return (
    <Sheet title={translate("this_game")} onClose={onClose}>
      <Switch
        label={translate("tutor")}
        value={settings.value.tutor}
        onChange={(tutor) => updateSettings({ tutor })}
      />
      {deal && <Button onClick={() => setSubmenu("share")}>{translate("share_deal")}</Button>}
      <Button disabled={!canResign} onClick={() => setSubmenu("resign")}>
        {translate("resign")}
      </Button>
    </Sheet>
  );
}
