"""The coverage of a tournament's 95% intervals, in simulated tournaments with paired games."""

import pytest
from simulated_tournaments import Scenario, measure_intervals

pytestmark = pytest.mark.judgement
TOURNAMENT_COUNT = 1000
CLOSE, LADDER = (0, 30, 60, 100), (0, 200, 400, 600, 800)
# By name: the scenario, and the highest coverage that it may have. With little data, caution is expected.
SCENARIOS = {
    "independent games": (Scenario(CLOSE, 100), 0.965),
    "deals favour a seat": (Scenario(CLOSE, 100, seat_variance=0.7), 0.975),
    "deals favour a player": (Scenario(CLOSE, 100, style_variance=0.6), 0.965),
    "ladder": (Scenario(LADDER, 50, 0.3, 0.1), 0.975),
    "gauntlet with an anchor": (Scenario(LADDER[::-1], 50, 0.3, 0.1, is_gauntlet=True, anchor=0), 0.99),
    "luck removed": (Scenario(CLOSE, 100, 0.2, 0.1, luck_variance=0.5), 0.975),
    "luck removed, ladder": (Scenario(LADDER, 50, 0.2, 0.1, luck_variance=0.5), 0.985),
    "one player with 10 deals": (Scenario(CLOSE, 200, 0.3, 0.1, last_player_deal_count=10), 0.985),
    "10 deals": (Scenario(CLOSE, 10, 0.3, 0.1), 0.99),
    "10 deals that favour a player": (Scenario(CLOSE, 10, style_variance=0.6), 0.99),
    "2 deals": (Scenario(CLOSE, 2, 0.3, 0.1), 1),
    "one player 1,000 Elo ahead": (Scenario((0, 50, 100, 1100), 20, 0.3, 0.1), 1),
}


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_intervals_cover_the_true_ratings(name):
    """The standard error of each coverage is about 0.004."""
    scenario, max_coverage = SCENARIOS[name]
    coverage, width = measure_intervals(scenario, TOURNAMENT_COUNT)
    print(f"\n{name}: coverage {coverage:.1%}, median width {width:.0f} Elo")
    assert 0.93 <= coverage <= max_coverage
