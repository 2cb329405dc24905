import { useLayoutEffect } from "preact/hooks";
import { CardBack } from "../board/card";
import { translate } from "../i18n";
import { Button } from "../ui/buttons";
import { Scenery } from "../ui/icon";
import { Screen } from "../ui/screen";
import type { TwoPlayerGame } from "./store";
import { getLastStep } from "./transitions";

/** Names the seat that is to move in `game`, and lets it lift the cover. It has no access to any view. */
export function Cover({ game, onUncover }: { game: TwoPlayerGame; onUncover: (seat: number) => void }) {
  const { seat } = getLastStep(game);
  const name = game.names[seat] ?? "";
  // The last move's animation keeps copies of cards outside the board, which would outlive it.
  useLayoutEffect(() => {
    for (const clone of document.querySelectorAll(".card.clone")) clone.remove();
  }, []);
  return (
    <Screen title={translate("two_players")}>
      <div class="hero cover" data-seat={seat}>
        <Scenery />
        <div class="fan">
          {[false, false, true, false, false].map((isNight, i) => (
            <CardBack key={i} isNight={isNight} />
          ))}
        </div>
        <h2>{translate("two_players.turn_of", { name })}</h2>
        <p>{translate("two_players.look_away", { name: game.names[1 - seat] ?? "" })}</p>
        <Button variant="primary" icon="cards" onClick={() => onUncover(seat)}>
          {translate("two_players.uncover", { name })}
        </Button>
      </div>
    </Screen>
  );
}
