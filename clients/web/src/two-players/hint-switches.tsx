import { translate } from "../i18n";
import { Switch } from "../ui/fields";
import { SEATS } from "./store";
import { type GameSetUp, updateSeats } from "./transitions";

/** Shows a switch for each seat that allows it to ask for hints. */
export function HintSwitches({
  names,
  hintSeats,
  onChange,
}: GameSetUp & { onChange: (hintSeats: number[]) => void }) {
  return (
    <div>
      {SEATS.map((seat) => (
        <Switch
          key={seat}
          label={translate("two_players.hints_for", { name: names[seat] })}
          value={hintSeats.includes(seat)}
          onChange={(isAllowed) => onChange(updateSeats(hintSeats, seat, isAllowed))}
        />
      ))}
    </div>
  );
}
