"""Moves and real tables' entries as people type them, in the service's vocabulary."""

import unicodedata
from functools import partial
from itertools import islice

import pytest
from positions import build_player, build_position, iterate_random_game, parse_card_ids, play_random_game

from funjai.engine import AmbiguousMove, Card, FungiError, MalformedMove, parse_move
from funjai.engine.parsing.entry_grammar import parse_entry
from funjai.engine.tracking import build_event, list_possible_moves
from funjai.i18n import ENGLISH, negotiate_translator
from funjai.i18n.vocabulary import get_vocabulary

KOREAN = negotiate_translator("ko")
VIEW = build_position(
    "morel fly_agaric pan moon",
    "4 shiitake, 2 hen_of_the_woods, night_porcini, butter, pan",
    "tree_ear",
    build_player("2 porcini", unknown_day=3),
    sticks=3,
    baskets=1,
)
DISCARDING_VIEW = build_position(hand="2 shiitake, porcini night_porcini pan", poison_turns=2)
LARGE_HAND_VIEW = build_position("8 tree_ear", "6 honey_fungus, night_honey_fungus, 2 butter, pan", baskets=1)
parse_typed_move = partial(parse_move, vocabulary=get_vocabulary())
parse_typed_entry = partial(parse_entry, vocabulary=get_vocabulary())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("３", "take 3"),
        ("3번", "take 3"),
        ("  T 3 ", "take 3"),
        ("\ufeffMorel", "take 1"),
        ("광대 버섯", "take 2"),
        ("fly agaric", "take 2"),
        ("곰보버섯을 가져오기", "take 1"),
        ("take pan", "take 3"),
        ("take the decay pile", "decay"),
        ("썩은 카드 더미 가져오기", "decay"),
        ("ㅇ", "decay"),
        ("팬 놓기", "pan"),
        ("put a pan on the table", "pan"),
        ("C Shi", "cook shiitake 4 butter hand"),
        ("cook shiitake 4 with butter", "cook shiitake 4 butter hand"),
        ("표고를 요리", "cook shiitake 4 butter hand"),
        ("표고버섯요리", "cook shiitake 4 butter hand"),
        ("요리 표고 버섯 3 테이블", "cook shiitake 3 table"),
        ("채ㅐㅏ 노ㅑ", "cook shiitake 4 butter hand"),  # "cook shi" with the Korean layout active
        ("dyfl 표고버섯", "cook shiitake 4 butter hand"),  # "요리" with the English one
        ("sell hen of woods 2", "sell hen_of_the_woods 2"),
        ("sell h", "sell hen_of_the_woods 2"),  # The hand disambiguates the prefix.
        ("표고버섯2개판매", "sell shiitake 2"),
        ("sell porcini 2", "sell porcini 0 night"),
        ("sell 2 porcini", "sell porcini 0 night"),
        ("sell three shiitakes", "sell shiitake 3"),
        ("sell shiitake x2", "sell shiitake 2"),
        ("표고 두 장 판매", "sell shiitake 2"),
        (unicodedata.normalize("NFD", "판매 표고 2장"), "sell shiitake 2"),
        ("take Morel (slot 1)", "take 1"),
        ("take destroying angel", "take 2"),
        ("d", "decay"),
    ],
)
def test_a_move_parses_in_either_language_and_keyboard_layout_with_optional_spaces(text, expected):
    assert str(parse_typed_move(text, VIEW)) == expected


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("버리기 표고 버섯", "shiitake"),
        ("n por", "night_porcini"),
        ("밤 그물", "night_porcini"),
        ("pan", "pan"),
    ],
)
def test_a_bare_card_name_parses_as_a_discard_while_discarding(text, card):
    assert str(parse_typed_move(text, DISCARDING_VIEW)) == f"discard {card}"


@pytest.mark.parametrize("mine", [True, False], ids=["mine", "opponent"])
def test_the_exact_text_and_typed_forms_of_every_move_round_trip(mine):
    games = (game for seed in range(8) for game in iterate_random_game(seed))
    for game in islice(games, 0, None, 1 if mine else 45):  # The opponent has far more possible moves.
        view = game.view(game.turn if mine else 1 - game.turn)
        for move in list_possible_moves(view, mine):
            is_default = not move.portion or (mine and move in view.default_moves)
            # In upper case, the exact text goes through the grammar instead of the lookup table.
            assert parse_move(str(move).upper(), view, mine) == move
            for text in (
                str(move),
                ENGLISH.format_move_input(move, is_default),
                KOREAN.format_move_input(move, is_default),
            ):
                assert parse_typed_move(text, view, mine) == move
                assert parse_typed_entry(text, view, mine) == (move, (), ())


@pytest.mark.parametrize("translator", [ENGLISH, KOREAN], ids=["en", "ko"])
@pytest.mark.parametrize("seat", [0, 1])
def test_every_entry_of_a_game_round_trips_or_is_ambiguous(translator, seat):
    for seed in range(4):
        game = play_random_game(seed)
        for index, move in enumerate(game.record.moves):
            view, mine = game.before(index).view(seat), game.movers[index] == seat
            event = build_event(view, game.before(index + 1).view(seat), move, mine)
            names = ", ".join(map(translator.get_card_name, event.night_cards + event.revealed))
            try:
                entry = parse_typed_entry(f"{translator.format_move_input(move)}, {names}", view, mine)
            except AmbiguousMove as error:
                assert move.dish and move in error.choices
            else:
                assert entry in ((move, event.revealed, event.night_cards), (move, (), ()))
                is_part_of_move = names in map(
                    translator.get_card_name, (*view.forest, Card.PAN, Card.BUTTER, Card.CIDER)
                )
                assert entry.revealed == event.revealed or is_part_of_move


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cook honey butter x2", "cook honey_fungus 6 night butter butter hand"),
        ("cook honey with 2 butter", "cook honey_fungus 6 night butter butter hand"),
        ("요리 뽕나무 밤 버터 두 개", "cook honey_fungus 6 night butter butter hand"),
        ("cook 4 honey 1 butter table", "cook honey_fungus 4 butter table"),
        ("cook honey 2 night butter", "cook honey_fungus 2 night butter hand"),
    ],
)
def test_a_count_may_belong_to_a_seasoning(text, expected):
    assert str(parse_typed_move(text, LARGE_HAND_VIEW)) == expected


