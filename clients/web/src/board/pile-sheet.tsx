import { translate } from "../i18n";
import { capitalize, getCardInfo } from "../service/info";
import { IconButton } from "../ui/buttons";
import { Sheet } from "../ui/sheet";
import { CardFace } from "./card";
import type { CardLocation } from "./card-location";
import type { Pile } from "./piles";

interface PileSheetProps {
  pile: Pile;
  onCorrectCard?: (location: CardLocation) => void;
  onClose: () => void;
}

/** Lists the cards of `pile` in a dialog. */
export function PileSheet({ pile: { title, notice, rows }, onCorrectCard, onClose }: PileSheetProps) {
  const renderRow = ({ location, count }: Pile["rows"][number], i: number) => {
    const { name, description } = getCardInfo(location.card);
    return (
      <li key={i} class="card-details">
        <CardFace card={location.card} />
        <div>
          <strong>
            {capitalize(name)} {count > 1 && `×${count}`}
          </strong>
          <p>{description}</p>
        </div>
        {onCorrectCard && (
          <IconButton
            icon="edit"
            label={translate("correct_card", { card: name })}
            onClick={() => onCorrectCard(location)}
          />
        )}
      </li>
    );
  };
  return (
    <Sheet title={title} onClose={onClose}>
      {notice && <p class="task sentence">{notice}</p>}
      {!notice && !rows.length && <p class="muted sentence">{translate("empty")}</p>}
      <ul class="reference pile-cards">{rows.map(renderRow)}</ul>
    </Sheet>
  );
}
