import { Card, type Dish, type Move, type Player, Side } from "../api";
import { translate } from "../i18n";
import { getCardInfo, getTerm, isNightCard } from "../service/info";
import { Art } from "../ui/icon";
import { createLongPressHandlers } from "../ui/long-press";
import { PictureButton } from "../ui/picture-button";
import { CardArt, CardBack, CardFace } from "./card";
import { getHighlight, getMoveCard, type MoveHighlights } from "./legal-moves";
import { groupCards } from "./piles";

/** Shows the illustration `art` with `count`, labelled `name`. */
function Counter({
  art,
  name,
  count,
  anchor,
}: {
  art: string;
  name: string;
  count: number;
  anchor?: string;
}) {
  return (
    <span
      class={count ? "counter" : "counter none"}
      role="img"
      aria-label={`${name} ${count}`}
      title={name}
      data-anchor={anchor}
    >
      <Art name={art} />
      {count}
    </span>
  );
}

/** Shows a cooked `dish` with its seasoning and points. */
function DishInPan({ dish }: { dish: Dish }) {
  const seasoning: Card[] = [...Array(dish.butter).fill(Card.BUTTER), ...Array(dish.cider).fill(Card.CIDER)];
  const parts = [
    `${getCardInfo(dish.mushroom).name} ×${dish.mushrooms}`,
    ...seasoning.map((card) => getCardInfo(card).name),
  ];
  const label = `${parts.join(", ")}: ${translate("point_count", { count: dish.points })}`;
  return (
    <span class="dish" role="img" aria-label={label} title={label}>
      <span class="pan-outline">
        <CardArt card={dish.mushroom} />
        {seasoning.map((card, i) => (
          <CardArt key={i} card={card} />
        ))}
      </span>
      <b>{dish.points}</b>
    </span>
  );
}

interface PlayerAreaProps {
  side: Side;
  name: string;
  player: Player;
  isToMove: boolean;
  highlights: MoveHighlights;
  onCardTap: (card: Card) => void;
  onInspectCard: (card: Card) => void;
  /** Receives a kind of card that lies on the table. */
  onInspectTableCard: (card: Card) => void;
  onInspectDish: (dish: Dish) => void;
}

/** Shows the score, counters, hand and dishes of `player`. */
export function PlayerArea(props: PlayerAreaProps) {
  const { side, name, player, isToMove, highlights, onCardTap, onInspectCard } = props;
  const { onInspectTableCard, onInspectDish } = props;
  const createCardMatcher = (card: Card) => (move: Move) =>
    getMoveCard(move) === (move.kind.case === "discard" ? card : getCardInfo(card).dayCard);
  const renderHiddenCards = (count: number, isNight: boolean) =>
    count > 0 && (
      <span
        class="stack"
        role="img"
        aria-label={`${isNight ? translate("unknown_night") : translate("unknown_day")} ${count}`}
      >
        {Array.from({ length: count }, (_, i) => (
          <CardBack key={i} isNight={isNight} />
        ))}
        {count > 1 && <b class="count">×{count}</b>}
      </span>
    );
  return (
    <section
      class={`player-area ${side === Side.ME ? "mine" : "theirs"} ${isToMove ? "to-move" : ""}`}
      aria-label={name}
    >
      <div class="player-stats">
        <b
          class="score"
          role="img"
          aria-label={translate("point_count", { count: player.score })}
          data-anchor={`score-${side}`}
        >
          {player.score}
        </b>
        <strong class="player-name">{name}</strong>
        {player.poisonTurns > 0 && (
          <span
            class="counter poisoned"
            role="img"
            aria-label={getTerm("poisoned")}
            title={getTerm("poisoned")}
          >
            <Art name="fly_agaric" />
          </span>
        )}
        <Counter art="stick" name={getTerm("sticks")} count={player.sticks} anchor={`sticks-${side}`} />
        <button type="button" class="table-cards" onClick={() => onInspectTableCard(Card.PAN)}>
          <Counter art="pan" name={getTerm("empty_pans")} count={player.emptyPans} anchor={`pans-${side}`} />
        </button>
        <button type="button" class="table-cards" onClick={() => onInspectTableCard(Card.BASKET)}>
          <Counter
            art="basket"
            name={getTerm("baskets")}
            count={player.baskets}
            anchor={`table-${side}-${Card.BASKET}`}
          />
        </button>
        <span class={`counter limit ${player.handSize >= player.handLimit ? "full" : ""}`}>
          <small>{getTerm("hand")}</small>
          {player.handSize}/{player.handLimit}
        </span>
      </div>
      <div class="player-cards">
        <div class="hand" data-anchor={`hand-${side}`}>
          {groupCards(player.hand).map(([card, count]) => (
            <PictureButton
              key={card}
              class={
                isNightCard(card) && player.hand.includes(getCardInfo(card).dayCard)
                  ? "stack same-kind"
                  : "stack"
              }
              label={`${getCardInfo(card).name} ×${count}`}
              title={getCardInfo(card).name}
              data-highlight={getHighlight(highlights, createCardMatcher(card))}
              onClick={() => onCardTap(card)}
              {...createLongPressHandlers(() => onInspectCard(card))}
            >
              {Array.from({ length: count }, (_, i) => (
                <CardFace key={i} card={card} anchor={`hand-${side}-${card}-${i}`} />
              ))}
              {count > 1 && (
                <b class="count" aria-hidden="true">
                  ×{count}
                </b>
              )}
            </PictureButton>
          ))}
          {renderHiddenCards(player.unknownDay, false)}
          {renderHiddenCards(player.unknownNight, true)}
        </div>
        <div class="dishes" data-anchor={`dishes-${side}`}>
          {player.dishes.map((dish, i) => (
            <button key={i} type="button" onClick={() => onInspectDish(dish)}>
              <DishInPan dish={dish} />
            </button>
          ))}
          {Array.from({ length: player.emptyPans }, (_, i) => (
            <span key={`empty-${i}`} class="pan-outline empty" />
          ))}
        </div>
      </div>
    </section>
  );
}
