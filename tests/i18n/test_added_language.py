"""A partial Polish translation, only files in `tests/data/locales`, in the service and the terminal."""

import subprocess
import sys

import pytest
from servers import TEST_DATA_DIRECTORY, run_funjai, run_server

from funjai.proto import funjai_pb2 as pb

ENVIRONMENT = {"FUNJAI_LOCALE_PATH": str(TEST_DATA_DIRECTORY / "locales")}


@pytest.fixture(scope="module")
def polish_server():
    """Yield a server that loads the Polish catalogues, with a client that requests Polish."""
    with run_server(env=ENVIRONMENT, language="pl-PL, en;q=0.5") as server:
        yield server


def test_the_service_uses_polish_plural_categories(polish_server):
    info = polish_server.client.get_info()
    descriptions = {card.id: card.description for card in info.cards}
    assert info.language == "pl"
    assert [descriptions[card_id] for card_id in ("honey_fungus", "chanterelle", "morel")] == [
        "1 punkt w potrawie.",
        "4 punkty w potrawie.",
        "6 punktów w potrawie.",
    ]


def test_a_missing_or_invalid_translation_falls_back_to_english(polish_server):
    titles = [level.title for level in polish_server.client.get_info().levels]
    assert titles == ["Beginner", "Casual", "Skilled", "Expert", "Mistrz"]


def test_the_service_parses_polish_card_names(polish_server):
    cards, unknown = polish_server.client.read_cards("dwie kurka, xyzzy").pieces
    assert list(cards.cards) == [pb.CARD_CHANTERELLE] * 2
    assert unknown.problem == "'xyzzy' nie jest kartą"


def test_numbers_have_the_polish_decimal_comma(monkeypatch):
    monkeypatch.setenv("FUNJAI_LOCALE_PATH", ENVIRONMENT["FUNJAI_LOCALE_PATH"])
    script = "from funjai.locales.catalogue import load_catalogue as load\n"
    script += "print(load('pl', 'game').translate('review.loss', points=0.5))"
    output = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], encoding="utf-8")
    assert output == "Średnia strata: 0,50 pkt.\n"


@pytest.mark.usefixtures("data_directory")
def test_the_terminal_shows_and_parses_polish(polish_server):
    options = "--server", polish_server.address, "--seed", 5, "--first", "me", "--level", "mistrz"
    result = run_funjai("play", *options, stdin_text="zasady\nweź 8\n", env=ENVIRONMENT | {"LANGUAGE": "pl"})
    assert (result.returncode, result.stderr) == (0, "")
    for text in ("1 patyk ", "2 patyki", "5 patyków", "The goal: Collect", "Slot 8 costs 6 sticks"):
        assert text in result.stdout


def test_the_help_and_the_lang_option_list_polish():
    help_text = run_funjai("play", "--lang", "pl", "--help", env=ENVIRONMENT).stdout
    assert "Zagraj z botem." in help_text and " pl. [default: by locale]" in help_text
    assert ", pl, not 'tlh'" in run_funjai("play", "--lang", "tlh", env=ENVIRONMENT).stderr
