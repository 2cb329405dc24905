"""The experiments on one self-play game. Each yields observations of the figures in `tables.py`."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from funjai.coach.values import MAX_HELD_COUNT, STAGES, get_stage
from funjai.engine import Action, Card, Game, Move, View
from funjai.engine.cards import FOREST_CARDS, FOREST_SLOT_COUNT, MUSHROOMS, SEAT_COUNT
from funjai.engine.tracking import get_taken_cards
from funjai.lab.strategy import edits
from funjai.lab.strategy.valuation import Valuator
from funjai.search import STRONGEST, Budget, Evaluator, Puct, SearchParams, suggest

MAX_STICK_COUNT, MAX_FREE_SLOT_COUNT = 6, 4  # A larger count is grouped with its maximum.
CHECKED_CARDS = (Card.MOON, Card.BASKET, Card.MOREL)
CHECKED_STICK_COUNT = 3  # The effect of one stick is too small for playouts to resolve.
_DISH_POSITION_COUNT = 3  # For each game.
_SELECTION_SIMULATIONS, _COMPARISON_SIMULATIONS = 400, 1200
_EQUAL_VISITS = Puct(SearchParams(root_exploration=20.0))
_SEED_BITS = 31


class Observation(NamedTuple):
    """One sample of the figure `key`."""

    key: str
    value: float
    weight: float = 1.0


class GameExperiments:
    """Plays the game of `seed` with `evaluator` in both seats, and runs every experiment on its positions."""

    def __init__(self, evaluator: Evaluator[object], seed: int) -> None:
        self._valuator, self._bot = Valuator(evaluator), replace(STRONGEST, evaluator=evaluator)
        self._rng, self._game = random.Random(seed), Game.deal(seed)
        self._playout = self._valuator.play_state(self._game.state, self._draw_seed())
        self._views = list[View]()  # The mover's, at the start of each turn.
        self._taken_cards = [list[Card]() for _ in range(SEAT_COUNT)]  # By seat.
        for move in self._playout.moves:
            view = self._game.view(self._game.turn)
            if move.action is not Action.DISCARD:
                self._views.append(view)
            self._taken_cards[self._game.turn] += get_taken_cards(view, move)
            self._game.play(move)

    def _draw_seed(self) -> int:
        """Return the seed of a search or a playout."""
        return self._rng.getrandbits(_SEED_BITS)

    def run(self) -> Iterator[Observation]:
        """Yield the observations of all experiments."""
        yield from self._measure_first_player()
        yield from self._observe_game()
        views = [view for view in self._views if view.deck_size]
        for stage in STAGES:
            view = self._rng.choice([view for view in views if get_stage(view.deck_size) == stage])
            yield from self._measure_cards(view)
            yield from self._measure_resources(view)
        yield from self._measure_slides(self._rng.choice(views))
        yield from self._check_edits(self._rng.choice(views))
        dish_views = [view for view in self._views if any(move.dish for move in view.legal_moves)]
        for index, view in enumerate(
            self._rng.sample(dish_views, min(_DISH_POSITION_COUNT, len(dish_views)))
        ):
            yield from self._measure_dish(view, is_checked=index == 0)

    def _measure_first_player(self) -> Iterator[Observation]:
        """Yield the first player's edge, also with the dealt hands exchanged, so that their luck cancels."""
        record = self._game.record
        first_hand, second_hand = map(self._game.get_dealt_cards, range(SEAT_COUNT))
        dealt = record.deck[:FOREST_SLOT_COUNT] + second_hand + first_hand
        mirrored_game = Game(dealt + record.deck[len(dealt) :], record.night_deck)
        for playout in self._playout, self._valuator.play_state(mirrored_game.state, self._draw_seed()):
            yield Observation("first_player.lead", playout.lead)
            yield Observation("first_player.result", playout.result)

    def _observe_game(self) -> Iterator[Observation]:
        """Yield statistics of the bot's play. They are associations, since nothing is edited."""
        for card in Card.MOON, Card.BASKET:
            first_count, second_count = (cards.count(card) for cards in self._taken_cards)
            if first_count != second_count:
                result = self._game.view(int(second_count > first_count)).result
                yield Observation(f"game.result_with_more.{card}", result or 0.0)
        for seat in range(SEAT_COUNT):
            player = self._game.view(seat).me
            yield Observation("game.score", player.score)
            yield Observation("game.dishes", len(player.dishes))
        actions = [move.action for move in self._playout.moves]
        for action in Action.TAKE, Action.TAKE_DECAY, Action.SELL, Action.PLACE_PAN:
            yield Observation(f"game.moves.{action}", actions.count(action) / SEAT_COUNT)

    def _evaluate_pair(self, pair: edits.Pair) -> float:
        """Return the effect of the edit in `pair` on the evaluator's lead."""
        return self._valuator.evaluate_lead(pair.treatment) - self._valuator.evaluate_lead(pair.control)

    def _add_card(self, view: View, card: Card) -> edits.Pair | None:
        """Return the pair of `edits.add_card`."""
        return edits.add_card(view, card, self._rng, self._valuator.evaluate_lead)

    def _measure_cards(self, view: View) -> Iterator[Observation]:
        """Yield the effect of one more of each card, weighted by how likely that card is to turn up."""
        for card in FOREST_CARDS:
            if pair := self._add_card(view, card):
                effect, weight = self._evaluate_pair(pair), view.unseen.count(card)
                yield Observation(f"card.{card}.{get_stage(view.deck_size)}", effect, weight)
                if card in MUSHROOMS:
                    held_count = min(MAX_HELD_COUNT, view.me.get_held_portion(card).size)
                    yield Observation(f"card_by_held.{card}.{held_count}", effect, weight)
                elif card == Card.PAN:
                    has_pan = view.me.empty_pans or Card.PAN in view.me.hand
                    yield Observation(f"pan.{'spare' if has_pan else 'only'}", effect, weight)

    def _measure_resources(self, view: View) -> Iterator[Observation]:
        """Yield the effect of one more stick, and of one more free hand slot."""
        stage, effect = get_stage(view.deck_size), self._evaluate_pair(edits.add_sticks(view, 1))
        yield Observation(f"stick.{stage}", effect)
        yield Observation(f"stick_by_held.{min(MAX_STICK_COUNT, view.me.sticks)}", effect)
        if pair := edits.free_hand_slot(view):
            effect = self._evaluate_pair(pair)
            yield Observation(f"hand_slot.{stage}", effect)
            yield Observation(f"hand_slot_by_free.{min(MAX_FREE_SLOT_COUNT, view.me.free_capacity)}", effect)

    def _measure_slides(self, view: View) -> Iterator[Observation]:
        """Yield what the mover gains when each card is in slot 2, and not in slot 3."""
        group = "sticks" if view.me.sticks else "no_sticks"
        for card in FOREST_CARDS:
            if card != edits.REFERENCE_CARD and (pair := edits.slide_card(view, card)):
                yield Observation(f"slide.{card}.{group}", self._evaluate_pair(pair))

    def _check_edits(self, view: View) -> Iterator[Observation]:
        """Yield the effects of a few edits of `view`, both by the evaluator and in playouts."""
        pairs = {str(card): self._add_card(view, card) for card in CHECKED_CARDS}
        pairs["sticks"] = edits.add_sticks(view, CHECKED_STICK_COUNT)
        pairs["slide"] = None if view.me.sticks else edits.slide_card(view, Card.MOON)
        for name, pair in pairs.items():
            if pair:
                seed = self._draw_seed()
                treatment_lead, control_lead = (self._valuator.play_view(side, seed) for side in pair)
                yield Observation(f"check.{name}.estimated", self._evaluate_pair(pair))
                yield Observation(f"check.{name}.played", treatment_lead - control_lead)

    def _search_leads(self, view: View, moves: Sequence[Move]) -> dict[Move, float]:
        """Return the lead after each of `moves`, from one search that visits them about equally."""
        budget = Budget(simulations=_COMPARISON_SIMULATIONS, seed=self._draw_seed())
        analysis = suggest(view, budget, replace(self._bot, algorithm=_EQUAL_VISITS), moves)
        return {candidate.move: candidate.lead for candidate in analysis.candidates}

    def _measure_dish(self, view: View, is_checked: bool) -> Iterator[Observation]:
        """Yield the gains of selling the mushrooms of the best dish, and of waiting, over cooking it now."""
        portions = {move: move.portion for move in view.legal_moves if move in view.default_moves}
        cook, dish = max(
            ((move, move.dish) for move in portions if move.dish), key=lambda entry: entry[1].points
        )
        alternatives = {
            "sell": next(move for move in portions if move.sale and move.sale.mushroom == dish.mushroom)
        }
        # A separate search selects the waiting move, so that the comparison has no selection bias.
        if waiting_moves := [
            move
            for move, portion in portions.items()
            if not move.dish and not (portion and portion.mushroom == dish.mushroom)
        ]:
            budget = Budget(simulations=_SELECTION_SIMULATIONS, seed=self._draw_seed())
            alternatives["wait"] = suggest(view, budget, self._bot, waiting_moves).move
        leads = self._search_leads(view, [cook, *alternatives.values()])
        gains = {name: leads[move] - leads[cook] for name, move in alternatives.items()}
        yield Observation(
            f"sell.{dish.mushroom}.{'sticks' if view.me.sticks else 'no_sticks'}", gains["sell"]
        )
        if "wait" in gains:
            can_grow = dish.mushroom in view.forest + view.decay
            free_count = min(MAX_FREE_SLOT_COUNT, view.me.free_capacity)
            yield Observation(
                f"wait.{'in_sight' if can_grow else 'not_in_sight'}.{free_count}", gains["wait"]
            )
        if is_checked:
            seed = self._draw_seed()
            cook_lead = self._valuator.play_view(view, seed, cook)
            for name, move in alternatives.items():
                yield Observation(f"check.{name}.estimated", gains[name])
                yield Observation(
                    f"check.{name}.played", self._valuator.play_view(view, seed, move) - cook_lead
                )
