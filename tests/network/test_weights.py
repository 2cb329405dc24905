"""The weights file: its format versions, its validation and its round trip."""

import io
import json
from dataclasses import replace

import numpy as np
import pytest
from positions import build_position
from servers import TEST_DATA_DIRECTORY

from funjai.engine.jit import kernel
from funjai.network.calibration import Calibration
from funjai.network.forward import create_network, evaluate_position
from funjai.network.simd import WIDTH
from funjai.network.weights import SHIPPED_WEIGHTS_PATH, Shape, Weights, load_weights, save_weights

VERSION_1_PATH = TEST_DATA_DIRECTORY / "formats/weights-1.npz"
call_evaluate_position = kernel(evaluate_position)


def write_modified_weights(path, modify):
    """Write the shipped weights to `path` after `modify(header, arrays)`, and return `path`."""
    with np.load(SHIPPED_WEIGHTS_PATH) as file:
        arrays = dict(file)
    header = json.loads(str(arrays["header"]))
    modify(header, arrays)
    np.savez(path, **arrays | {"header": json.dumps(header)})
    return path


def test_version_1_weights_give_the_value_that_their_release_gave():
    view = build_position("morel pan butter", "2 morel, night_porcini", "cider shiitake", sticks=3)
    value = call_evaluate_position(create_network(load_weights(VERSION_1_PATH)), view.build_state(), 0)
    assert value == pytest.approx((0.98933, 24.19137), rel=1e-3)  # That release computed in float32.


def test_the_shipped_weights_are_small_and_of_format_3():
    assert SHIPPED_WEIGHTS_PATH.stat().st_size < 10_000_000
    with np.load(SHIPPED_WEIGHTS_PATH) as file:
        assert file["version"] == 3


RELEASED_CALIBRATION = Calibration(
    1.27,
    0.84,
    {"beginner": 3.6, "casual": 1.8, "skilled": 0.9, "expert": 0.45},
    {"beginner": 1.11, "casual": 0.81, "skilled": 0.42, "expert": 0.22, "master": 0.026},
    is_fitted=False,
)


@pytest.mark.parametrize("version", [1, 2])
def test_older_formats_load_with_the_released_calibration(version):
    weights = load_weights(TEST_DATA_DIRECTORY / f"formats/weights-{version}.npz")
    assert weights.calibration == RELEASED_CALIBRATION


def test_version_2_weights_keep_their_tensors():
    assert load_weights(TEST_DATA_DIRECTORY / "formats/weights-2.npz").digest.startswith("46308e588153a2e7")


def test_version_3_weights_load_with_their_stored_calibration():
    weights = load_weights(TEST_DATA_DIRECTORY / "formats/weights-3.npz")
    assert weights.shape == Shape(64, 64, 64, 0)
    assert weights.tensors["output.bias"].tolist() == list(range(64))
    assert weights.calibration == Calibration(
        1.5,
        0.75,
        {"beginner": 4, "casual": 2, "skilled": 1, "expert": 0.5},
        {"beginner": 1.25, "casual": 0.75, "skilled": 0.5, "expert": 0.25, "master": 0.125},
        is_fitted=True,
    )


def test_the_shipped_calibration_is_fitted_and_that_of_new_weights_is_not():
    shipped = load_weights(SHIPPED_WEIGHTS_PATH)
    assert shipped.calibration == replace(RELEASED_CALIBRATION, is_fitted=True)
    assert not Weights(shipped.shape, shipped.tensors).calibration.is_fitted


def test_the_output_layer_is_one_simd_vector():
    assert Shape(64, 64, 64, 0).tensors["output.bias"] == (WIDTH,)


def test_saved_weights_load_unchanged():
    original = load_weights(VERSION_1_PATH)
    modified = Weights(original.shape, original.tensors | {"output.bias": -original.tensors["output.bias"]})
    save_weights(file := io.BytesIO(), modified)
    file.seek(0)
    assert load_weights(file) == modified != original


@pytest.mark.parametrize(
    ("modify", "cause"),
    [
        (lambda header, _: header["features"]["table"].update(sticks=[16, 2]), "other features: 'sticks'"),
        (lambda header, _: header["features"]["kind"].update(smell=[1]), "other features: 'smell'"),
        (lambda header, _: header["shape"].update(hidden_width=1024), "hidden.weight is not"),
        (lambda _, arrays: arrays.update(version=4), "format version 4 is unknown"),
        (lambda _, arrays: arrays["output.bias"].fill(np.nan), "output.bias is not"),
        (lambda header, _: header["calibration"].update(win_odds_scale=0), "win_odds_scale must be between"),
        (lambda header, _: header["calibration"]["level_temperatures"].pop("casual"), "exactly the keys"),
        (lambda header, _: header["calibration"]["level_points_lost"].update(master=-1), "master must be"),
        (lambda header, _: header.pop("calibration"), "is not a file of Funjai weights"),
        (lambda _, arrays: arrays.pop("kind.heads"), "is not a file of Funjai weights"),
    ],
)
def test_incompatible_weights_are_rejected_with_the_cause(tmp_path, modify, cause):
    with pytest.raises(ValueError, match=cause):
        load_weights(write_modified_weights(tmp_path / "weights.npz", modify))


def test_a_feature_group_missing_from_the_file_gets_zero_weights(tmp_path):
    def remove_last_group(header, arrays):
        """Remove the last group of kind features from `header`, and its rows from `arrays`."""
        row_count = np.prod(header["features"]["kind"].popitem()[1])
        arrays["kind.embedding"] = arrays["kind.embedding"][:-row_count]

    path = write_modified_weights(tmp_path / "weights.npz", remove_last_group)
    padded_embedding = load_weights(path).tensors["kind.embedding"]
    shipped_embedding = load_weights(SHIPPED_WEIGHTS_PATH).tensors["kind.embedding"]
    assert (padded_embedding[:-8] == shipped_embedding[:-8]).all()
    assert shipped_embedding[-8:].any() and not padded_embedding[-8:].any()


@pytest.mark.parametrize("value", [np.nan, np.inf, 70_000.0])
def test_weights_that_are_not_finite_as_float16_are_not_saved(value):
    weights = load_weights(SHIPPED_WEIGHTS_PATH)
    weights.tensors["output.bias"][0] = value
    with pytest.raises(ValueError, match=r"output\.bias is not finite as float16"):
        save_weights(file := io.BytesIO(), weights)
    assert file.getvalue() == b""


def test_a_file_of_another_type_is_rejected():
    with pytest.raises(ValueError, match="is not a file of Funjai weights"):
        load_weights(TEST_DATA_DIRECTORY / "games.jsonl")


def test_a_layer_width_must_be_a_multiple_of_the_simd_width():
    with pytest.raises(ValueError, match="table width must be a multiple of 64"):
        Shape(64, 100, 64, 1)
