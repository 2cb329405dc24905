"""Overload and fuzzing of a server that the test has started. The benchmarks run them for longer."""

import random
import threading
import urllib.request
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import grpc
from google.protobuf.descriptor import FieldDescriptor
from positions import iterate_random_game, play_random_game
from servers import open_grpc_channel

from funjai.lab.bench.positions import build_random_openings
from funjai.proto import funjai_pb2 as pb
from funjai.proto.funjai_pb2_grpc import FunjaiStub
from funjai.wire import encode

FUZZ_NUMBERS = (
    *range(6), 8, 9, 13, 15, 23, 24, 31, 32, 64, 127, 128, 255, 256, 65536, 2**31 - 1, -1, -(2**31),
)  # fmt: skip
FUZZ_WORDS = [
    "take", "cook", "sell", "discard", "pan", "pass", "decay", "night", "butter", "cider", "plain", "hand",
    "table", "morel", "shi", "h", "porcini", "basket", "night_morel", "0", "1", "3", "9", "999", "-1", "²",
    "٣", "버섯", "{0}", "%s", "\x00", "\n",
]  # fmt: skip


def get_metric(server, name):
    """Return the value of the Prometheus sample `name`, including its labels, from `server`."""
    with urllib.request.urlopen(f"http://{server.addresses['metrics']}/metrics") as response:
        return float(dict(line.rsplit(" ", 1) for line in response.read().decode().splitlines())[name])


def overload_server(server, client_count, calls_per_client):
    """Request hints from `client_count` concurrent connections, and count the outcomes.

    An outcome is "right" if the response equals the one without load, "wrong" if it differs, or else the name
    of the gRPC status code.
    """
    budget, start_barrier = pb.Budget(simulations=4000, seed=1), threading.Barrier(client_count)
    requests = [
        pb.SuggestMoveRequest(view=encode.view(view), budget=budget) for view in build_random_openings(8)
    ]
    expected = [server.client.suggest_move(request.view, budget).candidates for request in requests]

    def run_client(client_index):
        """Send `calls_per_client` requests on a new channel, and count the outcomes."""
        outcomes = Counter()
        with open_grpc_channel(server.address) as channel:
            grpc.channel_ready_future(channel).result(60)
            start_barrier.wait()
            for index in range(client_index, client_index + calls_per_client):
                try:
                    reply = FunjaiStub(channel).SuggestMove(requests[index % len(requests)], timeout=60)
                    outcomes["right" if reply.candidates == expected[index % len(requests)] else "wrong"] += 1
                except grpc.RpcError as error:
                    outcomes[error.code().name] += 1
        return outcomes

    with ThreadPoolExecutor(client_count) as pool:
        return sum(pool.map(run_client, range(client_count)), Counter())


def _generate_valid_requests(client, seed):
    """Yield (method name, request) pairs for the positions of the random games of `seed`."""
    budget, previous_view = pb.Budget(simulations=20), None
    first_position, *later_positions = client.replay_game(
        encode.record(play_random_game(seed).record)
    ).positions
    events, entries = (position.event for position in later_positions), []
    for game in iterate_random_game(seed):
        view, mover_view = game.view(0), encode.view(game.view(game.turn))
        moves = [encode.move(move) for move in game.legal_moves[-2:]]
        yield "SuggestMove", pb.SuggestMoveRequest(view=mover_view, budget=budget, moves=moves[: seed % 3])
        yield "ListMoves", pb.ListMovesRequest(view=mover_view)
        if previous_view is not None:
            event = next(events)
            move = {"move": event.move} if view.deck_size % 2 else {"text": event.text}
            drawn = {"revealed": event.revealed, "night_cards": event.night_cards}
            yield (
                "AdvanceView",
                pb.AdvanceViewRequest(view=encode.view(previous_view), side=event.side, **move, **drawn),
            )
            entries.append(move | drawn)
            yield "ListMoves", pb.ListMovesRequest(view=encode.view(previous_view), side=event.side)
        previous_view = view
        yield (
            "JudgeMove",
            pb.JudgeMoveRequest(view=mover_view, move=moves[0] if moves else None, budget=budget),
        )
        yield "ListThreats", pb.ListThreatsRequest(view=mover_view, move=moves[0] if moves else None)
        yield (
            "PreviewLine",
            pb.PreviewLineRequest(view=mover_view, moves=[*moves[:1], *[{"take": {"slot": 1}}] * 3]),
        )
        yield (
            "NewGame",
            pb.NewGameRequest(two_players=True, view=mover_view, next_cards=[pb.CARD_PAN], seed=seed),
        )
        dishes = [{"cards": encode.cards_to_proto(dish.cards)} for dish in view.me.dishes]
        sides = {"me": {"hand": mover_view.me.hand, "dishes": dishes}, "opponent": {"unknown_day": 2}}
        yield (
            "JoinTable",
            pb.JoinTableRequest(forest=mover_view.forest, discarded=mover_view.discarded, **sides),
        )
        yield (
            "JoinTable",
            pb.JoinTableRequest(
                forest=mover_view.forest,
                decay=mover_view.decay,
                deck_size=view.deck_size,
                discards_unknown=True,
                **sides,
            ),
        )
        unknown_view = pb.View(
            forest=mover_view.forest, me=mover_view.me, opponent={"unknown_day": 2}, unknown_discarded=9
        )
        yield "SuggestMove", pb.SuggestMoveRequest(view=unknown_view, budget=budget)
    record = encode.record(game.record)
    reply = client.new_game(seed=seed, budget=budget)
    while reply.legal_moves:
        move = (
            {"move": reply.legal_moves[-1]}
            if reply.view.deck_size % 2
            else {"text": reply.move_notes[-1].text}
        )
        yield "PlayTurn", pb.PlayTurnRequest(game=reply.game, budget=budget, **move)
        yield "ReviewGame", pb.ReviewGameRequest(record=record, budget=pb.Budget(simulations=1))
        yield "ReplayGame", pb.ReplayGameRequest(record=record)
        yield "NewGame", pb.NewGameRequest(record=record, budget=budget)
        yield (
            "ReplayTable",
            pb.ReplayTableRequest(view=first_position.view, first=first_position.next, entries=entries[:6]),
        )
        yield (
            "ReviewTable",
            pb.ReviewTableRequest(
                view=first_position.view, first=first_position.next, entries=entries[:3], budget=budget
            ),
        )
        yield "ReadCards", pb.ReadCardsRequest(text="2 ho night por 표고 버섯")
        yield "OpenView", pb.OpenViewRequest(forest=record.deck[:8], dealt=record.deck[8:11])
        reply = client.play_turn(reply.game, reply.legal_moves[-1], budget)
    yield "NewGame", pb.NewGameRequest(budget=budget)
    yield "GetGame", pb.GetGameRequest(game=reply.game)


