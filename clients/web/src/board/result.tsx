import { Outcome, Side, type View } from "../api";
import { getOutcomeKey, translate } from "../i18n";
import { Art } from "../ui/icon";

/** The side that resigned or forfeited. */
export interface EarlyEnding {
  side: Side;
  isForfeit: boolean;
}

interface GameResultProps {
  view: View;
  names: [mine: string, theirs: string];
  earlyEnding?: EarlyEnding;
}

/** Returns the localized sentence that says who won, resigned or forfeited. */
function getHeading({ view, names, earlyEnding }: GameResultProps): string {
  if (earlyEnding) {
    const name = names[earlyEnding.side === Side.ME ? 0 : 1];
    if (earlyEnding.isForfeit) return translate("forfeited_by", { name });
    return name === translate("you") ? translate("you_resigned") : translate("resigned_by", { name });
  }
  if (names[0] === translate("you") || view.outcome === Outcome.DRAW)
    return translate(`outcome.${getOutcomeKey(view.outcome)}`);
  const winner = names[view.outcome === Outcome.WIN ? 0 : 1];
  return winner === translate("you") ? translate("outcome.win") : translate("winner", { name: winner });
}

/** Shows the outcome and the scores of the final `view`. */
export function GameResult(props: GameResultProps) {
  const { view, earlyEnding } = props;
  const isTie = !earlyEnding && view.me?.score === view.opponent?.score;
  return (
    <div class="result" data-outcome={view.outcome}>
      <Art name={view.outcome === Outcome.WIN ? "morel" : "basket"} />
      <div>
        <h2>{getHeading(props)}</h2>
        <b>
          {view.me?.score} : {view.opponent?.score}
        </b>
        {earlyEnding && <small> {translate("score_at_that_point")}</small>}
        {isTie && (
          <small class="tie-break">
            {translate("tie_break", { mine: view.me?.cooked ?? 0, theirs: view.opponent?.cooked ?? 0 })}
          </small>
        )}
      </div>
    </div>
  );
}
