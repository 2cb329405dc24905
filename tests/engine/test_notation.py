"""Parsing the text of a move against a view."""

import pytest
from positions import build_player, build_position

from funjai.engine import AmbiguousMove, FungiError, parse_move

VIEW = build_position(
    "morel basket hen_of_the_woods butter cider",
    "3 shiitake, night_shiitake, 2 lawyers_wig, butter cider pan",
    decay="tree_ear",
    sticks=1,
    baskets=1,
    opponent=build_player("2 porcini", unknown_day=2),
)


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [
        ("2", "take 2"),
        ("  TAKE   Morel ", "take 1"),
        ("take hen of the woods", "take 3"),
        ("take decay", "decay"),
        ("place pan", "pan"),
        ("cook", "cook shiitake 3 night cider hand"),
        ("cook shiitake", "cook shiitake 3 night cider hand"),
        ("cook shi butter", "cook shiitake 3 night butter hand"),
        ("cook shiitake plain table", "cook shiitake 3 night table"),
        ("cook shiitake 3", "cook shiitake 3 hand"),
        ("cook shiitake 2 night", "cook shiitake 2 night butter hand"),
        ("sell Lawyer's Wig", "sell lawyers_wig 2"),
        ("sell shiitake 5", "sell shiitake 3 night"),
        ("sell shiitake 5 night", "sell shiitake 3 night"),
        ("sell shiitake 0 night", "sell shiitake 0 night"),
    ],
)
def test_omitted_arguments_take_their_defaults(text, expected_text):
    assert str(parse_move(text, VIEW)) == expected_text


def test_ambiguous_text_raises_with_the_candidate_moves():
    with pytest.raises(AmbiguousMove) as error_info:
        parse_move("sell", VIEW)
    assert set(map(str, error_info.value.choices)) == {"sell lawyers_wig 2", "sell shiitake 3 night"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no move was given"),
        ("dance", "'dance' does not belong in this move"),
        ("take 5", "slot 5 costs 3 sticks, you have 1"),
        ("take 4", "slot 4 costs 2 sticks, you have 1"),
        ("take 9", "there is no slot 9"),
        ("take pan", "the forest has no pan"),
        ("cook wig", "a dish needs at least 3 mushrooms of one kind, not 2"),
        ("cook shiitake butter cider", "need 9 mushrooms, the dish has 5"),
        ("sell shiitake 4 night", "that needs 4 shiitake, you have 3"),
        ("discard pan", "only while the hand is over its limit"),
        ("pass", "only a player with no other move may pass"),
    ],
)
def test_invalid_text_raises_with_the_reason(text, message):
    with pytest.raises(FungiError, match=message):
        parse_move(text, VIEW)


def test_a_count_of_one_uses_the_singular():
    with pytest.raises(FungiError, match="slot 3 costs 1 stick, you have 0"):
        parse_move("3", build_position())


def test_the_opponent_may_spend_unseen_cards_up_to_its_hidden_count():
    assert str(parse_move("cook porcini 4", VIEW, mine=False)) == "cook porcini 4 table"
    with pytest.raises(FungiError, match="the opponent can have at most 2"):
        parse_move("cook chanterelle 3", VIEW, mine=False)


def test_the_library_never_parses_a_verb_as_a_card_to_discard():
    with pytest.raises(FungiError, match="discard first"):
        parse_move("pan", build_position(hand="2 shiitake, 2 porcini, pan", poison_turns=2))
