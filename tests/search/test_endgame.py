"""The solver against plain minimax over the Python interface."""

from dataclasses import replace
from itertools import islice

import pytest
from positions import build_endgame, build_player, iterate_random_game

from funjai.engine import Card, Game, Portion
from funjai.search import LEVELS, STRONGEST, Budget, Puct, SearchParams, suggest


def compute_minimax(record, seat):
    """Return the final leads of `seat`, in points and in mushrooms cooked, with best play after `record`."""
    game = Game.replay(record)
    view = game.view(seat)
    if game.over:
        return view.me.score - view.opponent.score, view.me.cooked - view.opponent.cooked
    values = [compute_minimax(append_move(record, move), seat) for move in game.legal_moves]
    return max(values) if game.turn == seat else min(values)


def append_move(record, move):
    """Return a copy of `record` with `move` at its end."""
    return type(record)(record.deck, record.night_deck, (*record.moves, move))


def iterate_perfect_information_endings():
    """Yield games with three forest cards, no hidden night card, and a few moves that include a dish."""
    for seed in range(1000):
        for game in iterate_random_game(seed):
            view = game.view(game.turn)
            is_small = len(view.forest) == 3 and 1 < len(view.legal_moves) < 9
            has_hidden_card = view.opponent.unknown_night or Card.MOON in view.forest + view.decay
            if is_small and not has_hidden_card and any(move.dish for move in view.legal_moves):
                yield game


def test_perfect_information_endings_match_minimax():
    for game in islice(iterate_perfect_information_endings(), 6):
        analysis = suggest(game.view(game.turn), Budget(simulations=10**6))
        value_by_move = {
            move: compute_minimax(append_move(game.record, move), game.turn) for move in game.legal_moves
        }
        assert analysis.stats.solved
        assert value_by_move[analysis.move][0] == max(value_by_move.values())[0]
        for candidate in analysis.candidates:
            value = value_by_move[candidate.move]
            assert candidate.lead == value[0]
            if value == (0, 0):
                assert candidate.win_probability == 0.5
            else:
                assert candidate.win_probability == (1 if value > (0, 0) else 0)


def solve_porcini_ending(bot):
    """Return `bot`'s win probabilities by move text, when 1 of 8 night cards gives the opponent a dish."""
    opponent = build_player("porcini", unknown_night=1)
    view = build_endgame("2 basket", "pan", opponent=opponent, dishes=(Portion(Card.TREE_EAR, 3),))
    candidates = suggest(view, bot=bot).candidates
    return {str(candidate.move): candidate.win_probability for candidate in candidates}


def test_unknown_night_cards_are_averaged_over():
    uniform_belief_bot = replace(STRONGEST, algorithm=Puct(SearchParams(belief_logit_scale=0)))
    win_probabilities = solve_porcini_ending(uniform_belief_bot)
    assert win_probabilities == pytest.approx({"take 1": 1, "take 2": 1, "pan": 7 / 8})


def test_the_belief_favors_a_night_card_that_matches_the_opponents_hand():
    win_probabilities = solve_porcini_ending(STRONGEST)
    assert 0 < win_probabilities["pan"] < 7 / 8 < win_probabilities["take 1"] == 1


@pytest.mark.parametrize("bot", LEVELS, ids=lambda bot: bot.name)
def test_a_dish_is_preferred_among_moves_of_equal_value(bot):
    view = build_endgame("2 basket", "3 honey_fungus, pan", opponent=build_player("3 tree_ear, pan"))
    assert str(suggest(view, bot=bot).move) == "cook honey_fungus 3 hand"


def test_a_budget_too_small_to_solve_still_gives_a_move():
    view = build_endgame(
        "3 moon, 5 pan", "4 shiitake, 3 porcini", sticks=9, opponent=build_player(unknown_night=3, sticks=9)
    )
    analysis = suggest(view, Budget(simulations=50))
    assert not analysis.stats.solved
    assert analysis.move in view.legal_moves
