"""Collects the first reasons of many hints, and checks them with independent rollouts."""

import json
import math
from itertools import count, islice
from pathlib import Path

from google.protobuf.json_format import ParseDict

from funjai.coach.advice import explain_candidates
from funjai.engine import Action, Game
from funjai.engine.tracking import get_taken_cards
from funjai.proto import funjai_pb2 as pb
from funjai.search import LEVELS, Budget, Search, SearchConfig, suggest
from funjai.wire import decode

MIN_WIN_PROBABILITY_GAP = 0.01
SHORT_HORIZON_TURNS = 5
ROLLOUT_SIMULATIONS = 100


def load_case(name):
    """Return the view in the file `name` of tests/data/coach, and its move if it is a JudgeMove request."""
    fields = json.loads((Path(__file__).parent / "data" / "coach" / f"{name}.json").read_text("utf-8"))
    request = ParseDict(fields if "view" in fields else {"view": fields}, pb.JudgeMoveRequest())
    return decode.view(request.view), decode.move(request.move) if request.HasField("move") else None


def run_search(config):
    """Run a `Search` of `config` to completion, and return it."""
    search = Search(config)
    search.run()
    return search


def _generate_clear_hints(budget):
    """Yield the hints of `collect_clear_hints` without end, from the games of seeds 0, 1, 2 and so on."""
    for seed in count():
        game = Game.deal(seed)
        while not game.over:
            view = game.view(game.turn)
            search = run_search(SearchConfig.resolve(view, budget))
            best, *others = explain_candidates(search, search.build_analysis())
            alternative = next((advice for advice in others if not advice.same_as), None)
            if alternative:
                gap = best.candidate.win_probability - alternative.candidate.win_probability
                if gap >= MIN_WIN_PROBABILITY_GAP:
                    yield view, best, alternative
            game.play(suggest(view, Budget(seed=seed), LEVELS[3]).move)


def collect_clear_hints(hint_count, budget):
    """Return `hint_count` tuples (view, best advice, alternative advice), each searched with `budget`.

    They are the positions of expert self-play whose best move leads by MIN_WIN_PROBABILITY_GAP or more.
    """
    return list(islice(_generate_clear_hints(budget), hint_count))


def get_explained_share(best, alternative):
    """Return the fraction of the gap in points that the first reason of `alternative` accounts for."""
    gap_points = best.candidate.lead - alternative.candidate.lead
    return alternative.reasons[0].worth / gap_points if gap_points > 0 else 0


def _count_move_events(view, move, reason, turn_count):
    """Count the event of `reason`, or its points, in `move`, which is played after `turn_count` turns."""
    match reason.kind:
        case "BIGGER_DISH" | "OPPONENT_DISH":
            return move.dish.points if move.dish and move.dish.mushroom == reason.card else 0
        case "FULLER_PILE" | "OPPONENT_TAKES_PILE":
            return int(turn_count > 0 and move.action is Action.TAKE_DECAY)
        case "HAND_JAMS" | "OPPONENT_JAMS":
            return int(turn_count > 0 and view.me.free_capacity == 0)
        case _:
            return get_taken_cards(view, move).count(reason.card)


def measure_by_rollout(view, move, reason, rollout_count):
    """Return the mean count of the event of `reason` after `move`, in games where both players search."""
    max_turns, event_count = math.inf if reason.kind.endswith("DISH") else SHORT_HORIZON_TURNS, 0
    for seed in range(rollout_count):
        game, next_move, turn_count = Game.from_view(view, seed), move, 0
        while not game.over and turn_count < max_turns:
            seat, mover_view = game.turn, game.view(game.turn)
            next_move = (
                next_move or suggest(mover_view, Budget(simulations=ROLLOUT_SIMULATIONS, seed=seed)).move
            )
            if seat == reason.is_about_opponent:
                event_count += _count_move_events(mover_view, next_move, reason, turn_count)
            game.play(next_move)
            next_move = None
            turn_count += game.turn != seat
    return event_count / rollout_count


def verify_by_rollout(hints, rollout_count):
    """Return whether new rollouts confirm the sign of each first reason of `hints` that rollouts gave."""
    verdicts = []
    for view, best, alternative in hints:
        reason = alternative.reasons[0]
        is_dish = reason.kind.endswith("DISH")
        claimed_gap = reason.points - reason.number if is_dish else reason.chance - reason.rival_chance
        if claimed_gap and reason.kind != "LAST_TURN":
            mean, best_mean = (
                measure_by_rollout(view, advice.candidate.move, reason, rollout_count)
                for advice in (alternative, best)
            )
            verdicts.append((mean - best_mean) * claimed_gap > 0)
    return verdicts
