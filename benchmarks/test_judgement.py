"""Long checks of the accuracy of the bot's evaluations: `make judgement`. Every test prints its results."""

from collections import Counter
from itertools import count, islice
from statistics import fmean, stdev

import pytest
from explanation_helpers import collect_clear_hints, get_explained_share, run_search, verify_by_rollout
from positions import iterate_random_game

from funjai.coach.grades import Grade
from funjai.coach.grading import evaluate_move
from funjai.coach.review import review_game
from funjai.engine import Card, Game
from funjai.search import LEVELS, STRONGEST, Budget, suggest, warm_up
from funjai.search.levels import MIDDLE_LEVEL

pytestmark = pytest.mark.judgement


def iterate_self_play(seed, bot=STRONGEST, simulations=1000):
    """Play deal `seed` with `bot` in both seats. Yield (the one mutable Game, analysis) per decision."""
    game = Game.deal(seed)
    while not game.over:
        budget = Budget(simulations=simulations, seed=len(game.record.moves))
        analysis = suggest(game.view(game.turn), budget, bot)
        yield game, analysis
        game.play(analysis.move)


# Budgets are in simulations, so that the results do not depend on the machine's speed or load.
SIMULATIONS_PER_MS = 300  # the speed in docs/benchmarks.md
BUDGET_OPTIONS = {
    "default": {},
    "2,500": {"simulations": 2500},
    "10 ms": {"simulations": 10 * SIMULATIONS_PER_MS},
}
SAMPLING_INTERVAL = 9  # In decisions. A game's predictions are correlated, so more would add little.


def sample_predictions(seed):
    """Return (budget name, win probability, result) for sampled decisions of a self-play game of `seed`."""
    predictions = []
    for game, _ in iterate_self_play(seed):
        if len(game.movers) % SAMPLING_INTERVAL == seed % SAMPLING_INTERVAL:
            view = game.view(game.turn)
            for name, budget in BUDGET_OPTIONS.items():
                win_probability = suggest(view, Budget(**budget, seed=seed)).candidates[0].win_probability
                predictions.append((name, win_probability, game.turn))
    return [(name, win_probability, game.view(seat).result) for name, win_probability, seat in predictions]


def test_win_probabilities_are_calibrated_over_2000_games():
    deciles, gaps = {name: [[] for _ in range(10)] for name in BUDGET_OPTIONS}, []
    for seed in range(2000):
        for name, win_probability, result in sample_predictions(seed):
            deciles[name][min(9, int(10 * win_probability))].append((win_probability, result))
    for name in BUDGET_OPTIONS:
        for predictions in deciles[name]:
            mean_probability, mean_result = map(fmean, zip(*predictions, strict=True))
            print(
                f"{name}: claimed {mean_probability:.1%}, won {mean_result:.1%} "
                f"of {len(predictions)} decisions"
            )
            gaps.append(abs(mean_probability - mean_result))
    assert max(gaps) < 0.05


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.name)
def test_reviews_of_a_levels_self_play_match_its_calibrated_points_lost(level):
    reviews = []
    for seed in range(40):
        game = Game.deal(seed)
        while not game.over:
            game.play(suggest(game.view(game.turn), Budget(seed=1000 + len(game.movers)), level).move)
        reviews.append(review_game(game, Budget(), run_search))
    performances = [performance for review in reviews for performance in review.performances]
    points_lost = [performance.points_lost for performance in performances]
    grades = Counter(evaluation.grade for review in reviews for evaluation in review.evaluations)
    mistake_rate = (grades[Grade.MISTAKE] + grades[Grade.BLUNDER]) / sum(
        performance.decision_count for performance in performances
    )
    distances = Counter(
        abs(LEVELS.index(performance.level) - LEVELS.index(level)) for performance in performances
    )
    print(
        f"{level.name}: {fmean(points_lost):.3f} points lost a decision, {mistake_rate:.2%} mistakes; "
        f"of {len(points_lost)} players {distances[0]} matched with it, and {distances[1]} with the next"
    )
    assert level.evaluator.calibration.level_points_lost[level.name] == pytest.approx(
        fmean(points_lost), abs=3 * stdev(points_lost) / len(points_lost) ** 0.5
    )
    assert level is not STRONGEST or mistake_rate < 0.01


