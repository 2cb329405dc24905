"""A user's evaluator in the arena, the coach, variance reduction and self-play."""

import json
import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from explanation_helpers import run_search
from positions import build_player, build_position, iterate_random_game
from servers import run_funjai

from funjai.coach.advice import explain_candidates
from funjai.coach.review import review_game
from funjai.coach.variance_reduction import compute_game_correction
from funjai.engine import Card, Game
from funjai.engine.jit import kernel
from funjai.lab.arena.evaluator_file import compute_code_digest, load_evaluator
from funjai.lab.arena.player_spec import parse_player
from funjai.lab.training.selfplay import self_play
from funjai.network import forward
from funjai.search import STRONGEST, Budget, NetworkEvaluator, SearchConfig
from funjai.search.evaluator import BOTH_HANDS_OBSERVER

EXAMPLE = Path(__file__).parents[2] / "examples/evaluator.py"
BUDGET = Budget(simulations=2000, seed=1)


@pytest.fixture(scope="module")
def heuristic():
    """The evaluator that examples/evaluator.py defines."""
    return load_evaluator(EXAMPLE)


@pytest.fixture
def _no_network(monkeypatch):
    """Fail the test if anything uses the network."""
    monkeypatch.setattr(forward, "create_network", lambda _: pytest.fail("the network was used"))


def test_the_example_beats_random_play_in_a_worker_process():
    name = f"master:simulations=100,evaluator={EXAMPLE}"
    process = run_funjai("arena", name, "random", "--deals", 5, "--jobs", 1, "--luck", 0, "--json")
    assert process.returncode == 0, process.stderr
    assert json.loads(process.stdout)["result"] > 0.7


@pytest.mark.usefixtures("_no_network")
def test_a_hint_is_explained_by_rollouts_with_the_bots_evaluator(heuristic):
    view = build_position("2 tree_ear, morel", sticks=1, opponent=build_player("2 morel", sticks=4))
    search = run_search(SearchConfig.resolve(view, BUDGET, replace(STRONGEST, evaluator=heuristic)))
    best, *_ = explain_candidates(search, search.build_analysis())
    reason = best.reasons[0]
    assert (str(best.candidate.move), reason.card) == ("take 3", Card.MOREL)
    assert reason.kind.startswith("OPPONENT") and reason.rival_chance > reason.chance


@pytest.mark.usefixtures("_no_network")
def test_reviews_corrections_and_self_play_use_the_given_evaluator(heuristic):
    game = list(iterate_random_game(1))[-1]
    review = review_game(game, Budget(simulations=100), run_search, evaluator=heuristic)
    assert all(performance.points_lost > 0 for performance in review.performances)
    assert compute_game_correction(game.record, heuristic, 0, 0) != (0, 0)
    assert len(self_play(heuristic, 4, 100, 1)) >= 100


def test_a_pickle_and_the_digest_follow_the_loaded_source(heuristic, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "funjai.lab.arena.evaluator_file._check_evaluator", lambda _: None
    )  # It only compiles.
    path = Path(shutil.copy(EXAMPLE, tmp_path))
    original = parse_player(f"master:evaluator={path}")
    pickled = pickle.dumps(original)
    path.write_text(path.read_text().replace("COOK_LOGIT = 2.0", "COOK_LOGIT = 7.0"))
    edited = parse_player(f"master:evaluator={path}")
    assert pickle.loads(pickled).list_components() == original.list_components() != edited.list_components()
    assert pickle.loads(pickled).bot.evaluator.create_model().max() == 2
    assert compute_code_digest(heuristic) and compute_code_digest(NetworkEvaluator()) is None


@pytest.mark.parametrize(
    ("old_text", "new_text", "cause"),
    [
        ("import math", "import math +", "SyntaxError"),
        ("(Evaluator[np.ndarray])", "", "one subclass of funjai.search.Evaluator, not 0"),
        ("def get_belief_logit", "def get_belief", "abstract method.* '?get_belief_logit"),
        ("return 1 / (1 +", "return 9 + 1 / (1 +", "win probability from 0 to 1"),
        ("player.sticks", "player.twigs", "twigs"),
        ("math.sqrt(cards_left)", "math.sqrt(state)", "does not compile"),
    ],
)
def test_a_faulty_evaluator_file_is_refused_with_the_cause(tmp_path, old_text, new_text, cause):
    source = EXAMPLE.read_text()
    assert old_text in source
    (path := tmp_path / "faulty.py").write_text(source.replace(old_text, new_text))
    with pytest.raises(ValueError, match=cause):
        load_evaluator(path)


def test_weights_and_an_evaluator_exclude_each_other():
    with pytest.raises(ValueError, match="either weights or evaluator"):
        parse_player("master:weights=a.npz,evaluator=b.py")


def test_the_examples_root_value_ignores_the_opponents_unknown_cards(heuristic):
    view = Game.deal(1).view(0)
    states = [Game.from_view(view, seed).state for seed in range(8)]
    evaluate_position = kernel(heuristic.evaluate_position)
    assert len({evaluate_position(heuristic.create_model(), state, 0) for state in states}) == 1
    assert (
        len({evaluate_position(heuristic.create_model(), state, BOTH_HANDS_OBSERVER) for state in states}) > 1
    )
