"""The summary of a tournament, as `funjai tournament --json` prints it."""

import math
from typing import Any

from funjai.lab.arena.match import Match
from funjai.lab.arena.summary import summarize_match, summarize_moves
from funjai.lab.tournament.ratings import Observation, Scale, fit_scale
from funjai.lab.tournament.standings import Standings

_PAIRING_KEYS = ("players", "games", "wins", "draws", "losses", "result", "result_interval", "points")


def _describe_rating(scale: Scale, index: int) -> dict[str, Any]:
    """Return the `elo` and `elo_interval` of the player `index`, which are None if `scale` lacks it."""
    elo, interval = scale.ratings.get(index, (None, None))
    return {"elo": elo, "elo_interval": interval}


def _summarize_player(standings: Standings, name: str) -> dict[str, Any]:
    """Return the totals of the player `name` over all its games."""
    games = [
        (game, pairing.index(name))
        for pairing, deals in standings.deals.items()
        if name in pairing
        for deal in deals
        for game in deal.games
    ]
    results = [1 - game.result if index else game.result for game, index in games]
    return {
        "games": len(games),
        "result": sum(results) / len(games) if games else None,
        **summarize_moves(games),
        "forfeits": sum(
            bool(game.forfeit) and not result for (game, _), result in zip(games, results, strict=True)
        ),
    }


def summarize_tournament(standings: Standings, anchor: str | None = None) -> dict[str, Any]:
    """Return the ratings, best first, and the pairings of `standings`. The player `anchor` is rated 0."""
    names = sorted(standings.names)  # The fit does not depend on the order of the arguments.
    index_by_name = {name: index for index, name in enumerate(names)}
    observations = [
        Observation(
            index_by_name[first],
            index_by_name[second],
            deal.deal,
            deal.result,
            deal.result - deal.adjusted_result,
        )
        for (first, second), deals in standings.deals.items()
        for deal in deals
    ]
    anchor_index = None if anchor is None else index_by_name[anchor]
    scale = fit_scale(len(names), observations, anchor_index)
    digests = dict(zip(standings.names, standings.identity.compute_player_digests() or (), strict=False))
    ratings = [
        {
            "player": name,
            **_describe_rating(scale, index),
            "is_bounded": index in scale.ratings and index not in scale.unbounded,
            **_summarize_player(standings, name),
            "digest": digests.get(name),
        }
        for index, name in enumerate(names)
    ]
    if standings.baseline_simulations is not None:
        adjusted_scale = fit_scale(len(names), observations, anchor_index, remove_luck=True)
        for index, rating in enumerate(ratings):
            rating["without_luck"] = _describe_rating(adjusted_scale, index)
    matches = [
        summarize_match(Match(pairing, ()), deals) for pairing, deals in sorted(standings.deals.items())
    ]
    return {
        "seed": standings.seed,
        "games": sum(match["games"] for match in matches),
        "reference": [names[index] for index in scale.reference],
        "ratings": sorted(ratings, key=lambda rating: math.inf if rating["elo"] is None else -rating["elo"]),
        "pairings": [{key: match[key] for key in _PAIRING_KEYS} for match in matches],
        "forfeits": sorted(cause for match in matches for cause in match["forfeits"]),
        "notice": standings.notice,
    }


def build_crosstable(summary: dict[str, Any]) -> list[list[float | None]]:
    """Return each player's result against each other, in the order of the ratings. None if they did not play."""
    results: dict[tuple[str, str], float] = {}
    for pairing in summary["pairings"]:
        first, second = pairing["players"]
        results[first, second], results[second, first] = pairing["result"], 1 - pairing["result"]
    names = [rating["player"] for rating in summary["ratings"]]
    return [[results.get((name, opponent)) for opponent in names] for name in names]


def describe_origin(summary: dict[str, Any]) -> str:
    """Return what the rating 0 stands for in `summary`."""
    reference = summary["reference"]
    if len(reference) == 1:
        return str(reference[0])
    return f"the mean of {'all' if len(reference) == len(summary['ratings']) else len(reference)} players"
