"""How the search treats the hand that a determinization deals to the opponent."""

from dataclasses import replace
from itertools import count, islice
from statistics import fmean, pstdev

import pytest
from evaluators import create_value_evaluator
from positions import build_endgame, build_player, build_position

from funjai.engine import Card, Game
from funjai.engine.cards import FIRST_NIGHT_CARD, NIGHT_KIND_COUNT
from funjai.engine.jit import inline, kernel
from funjai.engine.moves import MOVE_BY_CODE
from funjai.network.features import BOTH_HANDS_OBSERVER, FeatureLists, extract_features
from funjai.search import LEVELS, STRONGEST, Bot, Budget, Puct, Search, SearchConfig, SearchParams, suggest
from funjai.search.node_keys import decode_key, get_move_key
from funjai.search.nodes import FIRST_ROOT_CHILD
from funjai.search.params import create_params_record
from funjai.search.root import LATE_GAME_MIN_SIMULATIONS

NO_SOLVER_BOT = replace(STRONGEST, endgames=False)
call_extract_features, call_get_move_key = kernel(extract_features), kernel(get_move_key)


@inline
def evaluate_night_deck(model, state, observer):
    """Return the mover's value. For BOTH_HANDS_OBSERVER, seat 0 leads by the night deck's kind sum."""
    lead = 0.0
    if observer == BOTH_HANDS_OBSERVER:
        for index in range(state.night_deck_size):
            lead += state.night_deck[index] - FIRST_NIGHT_CARD
    return 0.5, -lead if state.turn else lead


NIGHT_DECK_BOT = Bot("night deck", 1, evaluator=create_value_evaluator(evaluate_night_deck))


def compute_leads(use_control_variate):
    """Return the candidates' leads for each of 24 seeds: one search is too noisy for the assertions."""
    view = build_position("morel pan", "2 shiitake, pan", sticks=3, opponent=build_player(unknown_night=1))
    params = SearchParams(shared_determinizations=False, hand_control_variate=use_control_variate)
    bot = replace(NIGHT_DECK_BOT, algorithm=Puct(params))
    analyses = (suggest(view, Budget(simulations=600, seed=seed), bot) for seed in range(24))
    return [[candidate.lead for candidate in analysis.candidates] for analysis in analyses]


@pytest.mark.parametrize("use_control_variate", [False, True])
def test_leaves_are_evaluated_with_the_sampled_hand_and_average_over_it(use_control_variate):
    kind_sum = sum(range(NIGHT_KIND_COUNT))
    mean_lead = fmean(map(fmean, compute_leads(use_control_variate)))  # The standard deviation is 0.03.
    assert mean_lead == pytest.approx(kind_sum - kind_sum / NIGHT_KIND_COUNT, abs=0.2)


def test_moves_of_equal_value_differ_less_with_the_control_variate():
    corrected_spread = fmean(map(pstdev, compute_leads(use_control_variate=True)))
    uncorrected_spread = fmean(map(pstdev, compute_leads(use_control_variate=False)))
    assert corrected_spread / uncorrected_spread < 1 / 3  # The mean is 0.12, the standard deviation 0.014.


def test_only_the_both_hands_observer_sees_the_other_hand():
    def extract_bytes(night_card, observer):
        """Return the bytes of the features for `observer` when the opponent holds a hidden `night_card`."""
        state = build_position(opponent=build_player(night_card)).build_state()
        state["players"][1]["known_hand"] = 0
        call_extract_features(state, observer, lists := FeatureLists.create_record())
        return lists.tobytes()

    assert extract_bytes("night_porcini", 0) == extract_bytes("night_shiitake", 0)
    assert extract_bytes("night_porcini", BOTH_HANDS_OBSERVER) != extract_bytes(
        "night_shiitake", BOTH_HANDS_OBSERVER
    )


def test_a_take_has_a_node_for_none_one_or_more_of_that_card_in_hand():
    params, slot_index = create_params_record(SearchParams()), 1
    hands = "pan", "porcini", "2 porcini", "night_porcini", "3 porcini"
    keys = [
        call_get_move_key(params, build_position("pan porcini", hand).build_state(), slot_index)
        for hand in hands
    ]
    assert len(set(keys[:3])) == 3 and len(set(keys[2:])) == 1
    assert set(map(decode_key, keys)) == {(MOVE_BY_CODE[slot_index], Card.PORCINI, False)}


def iterate_endings_with_hidden_cards():
    """Yield views of `skilled` games with at most 6 forest cards, and two or more hidden night cards."""
    for seed in count():
        game = Game.deal(seed)
        while len((view := game.view(game.turn)).forest) > 6:
            game.play(suggest(view, Budget(simulations=1, seed=seed), LEVELS[2]).move)
        if view.opponent.unknown_night >= 2 and len(view.legal_moves) > 1:
            yield view


def test_a_subtree_for_each_hand_brings_late_leads_nearer_to_the_solved_ones():
    def search_leads(view, bot, simulations):
        """Return the lead of each move in `view`."""
        candidates = suggest(view, Budget(simulations=simulations, seed=1), bot).candidates
        return {candidate.move: candidate.lead for candidate in candidates}

    errors_by_deck_size = {0: [], -1: []}  # With -1, no position is of the late game.
    for view in islice(iterate_endings_with_hidden_cards(), 12):
        solved_leads = search_leads(view, STRONGEST, 200_000)
        for deck_size, errors in errors_by_deck_size.items():
            bot = replace(STRONGEST, algorithm=Puct(SearchParams(late_deck_size=deck_size)), endgames=False)
            errors += [
                abs(lead - solved_leads[move]) for move, lead in search_leads(view, bot, 10_000).items()
            ]
    assert fmean(errors_by_deck_size[0]) < 0.75 * fmean(errors_by_deck_size[-1])


def test_only_a_large_search_of_the_late_game_has_a_node_for_each_hand():
    def count_hand_nodes(view, simulations):
        """Return how many children of the first root move stand for a hand."""
        search = Search(SearchConfig.resolve(view, Budget(simulations=simulations, seed=1), NO_SOLVER_BOT))
        search.run()
        records, keys, _ = search.workers[0].nodes
        first_child, child_count = records[["first_child", "child_count"]][FIRST_ROOT_CHILD].item()
        return (keys[first_child : first_child + child_count] >= 2**15).sum()

    opponent = build_player(unknown_night=1)
    ending_view = build_endgame("4 pan", "3 morel", opponent=opponent)
    unseen_night_count = sum(card >= FIRST_NIGHT_CARD for card in ending_view.unseen)
    assert count_hand_nodes(ending_view, 2000) == unseen_night_count > 1
    assert count_hand_nodes(ending_view, LATE_GAME_MIN_SIMULATIONS) == 0
    assert count_hand_nodes(build_position(opponent=opponent), 2000) == 0
    assert max(bot.get_max_simulations(0) for bot in LEVELS[:-1]) <= LATE_GAME_MIN_SIMULATIONS
