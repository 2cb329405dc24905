"""Fitting a calibration, and its effect on hints, levels and reviews."""

import math
import shutil
from dataclasses import replace

import numpy as np
import pytest
from explanation_helpers import run_search
from positions import build_position, iterate_random_game
from servers import run_funjai

from funjai.cli import lab
from funjai.coach.review import review_game
from funjai.lab.calibration import Calibrator, fit_temperature, fit_win_curve
from funjai.network.calibration import DEFAULT_CALIBRATION
from funjai.network.weights import SHIPPED_WEIGHTS_PATH, load_shipped_weights, load_weights
from funjai.search import LEVELS, STRONGEST, Budget, NetworkEvaluator, suggest


def create_evaluator(**changes):
    """Return the shipped network with these `changes` to its calibration."""
    return NetworkEvaluator(
        replace(load_shipped_weights(), calibration=replace(DEFAULT_CALIBRATION, **changes))
    )


def test_the_regression_recovers_a_known_win_curve():
    probabilities = np.linspace(0, 1, 20_001)
    results = np.array([DEFAULT_CALIBRATION.calibrate_win_probability(value) for value in probabilities])
    assert fit_win_curve(probabilities, results) == pytest.approx((1.27, 0.84), abs=0.002)


@pytest.mark.parametrize("temperature", [0.4, 1.0, 2.5])
def test_the_temperature_fit_finds_the_zero_of_a_concave_lead(temperature):
    fitted = fit_temperature(lambda value: 20 * (math.sqrt(temperature) - math.sqrt(value)), 1.0)
    assert fitted == pytest.approx(temperature, rel=0.1)


def test_the_temperature_stays_bounded_if_no_value_is_strong_enough():
    assert fit_temperature(lambda _: -40.0, 1.0) == pytest.approx(1 / 8)


def test_hints_levels_and_reviews_use_the_evaluators_calibration():
    view, budget = build_position("morel pan", "2 shiitake, pan"), Budget(simulations=200, seed=1)
    raw, calibrated = (
        suggest(view, budget, replace(STRONGEST, evaluator=evaluator)).candidates[0].win_probability
        for evaluator in (create_evaluator(win_odds_exponent=1, win_odds_scale=1), create_evaluator())
    )
    assert calibrated == pytest.approx(DEFAULT_CALIBRATION.calibrate_win_probability(raw), abs=1e-6) != raw

    temperatures = DEFAULT_CALIBRATION.level_temperatures | {"beginner": 7.0}
    assert (
        replace(LEVELS[0], evaluator=create_evaluator(level_temperatures=temperatures)).get_temperature() == 7
    )

    scale = dict.fromkeys(DEFAULT_CALIBRATION.level_points_lost, 1000.0) | {"expert": 1.0}
    game = list(iterate_random_game(1))[-1]
    review = review_game(game, budget, run_search, evaluator=create_evaluator(level_points_lost=scale))
    assert [performance.level.name for performance in review.performances] == ["expert", "expert"]


def test_the_command_refits_every_constant_and_keeps_the_tensors(tmp_path):
    output = tmp_path / "refitted.npz"
    process = run_funjai(
        "calibrate", SHIPPED_WEIGHTS_PATH, "--output", output, "--games", 2, "--deals", 2, "--reviews", 1
    )
    assert process.returncode == 0, process.stderr
    refitted = load_weights(output)
    assert refitted == load_shipped_weights() and refitted.calibration.is_fitted
    for name in ("level_temperatures", "level_points_lost"):
        assert getattr(refitted.calibration, name) != getattr(DEFAULT_CALIBRATION, name)
    assert f"{refitted.calibration.win_odds_exponent:.3f}" in process.stdout
    assert (
        refitted.calibration.level_points_lost["beginner"] > refitted.calibration.level_points_lost["master"]
    )


def test_a_failed_fit_changes_no_file(tmp_path, monkeypatch):
    def raise_worker_error(*_):
        raise OSError("a worker was lost")

    monkeypatch.setattr(Calibrator, "fit_calibration", raise_worker_error)
    shutil.copy(SHIPPED_WEIGHTS_PATH, path := tmp_path / "weights.npz")
    with pytest.raises(OSError, match="a worker was lost"):
        lab.calibrate(path)
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == SHIPPED_WEIGHTS_PATH.read_bytes()


def test_an_output_that_holds_no_weights_is_not_replaced(tmp_path):
    (path := tmp_path / "notes.txt").write_text("notes")
    with pytest.raises(ValueError, match="is not a file of Funjai weights"):
        lab.calibrate(SHIPPED_WEIGHTS_PATH, path)
    assert path.read_text() == "notes"
