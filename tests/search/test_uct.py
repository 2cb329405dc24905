"""The settings of the textbook search."""

from matches import run_arena

from funjai.engine import Game
from funjai.lab.arena.player_spec import parse_player


def search_opening(spec):
    """Return the move and the statistics of the player `spec` in one opening."""
    return parse_player(spec).decide_move(Game.deal(1).view(0), 1)._replace(seconds=0)


def test_less_exploration_searches_deeper_and_the_defaults_are_the_textbooks():
    default = search_opening("textbook:simulations=2000")
    assert search_opening("textbook:simulations=2000,exploration=0.7,rollout=random") == default
    assert search_opening("textbook:simulations=2000,exploration=0.05").mean_depth > default.mean_depth + 1


def test_greedy_rollouts_beat_random_ones():
    """They win about 85% of these games, with a standard error of 6%."""
    summary = run_arena("textbook:simulations=100,rollout=greedy", "textbook:simulations=100", "--deals", 20)
    assert summary["result"] > 0.65
