"""The search: information hiding, determinism, budgets, threads and the quality of its moves."""

import math
import random
from contextlib import contextmanager
from dataclasses import replace
from statistics import fmean
from types import SimpleNamespace

import numpy as np
import pytest
from evaluators import create_value_evaluator
from positions import (
    build_endgame,
    build_player,
    build_position,
    get_hidden_hand,
    iterate_random_game,
    resample_hidden_cards,
)

from funjai.engine import Action, Card, FungiError, GameOver, Portion, parse_move
from funjai.engine.jit import inline, kernel
from funjai.search import LEVELS, STRONGEST, TEXTBOOK, Bot, Budget, Search, SearchConfig, suggest, worker
from funjai.search.config import MAX_SIMULATIONS
from funjai.search.early_stopping import MIN_STOP_SIMULATIONS
from funjai.search.nodes import FIRST_ROOT_CHILD, NODE_BYTES, ROOT
from funjai.search.search import CpuAllocator
from funjai.search.throughput import SLICE_SECONDS, ThroughputEstimator
from funjai.search.workspace import build_search_runner, create_workspace

NO_SOLVER_BOT = replace(STRONGEST, name="tree only", endgames=False)
FOR_BOTH_ALGORITHMS = pytest.mark.parametrize("bot", [STRONGEST, TEXTBOOK], ids=lambda bot: bot.name)
OPENING_VIEW = build_position("morel pan", "2 shiitake, pan", sticks=3, opponent=build_player(unknown_day=3))


call_run_search = kernel(build_search_runner(STRONGEST.evaluator.functions), cached=False)


def search_view(view, bot=STRONGEST, simulations=2000, seed=1):
    """Search `view` with `bot`, and return the selected move and the candidates."""
    analysis = suggest(view, Budget(simulations=simulations, seed=seed), bot)
    return analysis.move, analysis.candidates


def search_move_text(view, bot=STRONGEST):
    """Return the text of the move that `bot` selects in `view` after 5,000 simulations."""
    return str(search_view(view, bot, 5000)[0])


def get_phase(view):
    """Return the phase of the game in `view`: "discarding", "deck" or "ending"."""
    if view.me.free_capacity < 0:
        return "discarding"
    return "deck" if view.deck_size else "ending"


@pytest.mark.parametrize("bot", [STRONGEST, LEVELS[0], TEXTBOOK], ids=lambda bot: bot.name)
def test_games_that_differ_only_in_hidden_cards_get_the_same_result(bot):
    phases_with_different_hand = set()
    for seed in range(4):
        for ply, game in enumerate(iterate_random_game(seed)):
            view = game.view(game.turn)
            if game.over or (ply % 8 and get_phase(view) == "deck"):
                continue
            resampled = resample_hidden_cards(game, ply)
            assert search_view(view, bot, 300) == search_view(resampled.view(resampled.turn), bot, 300)
            if get_hidden_hand(game) != get_hidden_hand(resampled):
                phases_with_different_hand.add(get_phase(view))
    assert phases_with_different_hand == {"deck", "discarding", "ending"}


@FOR_BOTH_ALGORITHMS
def test_equal_seeds_give_equal_results_and_different_seeds_do_not(bot):
    assert (
        search_view(OPENING_VIEW, bot)
        == search_view(OPENING_VIEW, bot)
        != search_view(OPENING_VIEW, bot, seed=2)
    )


@FOR_BOTH_ALGORITHMS
def test_a_result_does_not_depend_on_uninitialized_memory(bot, monkeypatch):
    def search_game(fill_byte):
        """Return the results for every position of a game, with `np.empty` filled with `fill_byte`."""

        def create_filled_array(shape, dtype):
            """Return an array of `shape` and `dtype` in which every byte is `fill_byte`."""
            array = np.zeros(shape, dtype)
            array.view(np.uint8)[:] = fill_byte
            return array

        monkeypatch.setattr(np, "empty", create_filled_array)
        views = (game.view(game.turn) for game in iterate_random_game(1) if not game.over)
        return [search_view(view, bot, 500) for view in views]

    assert search_game(0) == search_game(0x7F) == search_game(0xFF)


@pytest.fixture
def create_timed_search(monkeypatch):
    """Return a factory of searches of OPENING_VIEW, whose clock advances by a fixed time per simulation."""
    clock = SimpleNamespace(seconds=0.0, perf_counter=lambda: clock.seconds)
    for module in ("funjai.search.search", "funjai.search.worker"):
        monkeypatch.setattr(f"{module}.time", clock)

    def create_search(budget, bot=STRONGEST, simulations_per_second=100_000):
        """Return a `Search` by `bot` within `budget` that runs at `simulations_per_second`."""
        search = Search(SearchConfig.resolve(OPENING_VIEW, budget, bot))
        run_simulations = search.workers[0]._run_simulations

        def simulate_and_advance_clock(tree, nodes, context, simulation_count):
            """Run `simulation_count` simulations, and add their duration to the fake clock."""
            run_simulations(tree, nodes, context, simulation_count)
            clock.seconds += simulation_count / simulations_per_second

        search.workers[0].throughput = ThroughputEstimator()
        search.workers[0]._run_simulations = simulate_and_advance_clock
        return search

    return create_search


