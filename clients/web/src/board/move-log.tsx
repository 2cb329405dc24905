import type { ComponentChildren } from "preact";
import { type Card, type Event, Side } from "../api";
import { translate } from "../i18n";
import { getCardInfo, getTerm } from "../service/info";
import { IconButton } from "../ui/buttons";
import { Icon } from "../ui/icon";
import { CardArt, Thumbnails } from "./card";

interface MoveLogProps {
  events: Event[];
  dealDescription?: string;
  onCorrect?: (entryIndex: number) => void;
  /** Returns what a row shows under its text. */
  renderDetails?: (entryIndex: number) => ComponentChildren;
}

function DecayedCard({ card }: { card: Card }) {
  const label = `${getCardInfo(card).name} → ${getTerm("decay")}`;
  return (
    <span class="decayed" role="img" aria-label={label} title={label}>
      <CardArt card={card} />
      <Icon name="leaf" />
    </span>
  );
}

/** Lists `events`, newest first. With `onCorrect`, each row has a button that corrects its entry. */
export function MoveLog({ events, dealDescription, onCorrect, renderDetails }: MoveLogProps) {
  const rows = events.map(({ side, effect, description, decayed }, i) => (
    <li key={i} class={side === Side.ME ? "mine" : "theirs"}>
      <span class="move-number">{i + 1}</span>
      <Thumbnails cards={effect?.taken.length ? effect.taken : (effect?.spent.slice(0, 1) ?? [])} />
      <span class="log-text">{description}</span>
      {decayed > 0 && <DecayedCard card={decayed} />}
      {onCorrect && (
        <IconButton
          icon="edit"
          label={translate("correct_entry", { number: i + 1 })}
          onClick={() => onCorrect(i)}
        />
      )}
      {renderDetails?.(i)}
    </li>
  ));
  return (
    <div role="log" aria-label={translate("moves")}>
      <ol class="log">
        {rows.reverse()}
        {dealDescription && <li key="opening">{dealDescription}</li>}
      </ol>
    </div>
  );
}
