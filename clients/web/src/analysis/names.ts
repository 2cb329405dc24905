import type { NewGameRequest } from "../api";
import { translate } from "../i18n";

/** Returns the name of each seat. Neither is "You", which in the explanations means the seat to move. */
export function getSeatNames({ names, record }: NewGameRequest): [string, string] {
  const getName = (seat: number) => {
    const givenName = names[seat] || record?.names[seat];
    if (record?.playerSeat === undefined)
      return givenName || translate("analysis.numbered_player", { number: seat + 1 });
    return seat === record.playerSeat ? givenName || translate("analysis.player") : translate("bot");
  };
  return [getName(0), getName(1)];
}