@FOR_BOTH_ALGORITHMS
def test_pauses_do_not_change_the_result(bot, create_timed_search):
    paused, pause_count = create_timed_search(Budget(simulations=2000, seed=1), bot), 0
    while not paused.is_done:
        paused.run(0.0002)
        paused.build_analysis()
        pause_count += 1
    assert pause_count > 50
    assert paused.build_analysis().candidates == search_view(OPENING_VIEW, bot)[1]


@FOR_BOTH_ALGORITHMS
@pytest.mark.parametrize(("simulations", "threads"), [(1, 1), (3, 4), (5000, 1), (100_001, 3)])
def test_the_search_runs_exactly_the_requested_simulations(bot, simulations, threads):
    analysis = suggest(OPENING_VIEW, Budget(simulations=simulations, threads=threads), bot)
    assert analysis.stats.simulations == simulations
    assert sum(candidate.visits for candidate in analysis.candidates) == simulations


@pytest.mark.parametrize("simulations_per_second", [50_000, 100_000, 1_000_000])
def test_a_search_ends_at_its_time_limit(create_timed_search, simulations_per_second):
    search = create_timed_search(Budget(time_ms=50, simulations=10**6), STRONGEST, simulations_per_second)
    search.run()
    assert search.stats.elapsed_ms == pytest.approx(50, abs=1.1)
    assert search.stats.elapsed_ms == pytest.approx(1000 * search.stats.simulations / simulations_per_second)


def test_the_throughput_estimate_recovers_from_stalled_slices():
    throughput = ThroughputEstimator()
    for _ in range(10):
        throughput.record_sample(throughput.get_slice_size(math.inf), 1.0)
    for _ in range(10):
        simulation_count = throughput.get_slice_size(math.inf)
        throughput.record_sample(simulation_count, simulation_count / 300_000)
    assert throughput.get_slice_size(math.inf) == pytest.approx(300_000 * SLICE_SECONDS, rel=0.01)


class LimitedCpuAllocator(CpuAllocator):
    """Grants the main thread `slice_count` slices, and an extra core only from the tenth request on."""

    def __init__(self, slice_count=10**6):
        self.remaining_slices, self.request_count = slice_count, 0

    def acquire_core(self):
        """Return the seconds for a minimal slice, or 0 once all the slices are create_filled_array."""
        self.remaining_slices -= 1
        return 1e-9 if self.remaining_slices >= 0 else 0

    @contextmanager
    def try_acquire_extra_core(self):
        """Yield whether this is the tenth request or a later one."""
        self.request_count += 1
        yield self.request_count >= 10


def test_a_search_that_is_denied_a_core_ends_below_its_minimum_simulations():
    search = Search(
        SearchConfig.resolve(OPENING_VIEW, Budget(time_ms=10**6)), LimitedCpuAllocator(slice_count=2)
    )
    search.run()
    assert search.is_done
    assert not search.has_min_simulations
    assert search.simulations <= 2 * len(OPENING_VIEW.legal_moves) + 16


@pytest.mark.parametrize("bot", [replace(STRONGEST, endgames=False), TEXTBOOK], ids=lambda bot: bot.name)
def test_an_ending_does_not_change_the_throughput_estimate_of_other_searches(bot, monkeypatch):
    monkeypatch.setattr(bot.throughput, "simulations_per_second", initial_rate := 100_000.0)
    suggest(build_endgame("pan butter", "3 morel"), Budget(simulations=5000), bot)
    assert bot.throughput.simulations_per_second == initial_rate
    suggest(OPENING_VIEW, Budget(simulations=5000), bot)
    assert bot.throughput.simulations_per_second != initial_rate


def test_helper_threads_do_not_shrink_the_main_tree_and_retry_for_a_core():
    single_threaded, multithreaded = (
        Search(SearchConfig.resolve(OPENING_VIEW, Budget(60_000, threads=threads)), LimitedCpuAllocator())
        for threads in (1, 4)
    )
    assert len(multithreaded.workers[0].nodes.records) == len(single_threaded.workers[0].nodes.records)
    while not all(thread_worker.simulations for thread_worker in multithreaded.workers):
        assert not multithreaded.is_done
        multithreaded.run(0.05)


