"""Lists of cards as people type them, in the service's vocabulary."""

import re
import unicodedata
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from positions import parse_card_ids

from funjai.engine import Card
from funjai.engine.cards import COPY_COUNTS
from funjai.engine.parsing.card_grammar import parse_cards
from funjai.i18n import ENGLISH, negotiate_translator
from funjai.i18n.vocabulary import get_vocabulary
from funjai.system.keyboard import to_keystrokes
from funjai.system.user_text import sanitize_line

KOREAN = negotiate_translator("ko")


def parse_pieces(text, night=False):
    """Return the parsed pieces of the card list `text`. With `night`, every name is a night card."""
    return parse_cards(text, get_vocabulary(), night)


def parse_valid_cards(text, night=False):
    """Return the cards of the list `text`, and assert that no piece has an error."""
    pieces = parse_pieces(text, night)
    assert [piece.error for piece in pieces if piece.error] == []
    return tuple(card for piece in pieces for card in piece.cards)


@pytest.mark.parametrize(
    "text",
    [
        "표고 2장, 팬",
        "표고 2장 팬",
        "표고2 팬",
        "표고버섯2개팬",
        "표고 두 장이랑 팬 한 장",
        "표고 두장과 팬 하나",
        "두 장의 표고 팬",
        "표고 ２，팬",
        "표고 2、팬",
        "vyrh 2wkd vos",  # "표고 2장 팬" with the English layout active.
        "노ㅑ 2, ㅔ무",  # "shi 2, pan" with the Korean layout active.
        unicodedata.normalize("NFD", "표고 버섯 2장 팬"),
        "shiitake 2, pan",
        "shiitake 2 and a pan.",
        "shiitake: 2\r\npan",
        "2 shiitake pan",
        "two shiitakes + one pan",
        "shiitake x2 pan",
        "shiitake (2) pan",
        "Shiitake × 2 Pan",
        "shiitakex2 pan",
        "2x shiitake pan",
        "shi 2 pan 1",
        "\ufeffshi\u200b shi pan",
    ],
)
def test_every_spelling_parses_to_two_shiitake_and_a_pan(text):
    assert parse_valid_cards(text) == parse_card_ids("2 shiitake, pan")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 pan morel 2", "2 pan, 2 morel"),
        ("ho, 2 pan night porcini", "honey_fungus, 2 pan, night_porcini"),
        ("shiitake 2x pan", "shiitake, 2 pan"),
        ("표고 2장의 팬", "shiitake, 2 pan"),
        ("2장 표고 3장 팬", "2 shiitake, 3 pan"),
        ("shiitake 1 pan", "shiitake pan"),
        ("pan 2 pan", "3 pan"),
        ("ho, Tree Ear wig, 2 pan", "honey_fungus tree_ear lawyers_wig pan pan"),
        ("night por bolete", "night_porcini birch_bolete"),
        ("곰보버섯광대버섯", "morel fly_agaric"),
        ("거친 껄껄이 그물버섯이랑 그물", "birch_bolete porcini"),
        ("fairy ring Destroying Angel cidre", "birch_bolete fly_agaric cider"),
        ("2 fairy rings, night fairy ring, des", "2 birch_bolete, night_birch_bolete, fly_agaric"),
        (
            "fly ag lawyer wig hens of the woods fly-agaric",
            "fly_agaric lawyers_wig hen_of_the_woods fly_agaric",
        ),
        ("ㅅㄱㄷㄷ ㄷㅁㄱ", "tree_ear"),
        ("tr tr pan s", "2 tree_ear, pan shiitake"),
        (" , ", ""),
    ],
)
def test_an_unambiguous_list_parses_to_the_expected_cards(text, expected):
    assert parse_valid_cards(text) == parse_card_ids(expected)


def test_night_makes_each_name_a_night_card():
    assert parse_valid_cards("por, 밤 표고", night=True) == parse_card_ids("night_porcini night_shiitake")
    assert parse_pieces("morel", night=True)[0].error.reason == "NO_NIGHT_CARD"


