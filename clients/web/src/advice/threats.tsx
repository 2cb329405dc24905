import { useLayoutEffect } from "preact/hooks";
import { type Move, Threat_Kind, type View } from "../api";
import { Thumbnails } from "../board/card";
import { translate } from "../i18n";
import { service } from "../service/client";
import { useRpcResponse } from "../service/hooks";
import { Icon } from "../ui/icon";

interface ThreatsProps {
  view: View;
  /** The move that the user makes first, if any. */
  move?: Move;
  /** Called when the threats are displayed. */
  onAnswer?: () => void;
}

/** Lists what the opponent is likely to do on its next turn after `view`. */
export function Threats({ view, move, onAnswer }: ThreatsProps) {
  const [response] = useRpcResponse(
    (signal) =>
      service.listThreats(
        { position: { case: "view", value: view }, choice: move && { case: "move", value: move } },
        { signal },
      ),
    [view, move],
  );
  useLayoutEffect(() => {
    if (response) onAnswer?.();
  }, [response]);
  return (
    <div class="panel threats" aria-live="polite" aria-busy={!response}>
      <h2>{translate("threats_title")}</h2>
      <p class="muted">{response?.description ?? translate("finding_threats")}</p>
      <ul>
        {response?.threats.map(({ kind, card, text }, i) => (
          <li key={i}>
            {card && kind !== Threat_Kind.TAKES_PILE ? <Thumbnails cards={[card]} /> : <Icon name="leaf" />}
            {text}
          </li>
        ))}
      </ul>
    </div>
  );
}