def test_more_threads_do_not_change_a_small_search_or_an_ending():
    ending_view = build_endgame(
        "moon 4 pan", "4 shiitake, 3 porcini", sticks=2, opponent=build_player(unknown_night=1)
    )
    for view, simulations in ((OPENING_VIEW, 8000), (ending_view, 8000), (ending_view, 10**6)):
        single_threaded, multithreaded = (
            suggest(view, Budget(None, simulations, threads, 1)) for threads in (1, 8)
        )
        assert single_threaded.candidates == multithreaded.candidates
    assert multithreaded.stats.solved


@FOR_BOTH_ALGORITHMS
def test_counters_do_not_overflow_at_the_largest_budget(bot):
    config = SearchConfig.resolve(OPENING_VIEW, Budget(simulations=2000, seed=1), bot)
    search = Search(config)
    search.workers[0].nodes.records[ROOT]["availability"] = 2**31 - 1
    search.run()
    assert search.build_analysis().candidates == search_view(OPENING_VIEW, bot)[1]


@FOR_BOTH_ALGORITHMS
def test_a_root_move_still_averages_its_results_at_the_largest_budget(bot):
    config = SearchConfig.resolve(OPENING_VIEW, Budget(simulations=2000, seed=1), bot, ["take 1"])
    (main_worker,) = Search(config).workers
    main_worker.run(1)
    node = main_worker.nodes.records[FIRST_ROOT_CHILD]
    node["visits"] = node["availability"] = MAX_SIMULATIONS
    main_worker.tree["root_utility_sums"][0] = initial_sum = 0.5 * MAX_SIMULATIONS
    main_worker.run(1000)
    (stats,) = main_worker.read_move_stats().values()
    assert stats.weight == MAX_SIMULATIONS + 1000
    assert 100 < stats.utility_sum - initial_sum < 1100


def test_a_default_search_stops_early_and_reproducibly_on_a_clear_decision():
    clear_view = build_position("3 honey_fungus, morel", "2 morel", sticks=2)
    close_view = build_position("2 pan")
    analysis, repeated_analysis = (suggest(clear_view, Budget(seed=1)) for _ in range(2))
    assert analysis.candidates == repeated_analysis.candidates
    # About one search of `close_view` in 30 stops early, and this allows four of six to.
    close_simulations = fmean(suggest(close_view, Budget(seed=seed)).stats.simulations for seed in range(6))
    assert MIN_STOP_SIMULATIONS == analysis.stats.simulations < close_simulations / 10


def test_a_workspace_search_does_not_depend_on_the_hidden_cards_of_its_state():
    def search_to_node_bytes(game):
        """Search the state of `game` in a new workspace, and return the bytes of its nodes."""
        workspace = create_workspace(STRONGEST.evaluator, 400)
        records, keys, _ = workspace.nodes
        records.view(np.uint8).fill(0)
        keys.fill(0)
        call_run_search(workspace, game.state, 400, 1)
        return records.tobytes(), keys.tobytes()

    for ply, game in enumerate(iterate_random_game(2)):
        if not game.over and ply % 5 == 0:
            assert search_to_node_bytes(game) == search_to_node_bytes(resample_hidden_cards(game, ply))


def test_a_custom_evaluator_determines_the_move():
    @inline
    def evaluate_stick_lead(model, state, observer):
        """Return a win probability that rises with the mover's lead in sticks, and a lead of 0."""
        return 0.5 + (state.players[state.turn].sticks - state.players[1 - state.turn].sticks) / 99, 0.0

    bot = Bot("stick maximizer", 300, evaluator=create_value_evaluator(evaluate_stick_lead))
    assert suggest(build_position(hand="3 morel"), Budget(simulations=8), bot).move.sale.sticks == 12


@pytest.mark.parametrize("bot", LEVELS, ids=lambda bot: bot.name)
def test_no_level_makes_a_needless_sale_or_places_a_third_pan(bot):
    ending_view = build_endgame("3 basket", "2 tree_ear, pan", empty_pans=2)
    opening_view = build_position("shiitake porcini", "shiitake porcini pan", empty_pans=2)
    assert {search_view(ending_view, bot, seed=seed)[0].action for seed in range(30)} == {Action.TAKE}
    results = [search_view(opening_view, bot, seed=seed) for seed in range(100)]
    assert all(move.action is Action.TAKE or move == candidates[0].move for move, candidates in results)
    # The pan is never sampled by temperature, but the expert's search ranks it first for 0.15% of seeds.
    assert sum(move.action is not Action.TAKE for move, _ in results) <= 3


