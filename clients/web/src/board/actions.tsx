import { equals } from "@bufbuild/protobuf";
import { type Effect, MoveSchema, Side } from "../api";
import { translate } from "../i18n";
import { getCardInfo } from "../service/info";
import { Art, Icon } from "../ui/icon";
import { PictureButton } from "../ui/picture-button";
import { CardArt } from "./card";
import {
  getHighlight,
  getMoveCard,
  type LegalMoves,
  type MoveHighlights,
  type MoveOption,
  type MoveType,
} from "./legal-moves";

const HAND_MOVE_TYPES = ["cook", "sell", "placePan", "discard", "forcedPass"] as const satisfies MoveType[];

/** Shows the points or, failing that, the sticks that `effect` gains. */
export function Gain({ effect }: { effect?: Effect }) {
  if (effect?.points) return <b class="gain">{translate("plus_points", { count: effect.points })}</b>;
  if (!effect || effect.sticks <= 0) return null;
  return (
    <b class="gain">
      +{effect.sticks}
      <Art name="stick" />
    </b>
  );
}

interface MoveChipProps {
  moveType: (typeof HAND_MOVE_TYPES)[number];
  option: MoveOption;
  highlights: MoveHighlights;
  onSelectMove: (option: MoveOption) => void;
}

/** Shows a button that selects `option`. */
function MoveChip({ moveType, option, highlights, onSelectMove }: MoveChipProps) {
  const { description, effect } = option.note;
  const card = getMoveCard(option.move);
  const mushroomCount = effect?.spent.reduce((sum, spentCard) => sum + getCardInfo(spentCard).mushrooms, 0);
  return (
    <PictureButton
      class={`chip ${moveType}`}
      label={description}
      title={description}
      data-highlight={getHighlight(highlights, (move) => equals(MoveSchema, move, option.move))}
      onClick={() => onSelectMove(option)}
    >
      <span class="chip-content" aria-hidden="true">
        <span class="verb">{translate(`verb.${moveType}`)}</span>
        {card && (
          <span class="chip-card">
            <CardArt card={card} />
            {mushroomCount ? <b class="count">×{mushroomCount}</b> : null}
          </span>
        )}
        <Gain effect={effect} />
      </span>
    </PictureButton>
  );
}

interface ActionsProps {
  legalMoves: LegalMoves;
  highlights: MoveHighlights;
  onSelectMove: (option: MoveOption) => void;
  onOpenMenu: (title: string, options: MoveOption[]) => void;
}

/**
 * Shows one button for each default move from the hand. The opponent's hand is hidden, so its many possible
 * moves are grouped by move type.
 */
export function Actions({ legalMoves, highlights, onSelectMove, onOpenMenu }: ActionsProps) {
  const isOpponent = legalMoves.side === Side.OPPONENT;
  const chips = HAND_MOVE_TYPES.map((moveType) => {
    const options = legalMoves.options.filter(({ move }) => move.kind.case === moveType);
    if (isOpponent && options.length > 1)
      return (
        <button
          key={moveType}
          type="button"
          class={`chip ${moveType}`}
          onClick={() => onOpenMenu(translate(`verb.${moveType}`), options)}
        >
          {translate(`verb.${moveType}`)}…
        </button>
      );
    // The player discards by tapping a card in the hand.
    if (moveType === "discard" && !isOpponent) return null;
    return options
      .filter(({ note }) => note.usual || options.length === 1)
      .map((option) => (
        <MoveChip key={option.note.text} {...{ moveType, option, highlights, onSelectMove }} />
      ));
  });
  const cardsWithVariants = new Set(
    legalMoves.options.filter(({ note }) => !note.usual).map(({ move }) => getMoveCard(move)),
  );
  const variants = legalMoves.options.filter(
    ({ move }) => getMoveCard(move) && cardsWithVariants.has(getMoveCard(move)),
  );
  return (
    <>
      {chips}
      {!isOpponent && !legalMoves.discarding && variants.length > 0 && (
        <button
          type="button"
          class="chip variants"
          aria-label={translate("other_variants")}
          title={translate("other_variants")}
          onClick={() => onOpenMenu(translate("other_variants"), variants)}
        >
          <Icon name="more" />
        </button>
      )}
    </>
  );
}
