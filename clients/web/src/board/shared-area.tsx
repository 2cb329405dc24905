import type { ComponentChildren } from "preact";
import type { TurnsLeft, View } from "../api";
import { translate } from "../i18n";
import { getCardInfo, getTerm } from "../service/info";
import { Art, Icon, Scenery } from "../ui/icon";
import { createLongPressHandlers } from "../ui/long-press";
import { PictureButton } from "../ui/picture-button";
import { CardBack, CardFace, formatCardNames } from "./card";
import { DECAY_SLOT, getHighlight, getMoveSlot, type LegalMoves, type MoveHighlights } from "./legal-moves";

interface SharedAreaProps {
  view: View;
  legalMoves?: LegalMoves;
  highlights: MoveHighlights;
  onSlotTap: (slot: number) => void;
  onInspectSlot: (slot: number) => void;
  onInspectDiscards: () => void;
  /** An overlay on the forest. */
  children: ComponentChildren;
}

/** Shows the expected number of turns that the next player has left, and its range unless it is certain. */
function TurnsLeftCounter({ turnsLeft: { min, max, expected } }: { turnsLeft: TurnsLeft }) {
  const isCertain = min === max;
  const label = isCertain
    ? translate("turns_left_exactly", { count: expected })
    : translate("turns_left_range", { count: expected, min, max });
  return (
    <span class="turns-left" role="img" aria-label={label} title={label}>
      <small>{translate("turns_left")}</small>
      <b>{isCertain ? expected : `≈${expected}`}</b>
      {!isCertain && <small>{`${min}–${max}`}</small>}
    </span>
  );
}

/** Shows the forest, the decay pile, the discard pile and the deck of `view`. */
export function SharedArea({
  view,
  legalMoves,
  highlights,
  onSlotTap,
  onInspectSlot,
  onInspectDiscards,
  children,
}: SharedAreaProps) {
  const getSlotButtonProps = (slot: number, name: string) => {
    const option = legalMoves?.options.find(({ move }) => getMoveSlot(move) === slot);
    const barrier = legalMoves?.barriers.find((barrier) => barrier.slot === slot);
    const unavailableState = legalMoves ? "illegal" : undefined;
    return {
      label: option?.note.description ?? (barrier ? `${name}: ${barrier.description}` : name),
      "data-slot": slot,
      "data-state": option ? "legal" : unavailableState,
      "data-highlight": getHighlight(highlights, (move) => getMoveSlot(move) === slot),
      onClick: () => onSlotTap(slot),
      ...createLongPressHandlers(() => onInspectSlot(slot)),
    };
  };
  return (
    <div class="shared-area">
      <Scenery />
      <div class="piles">
        <PictureButton
          class="decay"
          {...getSlotButtonProps(
            DECAY_SLOT,
            `${getTerm("decay")} (${formatCardNames(view.decay) || translate("empty")})`,
          )}
        >
          <span class="decay-slots">
            {view.decay.map((card, i) => (
              <CardFace key={i} card={card} anchor={`decay-${i}`} />
            ))}
            {Array.from({ length: view.decayRoom }, (_, i) => (
              <span key={`placeholder-${i}`} class="card placeholder" />
            ))}
          </span>
          <span class="caption" aria-hidden="true">
            {getTerm("decay")}
          </span>
        </PictureButton>
        {view.turnsLeft && view.turnsLeft.max > 0 && !view.outcome && (
          <TurnsLeftCounter turnsLeft={view.turnsLeft} />
        )}
        <button type="button" class="pile discarded" onClick={onInspectDiscards}>
          <span class="card placeholder" data-anchor="discarded">
            <Icon name="trash" />
            <b>{view.discarded.length + view.unknownDiscarded}</b>
          </span>
          <span class="caption">{getTerm("discarded")}</span>
        </button>
        <div class="pile deck">
          <span class="counted">
            {view.deckSize ? <CardBack anchor="deck" /> : <span class="card placeholder" />}
            <b>{view.deckSize}</b>
          </span>
          <span class="caption">{getTerm("deck")}</span>
        </div>
      </div>
      <ol class="forest" aria-label={getTerm("forest")}>
        {view.forest.map((card, i) => {
          const cost = view.slotCosts[i] ?? 0;
          const { name, description } = getCardInfo(card);
          return (
            <li key={i}>
              <span class="slot" aria-hidden="true">
                {i + 1}
              </span>
              {card ? (
                <PictureButton title={`${name}: ${description}`} {...getSlotButtonProps(i + 1, name)}>
                  <CardFace card={card} anchor={`forest-${i}`} />
                </PictureButton>
              ) : (
                <span class="unrevealed" role="img" aria-label={translate("unrevealed_card")}>
                  <CardBack anchor={`forest-${i}`} />
                </span>
              )}
              <span class={cost ? "cost" : "cost free"}>
                {cost ? <Art name="stick" /> : <Icon name="feet" />}
                <span class={cost ? "visually-hidden" : ""}>{getTerm(cost ? "sticks" : "feet")}</span>
                {cost || ""}
              </span>
            </li>
          );
        })}
      </ol>
      <div class="overlay" role="status">
        {children}
      </div>
    </div>
  );
}
