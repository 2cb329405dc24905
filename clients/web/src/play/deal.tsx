// Links that share a deal.
import { useRef, useState } from "preact/hooks";
import { Side } from "../api";
import { translate } from "../i18n";
import { buildHref, redirect } from "../route";
import { gameInfo, getLevelInfo, getLevelTitle } from "../service/info";
import { type Deal, MAX_SEED } from "../storage/format";
import { Button } from "../ui/buttons";
import { NotFoundScreen, Screen } from "../ui/screen";
import { Sheet } from "../ui/sheet";
import { startDeal } from "./start";

const ROUTE_NAME_BY_STARTER: Record<Side, string> = {
  [Side.UNSPECIFIED]: "lot",
  [Side.ME]: "me",
  [Side.OPPONENT]: "bot",
};

/**
 * Returns the deal that a route's seed, level name and starter name describe, or undefined if one is
 * invalid.
 */
function parseDeal([seed = "", levelName, starterName = ""]: string[]): Deal | undefined {
  const level = gameInfo.value.levels.find(({ name }) => name === levelName)?.level;
  const starter = Object.values(ROUTE_NAME_BY_STARTER).indexOf(starterName);
  const isValid = /^\d+$/.test(seed) && Number(seed) <= MAX_SEED && starter >= 0;
  return isValid && level ? { seed: Number(seed), level, starter } : undefined;
}

/** Offers to start the deal that `routeParameters` describe. */
export function DealScreen({ routeParameters }: { routeParameters: string[] }) {
  const deal = parseDeal(routeParameters);
  if (!deal) return <NotFoundScreen />;
  return (
    <Screen title={translate("shared_deal")}>
      <div class="panel">
        <p>{translate("shared_deal_text", { level: getLevelTitle(deal.level) })}</p>
        <Button variant="primary" icon="play" onClick={() => startDeal(deal, redirect)}>
          {translate("play_this_deal")}
        </Button>
      </div>
    </Screen>
  );
}

/** Shows a link to `deal`, with a button that copies it. */
export function ShareSheet({ deal, onClose }: { deal: Deal; onClose: () => void }) {
  const inputRef = useRef<HTMLInputElement>(null);
  const [status, setStatus] = useState("");
  const path = buildHref(
    "deal",
    deal.seed,
    getLevelInfo(deal.level)?.name ?? "",
    ROUTE_NAME_BY_STARTER[deal.starter as Side],
  );
  const link = new URL(path, location.href).href;
  const copyLink = async () => {
    inputRef.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setStatus(translate("copied"));
    } catch {
      // Plain HTTP on a home network has no clipboard API.
      setStatus(document.execCommand("copy") ? translate("copied") : translate("copy_manually"));
    }
  };
  return (
    <Sheet title={translate("share_deal")} onClose={onClose}>
      <p>{translate("share_deal_text")}</p>
      <div class="row">
        <input ref={inputRef} readOnly value={link} aria-label={translate("link")} />
        <Button variant="primary" onClick={copyLink}>
          {translate("copy")}
        </Button>
      </div>
      <p role="status">{status}</p>
    </Sheet>
  );
}