def test_a_forced_move_is_not_searched():
    view = build_position(hand="tree_ear lawyers_wig shiitake porcini morel butter cider chanterelle")
    analysis = suggest(view, Budget(time_ms=10**6))
    assert (analysis.move.action, analysis.stats.simulations) == (Action.PASS, 1)


@FOR_BOTH_ALGORITHMS
def test_a_search_continues_in_a_full_tree_without_adding_nodes(bot, monkeypatch):
    monkeypatch.setattr(worker, "MAX_EXPANSIONS", 100)
    analysis = suggest(OPENING_VIEW, Budget(simulations=20_000, seed=1), bot)
    assert sum(candidate.visits for candidate in analysis.candidates) == 20_000
    assert analysis.stats.memory <= 1800 * NODE_BYTES + 100 * bot.algorithm.expansion_bytes


def test_a_search_can_be_limited_to_some_moves():
    requested_moves = [parse_move(text, OPENING_VIEW) for text in ("pan", "take 4")]
    analysis = suggest(OPENING_VIEW, Budget(simulations=500), moves=requested_moves)
    assert {candidate.move for candidate in analysis.candidates} == set(requested_moves)
    with pytest.raises(FungiError, match="slot 8 costs 6 sticks"):
        suggest(OPENING_VIEW, moves=[replace(requested_moves[1], slot=8)])


def test_searching_a_finished_game_raises_game_over():
    with pytest.raises(GameOver):
        suggest(build_endgame(""))


@pytest.mark.parametrize("bot", [*LEVELS, NO_SOLVER_BOT, TEXTBOOK], ids=lambda bot: bot.name)
def test_the_search_cooks_for_the_win_on_the_last_turn(bot):
    opponent = build_player(dishes=(Portion(Card.SHIITAKE, 5),))
    view = build_endgame("pan", "3 morel, 3 tree_ear", opponent=opponent)
    assert {str(search_view(view, bot, seed=seed)[0]) for seed in range(10)} == {"cook morel 3 table"}


@pytest.mark.parametrize("bot", [STRONGEST, NO_SOLVER_BOT], ids=lambda bot: bot.name)
@pytest.mark.parametrize("leader", ["me", "opponent"])
def test_the_search_plays_for_points_in_a_decided_game(bot, leader):
    dishes = Portion(Card.MOREL, 3), Portion(Card.CHANTERELLE, 4, night=True, cider=1)
    player_dishes, opponent_dishes = (dishes, ()) if leader == "me" else ((), dishes)
    view = build_endgame(
        "2 basket",
        "4 shiitake, butter, 3 tree_ear",
        dishes=player_dishes,
        opponent=build_player(dishes=opponent_dishes),
    )
    assert search_move_text(view, bot) == "cook shiitake 4 butter table"


def test_the_search_takes_the_third_morel():
    assert search_move_text(build_position("3 honey_fungus, morel", "2 morel", sticks=2)) == "take 4"


def test_the_search_takes_the_morel_that_the_opponent_needs():
    view = build_position("2 honey_fungus, morel", sticks=1, opponent=build_player("2 morel"))
    assert search_move_text(view) == "take 3"


def test_the_search_keeps_a_dish_when_it_must_discard():
    view = build_position(hand="3 morel, tree_ear, pan", poison_turns=2)
    assert search_move_text(view) in ("discard tree_ear", "discard pan")


@pytest.mark.parametrize("bot", [STRONGEST, NO_SOLVER_BOT], ids=lambda bot: bot.name)
def test_the_search_cooks_a_partial_dish_when_that_scores_more(bot):
    # The hand is too full to take the last porcini first, and the opponent can only pass.
    single_cards = "tree_ear lawyers_wig shiitake morel"
    opponent = build_player(f"{single_cards} honey_fungus butter cider chanterelle")
    hand = f"3 porcini, night_porcini, {single_cards}"
    view = build_endgame("butter cider porcini butter cider pan", hand, opponent=opponent, empty_pans=2)
    assert search_move_text(view, bot) in ("cook porcini 3 table", "cook porcini 1 night table")


def test_a_temperature_samples_worse_moves_less_often_up_to_the_maximum_regret():
    bot, rng = replace(LEVELS[0], temperature=1.0), random.Random(0)
    indices = [bot.sample_move_index([3.0, 2.0, -30.0], 40, rng) for _ in range(4000)]
    assert indices.count(1) / indices.count(0) == pytest.approx(1 / math.e, rel=0.15)
    assert 2 not in indices


def test_no_budget_raises_the_simulation_count_of_a_capped_level():
    for bot in LEVELS[:-1]:
        analysis = suggest(OPENING_VIEW, Budget(time_ms=10**5, simulations=10**6), bot)
        assert analysis.stats.simulations == bot.simulations
