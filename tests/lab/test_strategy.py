"""`funjai strategy`: its edits of positions, its statistics and the command."""

import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from positions import build_position
from servers import run_funjai

from funjai.cli import lab
from funjai.coach.values import MEASUREMENTS_PATH
from funjai.engine import Card, Game
from funjai.engine.cards import FOREST_CARDS
from funjai.lab.strategy import edits
from funjai.lab.strategy.measurement import GameTotal, Measurements, estimate_figure, measure_strategy
from funjai.lab.strategy.tables import TABLES
from funjai.lab.strategy.valuation import Valuator
from funjai.lab.workers import Workers
from funjai.search.network_evaluator import SHIPPED_EVALUATOR

FOREST = "pan pan pan pan honey_fungus honey_fungus honey_fungus honey_fungus"


def add_card(view, card):
    """Return the pair of `edits.add_card`, for an evaluator that prefers a hand of high cards."""
    return edits.add_card(view, card, random.Random(0), lambda option: sum(option.me.hand))


@pytest.mark.parametrize("card", FOREST_CARDS, ids=str)
def test_both_positions_of_a_pair_lack_the_card_in_their_deck(card):
    view = build_position(FOREST, "shiitake")
    treatment, control = add_card(view, card)
    assert treatment.deck_size == control.deck_size == view.deck_size - 1
    assert Counter(view.unseen) - Counter(control.unseen) == {card: 1}
    assert control.me == view.me != treatment.me


def test_a_card_is_not_added_without_room_or_a_copy():
    view = build_position(FOREST, "morel morel morel " + "tree_ear " * 5)
    assert add_card(view, Card.SHIITAKE) is None and add_card(view, Card.MOON) is None
    assert add_card(view, Card.BASKET).treatment.me.free_capacity == 2
    assert add_card(build_position(FOREST, "morel morel morel"), Card.MOREL) is None


def test_a_fly_agaric_discards_the_least_valuable_cards():
    view = build_position(FOREST, "tree_ear tree_ear shiitake porcini morel morel")
    player = add_card(view, Card.FLY_AGARIC).treatment.me
    assert player.hand == (Card.SHIITAKE, Card.PORCINI, Card.MOREL, Card.MOREL) and player.hand_limit == 4


def test_a_slide_exchanges_slots_2_and_3_and_a_free_slot_keeps_the_pan():
    view = build_position(FOREST, "pan")
    treatment, control = edits.slide_card(view, Card.MOON)
    assert treatment.forest[1:3] == control.forest[2:0:-1] == (Card.MOON, edits.REFERENCE_CARD)
    assert treatment.unseen == control.unseen and treatment.deck_size == view.deck_size
    player = edits.free_hand_slot(view).treatment.me
    assert (player.hand, player.empty_pans) == ((), view.me.empty_pans + 1)


def test_a_playout_is_a_legal_game_that_starts_with_the_given_move():
    game = Game.deal(1)
    first_move = game.legal_moves[-1]
    playout = Valuator(SHIPPED_EVALUATOR).play_state(game.state, 0, first_move)
    for move in playout.moves:
        game.play(move)
    assert game.over and playout.moves[0] == first_move


def test_the_interval_counts_games_and_not_observations():
    figure = estimate_figure([GameTotal(1, 1), GameTotal(3, 1)])
    assert figure == (2, 1.96, 2)
    assert estimate_figure([GameTotal(100, 100), GameTotal(300, 100)]) == figure
    assert estimate_figure([GameTotal(3, 3), GameTotal(5, 1)]).mean == 2


def test_the_tables_show_every_shipped_figure():
    keys = {f"{row}.{column}" for table in TABLES for row in table.rows for column in table.columns}
    assert keys - {"card_by_held.morel.3"} == set(Measurements.load(MEASUREMENTS_PATH).figures)


def test_the_command_gives_the_same_figures_with_any_workers(tmp_path):
    path = tmp_path / "figures.json"
    process = run_funjai("strategy", "--games", 4, "--seed", 3, "--jobs", 1, "--json", "--output", path)
    assert process.returncode == 0, process.stderr
    assert json.loads(process.stdout) == json.loads(path.read_text())
    with ThreadPoolExecutor(2) as executor:
        measurements = measure_strategy(4, 3, Workers(executor, 2))
    assert measurements == Measurements.load(path)
    assert measurements.figures["card.basket.70-57"].mean > measurements.figures["card.pan.70-57"].mean


def test_a_report_prints_the_tables_and_draws_the_charts(tmp_path, capsys):
    pytest.importorskip("matplotlib")
    lab.strategy(report=MEASUREMENTS_PATH, plot=tmp_path)
    moon = Measurements.load(MEASUREMENTS_PATH).figures["card.moon.70-57"]
    assert f"{moon.mean:.2f}±{moon.margin:.2f}" in capsys.readouterr().out
    guide_charts = MEASUREMENTS_PATH.parents[1].glob("docs/strategy-*.png")
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in guide_charts}


@pytest.mark.parametrize("option", ["report", "output"])
@pytest.mark.parametrize("content", [b"notes", b"[]", b'{"figures": {"a": 1}}', b"\xff"])
def test_a_file_without_figures_is_rejected_and_kept(tmp_path, option, content):
    (path := tmp_path / "notes.txt").write_bytes(content)
    with pytest.raises(ValueError, match="is not the output of `funjai strategy --json`"):
        lab.strategy(**{option: path})
    assert path.read_bytes() == content
