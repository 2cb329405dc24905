"""The JAX model against the compiled network, the self-play targets, the gate, and whole runs."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from statistics import fmean

import jax
import numpy as np
import pytest
from positions import iterate_random_game
from servers import TEST_DATA_DIRECTORY, run_funjai

from funjai.engine.cards import BASKET, FIRST_NIGHT_CARD, NIGHT_KIND_COUNT
from funjai.engine.jit import kernel
from funjai.engine.rng import create_rng, random_float
from funjai.lab.arena.match import Match, play_match
from funjai.lab.arena.players import BotPlayer
from funjai.lab.training import model, selfplay
from funjai.lab.training.examples import KNOWN_CARD_DROPOUT, MOVER_VIEW_FRACTION, sample_batch
from funjai.lab.training.learner import Learner
from funjai.lab.training.run import TrainingConfig, TrainingRun
from funjai.lab.training.selfplay import TD_LAMBDA, Sample, self_play
from funjai.lab.workers import Workers, open_worker_pool
from funjai.network import forward
from funjai.network.features import BOTH_HANDS_OBSERVER
from funjai.network.outputs import OUTPUT_COUNT, POINT_SCALE
from funjai.network.weights import Shape, Weights, load_shipped_weights, load_weights
from funjai.search import STRONGEST, Budget, NetworkEvaluator

SMALL_SHAPE = Shape(64, 64, 64, 0)
CONFIG = TrainingConfig(
    SMALL_SHAPE, None, 1, 6, positions=12_000, simulations=8, peak_rate=0.01, gate_every=3, gate_deals=4
)
predict, call_random_float = jax.jit(model.predict_batch), kernel(random_float)


@pytest.fixture(scope="module")
def samples():
    """At least 300 self-play samples of the shipped network."""
    return self_play(NetworkEvaluator(), 8, 300, 1)


@kernel
def write_compiled_outputs(network, state, observer, results):
    """Write the win probability, the lead, all outputs and all belief logits of `state` to `results`."""
    results[0], results[1] = forward.evaluate_position(network, state, observer)
    for index in range(OUTPUT_COUNT):
        results[2 + index] = forward.get_policy_logit(network, index)
    for index in range(BASKET + NIGHT_KIND_COUNT):
        results[2 + OUTPUT_COUNT + index] = forward.get_belief_logit(
            network, index if index < BASKET else FIRST_NIGHT_CARD + index - BASKET
        )


def find_example_seed(is_movers_view, forgets_known_cards):
    """Return a seed with which `sample_batch` draws an example of that kind."""
    for seed in count():
        rng = create_rng(seed)
        _, view_draw, forget_draw = (call_random_float(rng) for _ in range(3))  # the first picks the sample
        if (view_draw < MOVER_VIEW_FRACTION, forget_draw < KNOWN_CARD_DROPOUT) == (
            is_movers_view,
            forgets_known_cards,
        ):
            return seed


@pytest.mark.parametrize("shape", [None, SMALL_SHAPE, Shape(128, 192, 128, 3)], ids=str)
def test_the_compiled_forward_pass_equals_the_model(samples, shape):
    weights, rng = load_shipped_weights(), np.random.default_rng(1)
    if shape:
        tensors = model.create_initial_weights(shape, 1).tensors
        biases = {
            name: rng.normal(0, 0.1, tensor.shape).astype(tensor.dtype)
            for name, tensor in tensors.items()
            if tensor.ndim == 1
        }
        weights = Weights(shape, tensors | biases)
    network, actual = forward.create_network(weights), np.zeros(2 + OUTPUT_COUNT + BASKET + NIGHT_KIND_COUNT)
    errors = []
    for is_movers_view, forgets_known_cards in ((False, False), (True, False), (True, True)):
        seed = find_example_seed(is_movers_view, forgets_known_cards)
        for index in range(0, len(samples), 7):
            batch = sample_batch([samples[index : index + 1]], create_rng(seed), 1)
            logit, lead, outputs, day_logits, night_logits = (
                np.asarray(array[0]) for array in predict(model.round_tensors(weights.tensors), batch)
            )
            state = samples[index : index + 1].copy()[0]["state"]
            if forgets_known_cards:
                state["players"]["known_hand"][1 - state["turn"]] = 0
            write_compiled_outputs(
                network, state, int(state["turn"]) if is_movers_view else BOTH_HANDS_OBSERVER, actual
            )
            expected = np.hstack([1 / (1 + np.exp(-logit)), lead, outputs, day_logits, night_logits[:-1]])
            errors.append(actual - expected)
    # Inference rounds each product of a dense layer to 1/256. A missed feature has a far larger effect.
    errors = np.array(errors)
    errors[:, 1] /= POINT_SCALE
    assert np.abs(errors).max() < 0.1
    assert np.sqrt(np.square(errors).mean(0)).max() < 0.025


def test_the_embeddings_gradient_is_the_one_that_jax_would_derive(samples, monkeypatch):
    tensors, batch = (
        model.create_initial_weights(SMALL_SHAPE, 1).tensors,
        sample_batch([samples], create_rng(1), 64),
    )

    def compute_gradient():
        """Return the gradient of the summed losses by tensor name, in float64."""
        with jax.enable_x64():  # in float32, the order of a sum can flip a ReLU whose input is near 0
            float64_tensors = {name: tensor.astype(np.float64) for name, tensor in tensors.items()}
            return jax.device_get(
                jax.jit(jax.grad(lambda parameters: sum(model.compute_losses(parameters, batch).values())))(
                    float64_tensors
                )
            )

    custom_gradient = compute_gradient()
    monkeypatch.setattr(model, "_sum_embeddings", lambda embedding, features: embedding[features].sum(-2))
    for name, derived in compute_gradient().items():
        first_row = int(name.endswith("embedding"))  # the padding's row is not learned
        assert np.abs(derived).max() > 0
        assert np.allclose(custom_gradient[name][first_row:], derived[first_row:], rtol=0, atol=1e-10)
        assert not np.any(custom_gradient[name][:first_row])


def test_targets_are_td_lambda_returns_minus_the_corrections():
    game, game_samples = list(iterate_random_game(1))[-1], np.zeros(2, Sample.dtype)
    game_samples["lead"], game_samples["lead_correction"] = (99, 5), (2, -1)
    game_samples["win_probability"], game_samples["win_probability_correction"] = (9, 0.25), (0.5, -0.125)
    kernel(selfplay._set_targets)(game_samples, 0, 2, game.state)
    win_probability, lead = game.view(0).result + 0.125, game.scores[0] - game.scores[1] + 1
    assert game_samples["lead"] == pytest.approx([TD_LAMBDA * lead + (1 - TD_LAMBDA) * 5 - 2, lead])
    assert game_samples["win_probability"] == pytest.approx(
        [TD_LAMBDA * win_probability + (1 - TD_LAMBDA) * 0.25 - 0.5, win_probability]
    )


def test_a_larger_network_initially_predicts_like_its_start_weights(samples):
    old, batch = (
        load_weights(TEST_DATA_DIRECTORY / "formats/weights-1.npz"),
        sample_batch([samples], create_rng(1), 256),
    )
    grown = model.create_initial_weights(Shape(192, 128, 128, 2), 1, old)
    assert np.abs(predict(grown.tensors, batch).lead - predict(old.tensors, batch).lead).max() < 0.1
    with pytest.raises(ValueError, match="larger than the network to train"):
        model.create_initial_weights(SMALL_SHAPE, 1, old)


def measure_win_rate(weights, opponent_weights, workers):
    """Return the mean result of `weights` against `opponent_weights` in 100 deals."""
    bots = (
        replace(STRONGEST, evaluator=NetworkEvaluator(player_weights), endgames=False)
        for player_weights in (weights, opponent_weights)
    )
    match = Match(("first", "second"), tuple(BotPlayer(bot, Budget(simulations=30)) for bot in bots))
    return fmean(deal.result for deal in play_match(match, 100, workers))


@pytest.mark.parametrize("is_improvement", [True, False])
def test_the_gate_promotes_stronger_weights_and_rejects_weaker_ones(tmp_path, monkeypatch, is_improvement):
    weak, strong = model.create_initial_weights(load_shipped_weights().shape, 1), load_shipped_weights()
    start, candidate = (weak, strong) if is_improvement else (strong, weak)
    monkeypatch.setattr(
        Learner,
        "train_on_examples",
        lambda learner, *_: learner.restore_state(Learner(candidate).arrays) or {},
    )
    config = replace(CONFIG, shape=start.shape, start=start, generations=1, positions=1, gate_deals=10)
    with ThreadPoolExecutor(1) as executor:
        (report,) = TrainingRun(tmp_path, config).train(Workers(executor, 1))
    assert report.gate_passed == (report.gate_estimate.mean > 0.5) == is_improvement
    assert load_weights(tmp_path / "best.npz") == strong


def test_training_improves_the_weights_and_a_stopped_run_resumes_exactly(tmp_path):
    with open_worker_pool(jobs=1) as workers:
        for report in TrainingRun(tmp_path / "whole", CONFIG).train(workers):
            if report.generation == 4:
                shutil.copytree(tmp_path / "whole", tmp_path / "stopped")
        halfway, trained = (load_weights(tmp_path / f"whole/generation-{number}.npz") for number in (3, 6))
        # Over seeds: mean 0.89, standard deviation 0.06.
        assert (
            measure_win_rate(trained, model.create_initial_weights(SMALL_SHAPE, CONFIG.seed), workers) > 0.6
        )
    held_out = sample_batch([self_play(NetworkEvaluator(), 8, 10_000, 1)], create_rng(1), 4096)
    earlier, later = (
        jax.jit(model.compute_losses)(weights.tensors, held_out) for weights in (halfway, trained)
    )
    assert later["chance"] < earlier["chance"]  # by 5.4%, standard deviation 1.0%
    options = "--generations 6 --positions 12000 --simulations 8 --rate 0.01 --gate-every 3 --gate-deals 4"
    options += " --kind-width 64 --table-width 64 --hidden-width 64 --residual-layers 0 --jobs 2"
    assert run_funjai("train", tmp_path / "stopped", *options.split()).stdout.startswith("generation 5 ")
    for name in ("best.npz", "generation-6.npz", "checkpoint.npz"):
        assert (tmp_path / "whole" / name).read_bytes() == (tmp_path / "stopped" / name).read_bytes(), name
    with pytest.raises(ValueError, match="holds another run"):
        TrainingRun(tmp_path / "whole", replace(CONFIG, seed=2))
