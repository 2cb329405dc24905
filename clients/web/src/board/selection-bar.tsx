import type { Card } from "../api";
import { translate } from "../i18n";
import { capitalize, getCardInfo, getTerm } from "../service/info";
import { Button, IconButton } from "../ui/buttons";
import { formatCardNames } from "./card";
import type { MoveOption } from "./legal-moves";

/** A tapped `card`, or without it the decay pile, with its move or the reason that it has none. */
export interface Selection {
  card?: Card;
  option?: MoveOption;
  barrier?: string;
  onInspect: () => void;
}

interface SelectionBarProps {
  selection: Selection;
  onConfirm: (option: MoveOption) => void;
  onClose: () => void;
}

/** Names and describes `selection`, and offers its move. */
export function SelectionBar({ selection, onConfirm, onClose }: SelectionBarProps) {
  const { card, option, barrier, onInspect } = selection;
  const description = card
    ? getCardInfo(card).description
    : formatCardNames(option?.note.effect?.taken ?? []);
  return (
    <div class={barrier ? "selection illegal-take" : "selection"}>
      <button type="button" class="selection-text" aria-haspopup="dialog" onClick={onInspect}>
        <strong>{card ? capitalize(getCardInfo(card).name) : getTerm("decay")}</strong>{" "}
        {barrier && <b class="sentence task">{barrier}</b>} <small>{description}</small>
      </button>
      {option && (
        <Button variant="primary" onClick={() => onConfirm(option)}>
          {translate(option.move.kind.case === "discard" ? "verb.discard" : "verb.take")}
        </Button>
      )}
      <IconButton icon="close" label={translate("close")} onClick={onClose} />
    </div>
  );
}
