"""The reasons of hints. `make judgement` runs longer versions."""

import re
from collections import Counter
from statistics import fmean

import pytest
from explanation_helpers import (
    collect_clear_hints,
    get_explained_share,
    load_case,
    measure_by_rollout,
    run_search,
    verify_by_rollout,
)
from positions import build_endgame, build_player, build_position

from funjai.coach.advice import explain_candidates
from funjai.coach.facts import list_facts
from funjai.coach.values import get_card_value
from funjai.engine import Card, Game
from funjai.engine.cards import MUSHROOMS, to_day_card
from funjai.engine.moves import MOVE_BY_CODE
from funjai.engine.tracking import get_taken_cards
from funjai.i18n import ENGLISH, negotiate_translator
from funjai.search import LEVELS, Budget, SearchConfig, suggest
from funjai.wire.reasons import reason_to_proto

BUDGET = Budget(simulations=2500, seed=1)


def explain_view(view, budget=BUDGET):
    """Search `view` with `budget`, and return the `Advice` of each candidate, best first."""
    search = run_search(SearchConfig.resolve(view, budget))
    return explain_candidates(search, search.build_analysis())


@pytest.fixture(scope="module")
def hints():
    """Positions whose best move is clearly better than the runner-up."""
    return collect_clear_hints(300, BUDGET)


def test_a_first_reason_accounts_for_most_of_the_gap_and_often_concerns_the_opponent(hints):
    assert sum(best.reasons[0].kind == "SEARCH_GAP" for _, best, _ in hints) <= 0.03 * len(hints)
    assert sum(best.reasons[0].is_about_opponent for _, best, _ in hints) >= len(hints) / 4
    assert fmean(get_explained_share(best, alternative) >= 0.5 for _, best, alternative in hints) > 0.85


def test_reasons_are_confirmed_by_independent_rollouts(hints):
    verdicts = verify_by_rollout(hints[:120], rollout_count=12)
    assert sum(verdicts) >= 0.85 * len(verdicts) > 50


def test_the_points_of_a_dish_reason_agree_with_independent_games(hints):
    errors = [
        measure_by_rollout(view, advice.candidate.move, reason, rollout_count=12) - reason.points
        for view, advice, _ in hints
        for reason in advice.reasons
        if reason.kind.endswith("_DISH") and reason.rival and view.deck_size < 12
    ]
    assert len(errors) > 10
    assert fmean(map(abs, errors)) < 3  # The mean of 12 games is itself about 1.5 points off.


def count_mushrooms(cards, kind):
    """Count the mushrooms of `kind` in `cards`, with a night card as two. Other kinds of card count as 0."""
    return sum(1 + (card != kind) for card in cards if to_day_card(card) == kind) * (kind in MUSHROOMS)


def play_move(view, move):
    """Return the mover's `PlayerView` after `move` is played in a deal that agrees with `view`."""
    game = Game.from_view(view, 0)
    game.play(move)
    return game.view(0).me


def compute_expected_figures(view, candidate, reason):
    """Return the `number` and the `points` that the engine gives for `reason`, or None for an estimate."""
    better_move, worse_move = (candidate.move, reason.rival)[:: -1 if reason.is_drawback else 1]
    available_cards = view.forest + view.decay + view.unseen
    available_count = count_mushrooms(available_cards, reason.card) or available_cards.count(reason.card)
    match reason.kind:
        case "COMPLETES":
            hand = Counter(view.me.hand + get_taken_cards(view, candidate.move))
            dishes = [move.dish for move in MOVE_BY_CODE if move.dish and move.dish.mushroom == reason.card]
            dishes = [
                dish
                for dish in dishes
                if not Counter(dish.cards) - hand
                and dish.size <= count_mushrooms(hand.elements(), reason.card)
            ]
            return max(dish.size for dish in dishes), max(dish.points for dish in dishes)
        case "PLANS_DISH":
            dish = next(step.move.dish for step in candidate.continuation if step.mine and step.move.dish)
            return dish.size, dish.points
        case "DENIES" | "OPPONENT_TAKES":
            return count_mushrooms(view.opponent.hand, reason.card), 0
        case "GETS_LATER":
            return count_mushrooms(view.me.hand, reason.card), 0
        case "GETS_NOW" | "MISSES":
            return count_mushrooms(view.me.hand + get_taken_cards(view, better_move), reason.card), 0
        case "KEEPS" | "SPENDS":
            return available_count, 0
        case "AVOIDS_CLUTTER" | "CLUTTERS":
            return available_count - get_taken_cards(view, worse_move).count(reason.card), 0
        case "SAVES_STICKS" | "FEWER_STICKS":
            assert bool(reason.form) == (not play_move(view, worse_move).sticks)
            return play_move(view, better_move).sticks - play_move(view, worse_move).sticks, 0
        case "MORE_ROOM" | "LESS_ROOM":
            return play_move(view, better_move).free_capacity - play_move(view, worse_move).free_capacity, 0
        case "AVOIDS_POISON" | "POISON":
            return max(0, -play_move(view, worse_move).free_capacity) * bool(
                view.forest[1:] or not worse_move.slot
            ), 0
        case "MORE_CARDS" | "FEWER_CARDS":
            return len(get_taken_cards(view, better_move)), 0
        case "VALUABLE_CARD" | "PASSES_UP":
            return 0, round(get_card_value(reason.card, view.deck_size))
    return None


