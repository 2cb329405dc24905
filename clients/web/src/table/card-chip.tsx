import type { Card } from "../api";
import { CardArt } from "../board/card";
import { translate } from "../i18n";
import { capitalize, getCardInfo } from "../service/info";
import { Icon } from "../ui/icon";

/** Shows the entered `card` by name, as a button that corrects it. */
export function CardChip({ card, onCorrect }: { card: Card; onCorrect: () => void }) {
  const { name } = getCardInfo(card);
  return (
    <button
      type="button"
      class="card-chip"
      aria-label={translate("correct_card", { card: name })}
      onClick={onCorrect}
    >
      <CardArt card={card} />
      {capitalize(name)}
      <Icon name="edit" />
    </button>
  );
}