def test_default_grades_agree_with_those_of_100000_simulations():
    step_counts, overlooked_count = Counter(), 0
    for seed in range(5000, 5030):
        game, bots = Game.deal(seed), (LEVELS[1 + seed % 3], LEVELS[1 + seed // 3 % 3])
        while not game.over:
            view = game.view(game.turn)
            move = suggest(view, Budget(seed=seed + len(game.movers)), bots[game.turn]).move
            game.play(move)
            grade = evaluate_move(view, move, Budget(), run_search).grade
            if grade > Grade.BEST:
                long_grade = evaluate_move(view, move, Budget(simulations=100_000, seed=7), run_search).grade
                if grade > Grade.GOOD:
                    step_counts[abs(grade - long_grade)] += 1
                overlooked_count += long_grade > grade == Grade.GOOD
    count = step_counts.total()
    print(
        f"of {count} criticised moves, by steps of difference: {step_counts}; {overlooked_count} overlooked"
    )
    assert count - step_counts[0] <= 0.15 * count
    assert count - step_counts[0] - step_counts[1] <= 0.005 * count


def test_500_default_hints_have_reasons_that_rollouts_confirm():
    hints = collect_clear_hints(500, Budget(seed=2))
    shares = [get_explained_share(best, alternative) for _, best, alternative in hints]
    verdicts = verify_by_rollout(hints, rollout_count=20)
    kinds = Counter(alternative.reasons[0].kind for *_, alternative in hints)
    print(
        f"first reasons: {kinds}; {fmean(share >= 0.5 for share in shares):.0%} account for half of the gap; "
        f"{sum(verdicts)} of {len(verdicts)} are confirmed"
    )
    assert kinds["SEARCH_GAP"] <= 0.03 * len(hints)
    assert sum(best.reasons[0].is_about_opponent for _, best, _ in hints) >= len(hints) / 4
    assert fmean(verdicts) > 0.9


def iterate_open_endgames():
    """Yield games at their first choice with at most 7 forest cards and no hidden cards, without end."""
    for seed in count():
        bot_positions = (game for game, _ in iterate_self_play(seed, MIDDLE_LEVEL, 100))
        for game in bot_positions if seed % 2 else iterate_random_game(seed):
            view = game.view(game.turn)
            has_hidden_cards = (
                view.deck_size or view.opponent.unknown_night or Card.MOON in view.forest + view.decay
            )
            if 0 < len(view.forest) <= 7 and not has_hidden_cards and len(view.legal_moves) > 1:
                yield game
                break


def test_won_endings_are_converted_with_the_simulations_of_50_ms():
    warm_up()
    short_budget, long_budget = (Budget(simulations=ms * SIMULATIONS_PER_MS, seed=1) for ms in (50, 10_000))
    won_count, searches = 0, []
    for game in islice(iterate_open_endgames(), 1000):
        seat = game.turn
        solution = suggest(game.view(seat), long_budget)
        assert solution.stats.solved
        if solution.candidates[0].win_probability < 1:
            continue
        while not game.over:
            view = game.view(game.turn)
            analysis = suggest(view, short_budget if game.turn == seat else long_budget)
            if game.turn == seat and len(view.legal_moves) > 1:
                searches.append(analysis.stats)
            game.play(analysis.move)
        assert game.winner == seat, game.record
        won_count += 1
    max_elapsed_ms = max(stats.elapsed_ms for stats in searches)
    unsolved_count = sum(not stats.solved for stats in searches)
    print(
        f"{won_count} won endings, all converted; slowest move {max_elapsed_ms:.1f} ms; "
        f"{unsolved_count} moves not solved"
    )