@pytest.mark.parametrize(
    "budget", [BUDGET, Budget(simulations=600, time_ms=29, seed=1)], ids=["full", "quick"]
)
def test_every_quoted_number_agrees_with_the_engine(budget):
    checked_kinds, translators = set(), (ENGLISH, negotiate_translator("ko"))
    for seed in range(4):
        game = Game.deal(50 + seed)
        while not game.over:
            view = game.view(game.turn)
            best, *others = explain_view(view, budget)
            for advice in (best, *others):
                assert advice.reasons
                gap_points = max(0, best.candidate.lead - advice.candidate.lead)
                assert (
                    advice is best
                    or advice.same_as
                    or sum(item.worth for item in advice.reasons) <= gap_points + 1e-9
                )
                for reason in advice.reasons if not advice.same_as else ():
                    assert reason.is_drawback == (advice is not best)
                    if expected := compute_expected_figures(view, advice.candidate, reason):
                        assert (reason.number, reason.points) == expected, (view, advice)
                        checked_kinds.add(reason.kind)
                    if reason.chance != reason.rival_chance:
                        is_adverse = reason.kind in ("OPPONENT_TAKES", "OPPONENT_TAKES_PILE", "HAND_JAMS")
                        assert (reason.chance < reason.rival_chance) == (is_adverse != reason.is_drawback)
                        assert reason.card is None or reason.card in view.forest + view.decay
                    for translator in translators:
                        text = reason_to_proto(translator, reason, True).text.replace("버섯 2개 몫", "")
                        assert set(map(int, re.findall(r"\d+", text))) <= {
                            reason.number,
                            reason.points,
                            round(reason.worth),
                        }
            game.play(suggest(view, Budget(seed=seed), LEVELS[1]).move)
    assert len(checked_kinds) >= 14


def test_a_denial_names_the_card_and_what_the_opponent_holds():
    view = build_position("2 tree_ear, morel", sticks=1, opponent=build_player("2 morel", sticks=4))
    reason = explain_view(view)[0].reasons[0]
    assert (reason.kind, reason.card, reason.number, reason.is_certain) == (
        "OPPONENT_TAKES",
        Card.MOREL,
        2,
        True,
    )
    assert reason_to_proto(ENGLISH, reason, False).text.startswith(
        "It keeps the morel from you. You already hold 2."
    )


def test_a_completed_dish_includes_the_seasoning_in_the_hand():
    view, _ = load_case("seasoned-dish")
    candidate = next(item.candidate for item in explain_view(view) if item.candidate.move.slot == 2)
    fact = list_facts(view, candidate, solved=False)[0]
    assert (fact.kind, fact.number, fact.points) == ("COMPLETES", 5, 18)


def test_a_large_gap_is_explained_by_the_cards_that_cause_it():
    best, *others = explain_view(load_case("large-gap")[0])
    for advice in (best, *others):
        assert advice.reasons[0].card in (Card.PORCINI, Card.CHANTERELLE, Card.MOON)
    assert sum(reason.worth for reason in best.reasons) > 0.7 * (
        best.candidate.lead - others[0].candidate.lead
    )


def test_equivalent_moves_are_grouped_and_equal_moves_get_as_good():
    advice = explain_view(build_position("2 pan", "3 morel, pan"))
    distinct_move_texts = [str(item.candidate.move).rpartition(" ")[0] for item in advice if not item.same_as]
    assert (distinct_move_texts.count("take"), distinct_move_texts.count("cook morel 3")) == (1, 1)
    assert explain_view(build_endgame("basket butter"))[0].reasons[0].kind == "AS_GOOD"