@pytest.mark.parametrize("text", ["sell 1 night honey", "판매 밤 뽕나무 1장", "sell honey night 1"])
def test_a_count_adjacent_to_night_is_ambiguous(text):
    with pytest.raises(AmbiguousMove) as caught:
        parse_typed_move(text, LARGE_HAND_VIEW)
    assert set(map(str, caught.value.choices)) == {"sell honey_fungus 0 night", "sell honey_fungus 1 night"}


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("ㅍㄱ", "ㅍㄱ"),
        ("Cook ＸＹＺ", "ＸＹＺ"),
        ("cook sh\x1b[2Ji", "sh?"),
        ("sell 2 shiitake 3", "3"),
        ("팬 2장 가져오기", "2장"),
        ("sell shiitake slot 2", "slot 2"),
        ("discard 2 pan", "2"),
        ("take " + "9" * 5000, "9" * 100 + "…"),
        ("pa", "pa"),
    ],
    ids=range(9),
)
def test_a_malformed_move_echoes_the_typed_word(text, word):
    with pytest.raises(MalformedMove) as caught:
        parse_typed_move(text, VIEW)
    assert caught.value.facts["word"] == word


@pytest.mark.parametrize(
    ("text", "mine", "choices"),
    [
        ("cook shi t", True, {"cook shiitake 4 butter table", "cook shiitake 4 butter hand"}),
        ("cook por 4 table, butter", False, {"cook porcini 4 butter table", "cook porcini 4 table"}),
    ],
)
def test_a_word_that_may_be_a_modifier_or_a_revealed_card_is_ambiguous(text, mine, choices):
    view = VIEW if mine else build_position(opponent=build_player("4 porcini, butter"))
    with pytest.raises(AmbiguousMove) as caught:
        parse_typed_entry(text, view, mine)
    assert set(map(str, caught.value.choices)) == choices


def test_a_sale_during_a_discard_is_not_read_as_a_discard():
    with pytest.raises(FungiError):
        parse_typed_entry("s por", DISCARDING_VIEW, True)
    assert str(parse_typed_entry("s", DISCARDING_VIEW, True).move) == "discard shiitake"


def test_an_impossible_opponent_sale_reports_the_maximum_card_count():
    with pytest.raises(FungiError, match="needs 3 morel, the opponent can have at most 2"):
        parse_typed_move("sell morel 3", VIEW, mine=False)


@pytest.mark.parametrize(
    ("text", "move", "revealed", "night_cards"),
    [
        ("1 ho chan", "take 1", "honey_fungus chanterelle", ""),
        ("1 2 shiitake", "take 1", "shiitake shiitake", ""),
        ("4 porcini, 달 두 장", "take 4", "moon moon", "night_porcini"),
        ("4 ho, shiitake 1, pan", "take 4", "shiitake pan", "night_honey_fungus"),
        ("sell shiitake 2 pan", "sell shiitake 2", "pan", ""),
        ("4 wig, 2 pan", "take 4", "pan pan", "night_lawyers_wig"),
        (
            "c shi butter cider",
            "cook shiitake 4 butter hand",
            "cider",
            "",
        ),  # The dish is too small for cider.
        ("c shi butter wig", "cook shiitake 4 butter hand", "lawyers_wig", ""),
        ("c shi butter", "cook shiitake 4 butter hand", "", ""),
        ("더미 달", "decay", "moon", ""),
    ],
)
def test_an_entry_parses_to_a_move_with_its_revealed_and_night_cards(text, move, revealed, night_cards):
    parsed_move, *drawn = parse_typed_entry(text, VIEW, mine=True)
    assert (str(parsed_move), *drawn) == (move, parse_card_ids(revealed), parse_card_ids(night_cards))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 ho chan pan", "turns up 2 forest cards, not 3"),
        ("1 ho xyz", "'xyz' is not a card"),
        ("8 ho ho", "slot 8"),
        ("1 shiitake 2, pan", "turns up 2 forest cards, not 3"),
        ("4 wig 2 pan", "could be 'wig 2, pan' or 'wig, 2 pan'"),
        ("4 pan ho ho", "pan has no night card"),
        ("sell 2 morel", "needs 2 morel, you have 0"),
        ("sell night morel", "morel has no night card"),
        ("sell shiitake 5", "needs 5 shiitake"),
        ("sell shiitake, 2 pan", "turns up 1 forest card, not 2"),
        ("dance", "'dance' does not belong"),
    ],
)
def test_an_invalid_entry_raises_an_error_with_its_cause(text, message):
    with pytest.raises(FungiError, match=message):
        parse_typed_entry(text, VIEW, mine=True)


@pytest.mark.parametrize("text", ["s por", "s por ho"])
def test_the_mushroom_of_a_sale_is_never_parsed_as_a_revealed_card(text):
    view = build_position(hand="2 shiitake", opponent=build_player(unknown_day=3))
    with pytest.raises(FungiError, match="at least 2"):
        parse_typed_entry(text, view, mine=True)
    with pytest.raises(AmbiguousMove) as caught:
        parse_typed_entry(text, view, mine=False)
    assert list(map(str, caught.value.choices)) == ["sell porcini 2", "sell porcini 3"]