@pytest.mark.parametrize(
    ("text", "reason", "suggestions"),
    [
        ("shiitake 2 pan", "AMBIGUOUS_COUNT", "shiitake pan"),
        ("표고2팬", "AMBIGUOUS_COUNT", "shiitake pan"),
        ("ho 2 pan 3 morel", "AMBIGUOUS_COUNT", "honey_fungus pan morel"),
        ("2 pan 3", "COUNT_WITHOUT_CARD", "pan"),
        ("2 pan x3 morel", "COUNT_WITHOUT_CARD", "pan morel"),
        ("７", "COUNT_WITHOUT_CARD", ""),
        ("0 pan", "COUNT_OUT_OF_RANGE", "pan"),
        ("pan 999", "COUNT_OUT_OF_RANGE", "pan"),
        ("4 morel", "COUNT_OUT_OF_RANGE", "morel"),
        ("night morel", "NO_NIGHT_CARD", ""),
        ("night", "UNKNOWN_CARD", ""),
        ("버섯", "UNKNOWN_CARD", ""),
        ("3번", "UNKNOWN_CARD", ""),
        ("h", "UNCLEAR_CARD", "honey_fungus hen_of_the_woods"),
        ("f", "UNCLEAR_CARD", "honey_fungus fly_agaric"),
    ],
)
def test_a_parse_error_is_one_piece_with_its_typed_text(text, reason, suggestions):
    _, piece, _ = parse_pieces(f"moon, {text}, moon")
    assert (piece.text, piece.cards, piece.error.reason) == (text, (), reason)
    assert piece.suggestions == parse_card_ids(suggestions)


@pytest.mark.parametrize("text", ["d", "de", "fa", "ㅍㄱ", "ＸＹＺ", unicodedata.normalize("NFD", "송로")])
def test_an_unknown_word_is_echoed_as_typed(text):
    (piece,) = parse_pieces(text)
    assert (piece.text, ENGLISH.format_error(piece.error)) == (text, f"'{text}' is not a card")


def test_control_characters_are_not_echoed():
    assert [piece.text for piece in parse_pieces("qq\x07\u202eq\x9b")] == ["qq?q?"]


def test_a_misspelled_name_keeps_its_count_and_gets_suggestions():
    _, piece = parse_pieces("pan, 2 shitake")
    assert (piece.text, piece.cards, piece.suggestions[0]) == ("2 shitake", (), Card.SHIITAKE)


NAME_FORMATS = [
    str,
    ENGLISH.get_card_name,
    KOREAN.get_card_name,
    lambda card: KOREAN.get_card_name(card).removesuffix("버섯"),
    lambda card: unicodedata.normalize("NFD", KOREAN.get_card_name(card)),
    lambda card: to_keystrokes(KOREAN.get_card_name(card)),
]
LEADING_COUNT_FORMATS = ["{count} {name}", "{count}x {name}", "{count}장의 {name}"]
TRAILING_COUNT_FORMATS = ["{name} {count}", "{name} ×{count}", "{name}{count}", "{name} {count}개"]
COUNT_FORMATS = LEADING_COUNT_FORMATS + TRAILING_COUNT_FORMATS
counted_cards = st.sampled_from(Card).flatmap(
    lambda card: st.tuples(st.just(card), st.integers(1, COPY_COUNTS[card]), st.sampled_from(NAME_FORMATS))
)


@settings(max_examples=300)
@given(st.lists(counted_cards, max_size=6), st.sampled_from([" ", ",", "、", " and ", " 그리고 "]), st.data())
def test_any_list_in_an_unambiguous_style_round_trips(groups, separator, data):
    """With a separator, each name has its own style. With spaces alone, all counts are on one side."""
    is_spaced = separator == " "
    formats = data.draw(st.sampled_from([LEADING_COUNT_FORMATS, TRAILING_COUNT_FORMATS]))
    texts, expected = [], []
    for card, count, format_name in groups:
        optional_formats = ["{name}"] if count == 1 else []
        template = data.draw(st.sampled_from(formats if is_spaced else COUNT_FORMATS + optional_formats))
        texts.append(template.format(count=count, name=format_name(card)))
        expected += [card] * count
    assert parse_valid_cards(separator.join(texts)) == tuple(expected)


def test_no_count_is_dropped_from_any_short_list():
    for words in product(["pan", "목이", "2", "x3", "5장", ",", "night"], repeat=4):
        pieces = parse_pieces(" ".join(words))
        assert re.findall(r"\d", " ".join(piece.text for piece in pieces)) == re.findall(
            r"\d", "".join(words)
        )
        for piece in pieces:
            counts = list(map(int, re.findall(r"\d", piece.text))) or [1]
            assert piece.error or [len(piece.cards)] == counts


@settings(max_examples=300)
@given(st.text(st.characters(codec="utf-8") | st.sampled_from("x×2３ ,.-팬장n")))
def test_every_piece_is_a_substring_with_either_cards_or_an_error(text):
    for piece in parse_pieces(text):
        assert bool(piece.cards) != bool(piece.error)
        assert piece.text in sanitize_line(text)
