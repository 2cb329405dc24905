"""Plays a whole game by following the service's hints: python examples/play.py [HOST:PORT]"""

import sys

from funjai.clients import Client
from funjai.proto import funjai_pb2 as pb

with Client(sys.argv[1] if sys.argv[1:] else "127.0.0.1:50051") as client:
    turn = client.new_game(pb.LEVEL_BEGINNER)
    while turn.legal_moves:
        best = client.suggest_move(turn.game, pb.Budget(time_ms=20)).candidates[0]
        print(f"{best.win_probability:4.0%} {best.text}:", "; ".join(reason.text for reason in best.reasons))
        turn = client.play_turn(turn.game, best.move)
    print(pb.Outcome.Name(turn.view.outcome), turn.view.me.score, "to", turn.view.opponent.score)