def _mutate_scalar(field, old_value, rng):
    """Return a random replacement for `old_value`, in the range of the scalar type of `field`."""
    if field.type == FieldDescriptor.TYPE_STRING:
        index = rng.randrange(len(old_value) + 1)
        return rng.choice(
            [
                old_value[:index],
                old_value[:index] + rng.choice(FUZZ_WORDS) + old_value[index + 1 :],
                " ".join(rng.sample(FUZZ_WORDS, 3)),
            ]
        )
    if field.type == FieldDescriptor.TYPE_BOOL:
        return not old_value
    number = rng.choice([rng.choice(FUZZ_NUMBERS), rng.randrange(24), old_value + 1, old_value - 1])
    return number % 2**32 if field.type == FieldDescriptor.TYPE_UINT32 else (number + 2**31) % 2**32 - 2**31


def _mutate_message(message, rng):
    """Change one random field of `message`, at any depth. Budgets are skipped, so searches stay short."""
    populated_fields = [field for field, _ in message.ListFields()]
    fields = [
        field for field in (*message.DESCRIPTOR.fields, *populated_fields * 3) if field.name != "budget"
    ]
    if not fields:
        return
    field = rng.choice(fields)
    value = getattr(message, field.name)
    if rng.random() < 0.08:
        message.ClearField(field.name)
    elif field.is_repeated:
        if field.type == FieldDescriptor.TYPE_STRING:
            value.extend(rng.sample(FUZZ_WORDS, rng.randrange(3)))
        elif value and rng.random() < 0.3:
            del value[rng.randrange(len(value))]
        elif field.message_type:
            _mutate_message(rng.choice(value) if value and rng.random() < 0.7 else value.add(), rng)
        elif value and rng.random() < 0.6:
            value[rng.randrange(len(value))] = _mutate_scalar(field, value[0], rng)
        else:
            value.extend([_mutate_scalar(field, 1, rng)] * rng.choice([1, 1, 1, 2, 20, 300]))
    elif field.message_type:
        _mutate_message(value, rng)
    else:
        setattr(message, field.name, _mutate_scalar(field, value, rng))


def fuzz_server(server, request_count, seed):
    """Send `request_count` requests with mutated fields or bytes, and count the responses by status code."""
    rng, codes = random.Random(seed), Counter()
    requests = list(_generate_valid_requests(server.client, seed))
    with open_grpc_channel(server.address) as channel:
        for _ in range(request_count):
            method, valid_request = rng.choice(requests)
            request = type(valid_request).FromString(valid_request.SerializeToString())
            while request == valid_request:
                for _ in range(rng.choice([1, 1, 2, 4])):
                    _mutate_message(request, rng)
            data = bytearray(request.SerializeToString())
            if (
                len(data) > 10
                and rng.random() < 0.05
                and method not in ("ReviewGame", "ReviewTable", "JudgeMove")
            ):
                data[rng.randrange(len(data))] = rng.randrange(256)
            try:
                channel.unary_unary(f"/funjai.v1.Funjai/{method}")(bytes(data), timeout=60)
                codes["OK"] += 1
            except grpc.RpcError as error:
                codes[error.code().name] += 1
    return codes
