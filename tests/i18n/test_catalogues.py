"""The shipped catalogues: their syntax, their completeness, and how their messages are formatted."""

import re
from itertools import product
from pathlib import Path

import pytest
from fluent.syntax import FluentParser, ast, visitor

from funjai import locales
from funjai.engine import Card, FungiError
from funjai.i18n import ENGLISH, negotiate_translator
from funjai.locales.catalogue import load_catalogue
from funjai.locales.discovery import list_languages, read_source
from funjai.proto import funjai_pb2 as pb

LOCALES_DIRECTORY = Path(locales.__file__).parent
DOMAINS = sorted(path.stem for path in LOCALES_DIRECTORY.glob("en/*.ftl"))
KOREAN = negotiate_translator("ko")


class VariableCollector(visitor.Visitor):
    """Collects the variables of a message, and of the `messages` that it refers to."""

    def __init__(self, messages):
        self.messages, self.names = messages, set()

    def visit_VariableReference(self, node):
        """Add the name of the variable `node` to `names`."""
        self.names.add(node.id.name)

    def visit_MessageReference(self, node):
        """Collect the variables of the message that `node` refers to."""
        self.visit(self.messages[node.id.name])


def parse_variables(language, domain):
    """Return the set of variable names of each message, by id. The file must have no syntax error."""
    entries = FluentParser().parse(read_source(language, domain)).body
    assert [entry.content for entry in entries if isinstance(entry, ast.Junk)] == []
    messages = {entry.id.name: entry for entry in entries if isinstance(entry, ast.Message)}
    assert len(messages) == sum(isinstance(entry, ast.Message) for entry in entries), "an id is repeated"
    variables = {}
    for message_id, message in messages.items():
        collector = VariableCollector(messages)
        collector.visit(message)
        variables[message_id] = collector.names
    return variables


@pytest.mark.parametrize("domain", DOMAINS)
@pytest.mark.parametrize("language", list_languages())
def test_a_translation_uses_only_the_ids_and_variables_of_english(language, domain):
    english_variables = parse_variables("en", domain)
    for message_id, names in parse_variables(language, domain).items():
        if not message_id.startswith("grammar-"):
            assert names <= english_variables[message_id], message_id


@pytest.mark.parametrize("domain", DOMAINS)
def test_korean_translates_every_message(domain):
    english, korean = load_catalogue("en", domain), load_catalogue("ko", domain)
    assert {key for key in english.keys if not key.startswith("grammar.")} <= korean.keys
    for key, text in korean.constants.items():
        assert re.search("[가-힣]", text) or not re.search("[a-z]{2}", text), key


def test_every_kind_of_reason_has_a_message():
    values = pb.Reason.Kind.DESCRIPTOR.values[1:]
    kinds = {value.name.removeprefix("KIND_") for value in values if not value.GetOptions().deprecated}
    keys = load_catalogue("en", "game").keys
    assert kinds == {key.split(".")[1] for key in keys if key.startswith(("reason.", "drawback."))}


def test_korean_particles_agree_with_the_final_consonant_of_the_name():
    messages = [
        KOREAN.format_error(FungiError("NOT_IN_FOREST", card=card)) for card in (Card.MOON, Card.CIDER)
    ]
    assert messages == ["숲에 달이 없습니다", "숲에 사과주가 없습니다"]


def test_numbers_are_rounded():
    assert ENGLISH.translate("review.loss", points=0.5) == "Your decisions lost 0.50 points each on average."
    assert ENGLISH.translate("threat.TAKES", card="pan", chance=0.256) == "The opponent takes the pan (26%)."


@pytest.mark.parametrize("translator", [ENGLISH, KOREAN], ids=["en", "ko"])
def test_every_reason_is_whole_sentences_for_either_reader(translator):
    keys = [key for key in load_catalogue("en", "game").keys if key.startswith(("reason.", "drawback."))]
    for key, side, certainty, number in product(keys, ("me", "opponent"), ("sure", "likely"), (0, 1, 2)):
        text = translator.translate(
            key, card="달", count=number, points=number, side=side, certainty=certainty
        )
        assert re.fullmatch(
            r"([A-Z][^.\n]+\. ?)+" if translator is ENGLISH else r"([^a-z.\n]+니다\. ?)+", text
        ), text
        assert "  " not in text


@pytest.mark.parametrize("count", [65536, 10**40])
def test_a_large_count_is_shown_as_it_was_given(count):
    assert str(FungiError("WRONG_COUNT", count=count, expected=8)) == f"{count} cards, and there must be 8"


def test_a_parameter_over_the_length_limit_of_fluent_is_truncated():
    message = KOREAN.format_error(FungiError("COUNT_OUT_OF_RANGE", word="9" * 3000, card=Card.PAN, copies=11))
    assert message.startswith("'999") and message.endswith("9…': 팬은 1장부터 11장까지만 쓸 수 있습니다")


def test_an_unknown_key_or_a_missing_parameter_raises():
    for key in ("no.such.key", "review.level", "review.replay"):
        with pytest.raises(KeyError, match=key):
            KOREAN.translate(key)


def read_client_sources(*patterns):
    """Return the concatenated text of the non-generated source files that match the glob `patterns`."""
    paths = (path for pattern in patterns for path in LOCALES_DIRECTORY.parent.glob(pattern))
    return "\n".join(path.read_text("utf-8") for path in paths if "gen" not in path.parts)


def test_the_page_uses_every_key():
    """The converse, that each key in use exists, is checked by TypeScript."""
    source = read_client_sources("clients/web/src/**/*.ts*")
    for key in (
        key for domain in DOMAINS if domain.startswith("page") for key in load_catalogue("en", domain).keys
    ):
        assert f'"{key}"' in source or f"`{key.partition('.')[0]}.${{" in source, key


def test_the_terminal_uses_every_key_and_only_keys_that_exist():
    source = read_client_sources("clients/terminal/*.py", "cli/play.py")
    keys = load_catalogue("en", "terminal").keys
    literal_keys = set(re.findall(r"""translate\(\s*["'](\w+)["']""", source))
    assert literal_keys
    assert literal_keys <= keys
    computed_key_prefixes = "outcome_", "order_", "help_", "unavailable", "deadline_exceeded"
    for key in keys:
        assert key.startswith(computed_key_prefixes) or re.search(f"[\"']{key}[\"']", source), key
