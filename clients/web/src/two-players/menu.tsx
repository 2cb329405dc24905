import { useState } from "preact/hooks";
import { translate } from "../i18n";
import { Button } from "../ui/buttons";
import { ConfirmSheet, Sheet } from "../ui/sheet";
import { HintSwitches } from "./hint-switches";
import { type TwoPlayerGame, twoPlayerGames } from "./store";

interface GameMenuProps {
  game: TwoPlayerGame;
  /** The player who has opened the menu. */
  name: string;
  canResign: boolean;
  onResign: () => void;
  onCover: () => void;
  onClose: () => void;
}

/** Shows a dialog to change the handicap, hide the cards or resign. */
export function GameMenu({ game, name, canResign, onResign, onCover, onClose }: GameMenuProps) {
  const [isConfirmOpen, setIsConfirmOpen] = useState(false);
  if (isConfirmOpen)
    return (
      <ConfirmSheet
        action={translate("resign")}
        question={translate("two_players.resign_question", { name })}
        onConfirm={onResign}
        onClose={onClose}
      />
    );
  return (
    <Sheet title={translate("this_game")} onClose={onClose}>
      <HintSwitches
        {...game}
        onChange={(hintSeats) => twoPlayerGames.update(game.id, () => ({ hintSeats }))}
      />
      <Button onClick={onCover}>{translate("two_players.cover")}</Button>
      <Button disabled={!canResign} onClick={() => setIsConfirmOpen(true)}>
        {translate("resign")}
      </Button>
    </Sheet>
  );
}
