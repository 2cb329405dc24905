"""Formats cards, moves, events and errors in one language."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache

from funjai.engine import Action, Card, FungiError, Move, Portion
from funjai.engine.cards import (
    FIRST_NIGHT_CARD,
    FLAVOR,
    MUSHROOM_KIND_COUNT,
    STICKS_PER_MUSHROOM,
    to_day_card,
)
from funjai.engine.errors import format_error_message
from funjai.engine.rules import get_slot_cost
from funjai.engine.tracking import REVEALED_WHEN_DEALT
from funjai.locales.catalogue import load_catalogue
from funjai.locales.discovery import DEFAULT_LANGUAGE
from funjai.locales.negotiation import negotiate_language

_CARDS_BY_ID = {str(card): card for card in Card}


class Translator:
    """Translates the service's texts into `language`. Create it with `negotiate_translator`."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._game_catalogue = load_catalogue(language, "game")
        self._vocabulary_catalogue = load_catalogue(language, "vocabulary")

    def translate(self, key: str, /, **parameters: object) -> str:
        """Return the message `key` of `game.ftl`, formatted with `parameters`."""
        return self._game_catalogue.translate(key, **parameters)

    def translate_section(self, name: str) -> dict[str, str]:
        """Return the messages whose keys are `name`.suffix, by suffix, in the English catalogue's order."""
        prefix, keys = f"{name}.", load_catalogue(DEFAULT_LANGUAGE, "game").keys
        return {key.removeprefix(prefix): self.translate(key) for key in keys if key.startswith(prefix)}

    def get_card_name(self, card: Card) -> str:
        """Return the name of `card`."""
        name = self._vocabulary_catalogue.translate(f"card.{to_day_card(card)}")
        return self.translate("card.night", card=name) if card >= FIRST_NIGHT_CARD else name

    @cached_property
    def _card_names_in_sentence(self) -> dict[Card, str]:
        """The name of every card in the form that it has inside a sentence."""
        return {card: self.translate("card.in_sentence", name=self.get_card_name(card)) for card in Card}

    def _format_card_list(self, cards: Iterable[Card]) -> str:
        """Return the names of `cards`, with a count after each that is repeated."""
        return ", ".join(
            f"{self.get_card_name(card)} x{count}" if count > 1 else self.get_card_name(card)
            for card, count in Counter(cards).items()
        )

    def _localize_parameter(self, value: object) -> object:
        """Return the text of `value` if it is a card, a move or a tuple, or else `value` unchanged."""
        if isinstance(value, tuple):
            return ", ".join(str(self._localize_parameter(item)) for item in value)
        if isinstance(value, Move):
            return self.format_move_input(value)
        return self._card_names_in_sentence[value] if isinstance(value, Card) else value

    def localize_parameters(self, parameters: Mapping[str, object]) -> dict[str, object]:
        """Return `parameters` with each card, move or tuple of them replaced by its text for a sentence."""
        return {name: self._localize_parameter(value) for name, value in parameters.items()}

    def describe_card(self, card: Card) -> str:
        """Return a sentence that describes the effect of `card`."""
        if card >= FIRST_NIGHT_CARD:
            return self.translate("card_description.night", card=self.get_card_name(to_day_card(card)))
        if card < MUSHROOM_KIND_COUNT:
            return self.translate(
                "card_description.mushroom", points=FLAVOR[card], sticks=STICKS_PER_MUSHROOM[card]
            )
        return self.translate(f"card_description.{card}")

    def get_card_note(self, card: Card) -> str:
        """Return the few characters that summarize `card` beside its name. A pan has none."""
        kind = to_day_card(card)
        if kind < MUSHROOM_KIND_COUNT:
            return f"{FLAVOR[kind]}/{STICKS_PER_MUSHROOM[kind]}"
        if card < len(FLAVOR):
            return f"+{FLAVOR[card]}"
        return "" if card == Card.PAN else self.translate(f"card_note.{card}")

    def _format_portion(self, portion: Portion) -> str:
        """Return the mushrooms of `portion`, followed by its butter and cider."""
        text = self.translate("move.portion", count=portion.size, card=self.get_card_name(portion.mushroom))
        if portion.night:
            text = self.translate("move.with_night", portion=text)
        seasoning = portion.cards[portion.day + portion.night :]
        return " + ".join([text, *map(self.get_card_name, seasoning)])

    def _format_move_message(
        self, section: str, move: Move, taken: tuple[Card, ...], **parameters: object
    ) -> str:
        """Return the message for `move` in `section`, which is "move" or "event"."""
        cost, portion = get_slot_cost(move.slot - 1), move.portion
        key = f"{section}.{move.action.value}"
        if cost:
            key += "_paid"
        if move.pan_from_hand:
            key += "_from_hand"
        if portion:
            parameters |= {"portion": self._format_portion(portion), "points": portion.points}
        cards = self._format_card_list(taken or move.spent_cards)
        return self.translate(
            key, cards=cards, slot=move.slot, sticks=portion.sticks if portion else cost, **parameters
        )

    def describe_move(self, move: Move, taken: tuple[Card, ...]) -> str:
        """Return the description of `move`, which takes the cards `taken`."""
        return self._format_move_message("move", move, taken)

    @lru_cache(maxsize=1024)  # noqa: B019 (there is one instance for each language)
    def describe_step(self, move: Move, taken: Card | None, mine: bool) -> str:
        """Return the sentence for an expected `move`, the reader's if `mine`, that takes the card `taken`."""
        card, count, points = move.card if taken is None else taken, get_slot_cost(move.slot - 1), 0
        key = f"step.{move.action.value}" + ("_paid" if count else "")
        if move.portion:
            card, count, points = move.portion.mushroom, move.portion.size, move.portion.points
        side = "me" if mine else "opponent"
        return self.translate(key, card=self._localize_parameter(card), count=count, points=points, side=side)

    def format_actor(self, role: str, name: str = "") -> str:
        """Return the subject of an event: `role` is "you", "bot", "opponent", or "named" with a `name`."""
        return self.translate(f"actor.{role}", name=name)

    def describe_event(
        self,
        actor: str,
        move: Move,
        taken: tuple[Card, ...],
        night_cards: tuple[Card, ...],
        is_decay_cleared: bool,
    ) -> str:
        """Return the sentences that report `move` by `actor`, the subject from `format_actor`."""
        sentences = [self._format_move_message("event", move, taken, actor=actor)]
        if night_cards:
            sentences.append(self.translate("event.drew", cards=self._format_card_list(night_cards)))
        if is_decay_cleared:
            sentences.append(self.translate("event.cleared"))
        return " ".join(sentences)

    def describe_deal(
        self, player_cards: Iterable[Card], opponent_cards: Iterable[Card], names: tuple[str, str] = ("", "")
    ) -> str:
        """Return the sentences that report the dealt cards which must be shown, and their effects.

        `names` are those of the player and the opponent, if the sentences should use them.
        """
        sentences, all_shown_cards = [], set()
        for side, cards, name in zip(("me", "opponent"), (player_cards, opponent_cards), names, strict=True):
            if shown_cards := [card for card in cards if card in REVEALED_WHEN_DEALT]:
                key, card_names = (
                    "dealt.named" if name else "dealt.cards",
                    map(self.get_card_name, shown_cards),
                )
                sentences.append(self.translate(key, side=side, name=name, cards=", ".join(card_names)))
                all_shown_cards.update(shown_cards)
        return " ".join(sentences + [self.translate(f"dealt.{card}") for card in sorted(all_shown_cards)])

    def format_move_input(self, move: Move, is_short: bool = False) -> str:
        """Return what to type for `move`. `is_short` omits the words that the default variant implies."""
        words = str(move).replace("night_", "night ").split()
        if move.portion and is_short:
            words = words[:2]
        elif move.sale and not move.sale.day:
            words = [words[0], "night", words[1]]
        if move.action is Action.TAKE and is_short:
            words = words[1:]
        return " ".join(self._translate_move_word(word, move.action) for word in words)

    def _translate_move_word(self, word: str, action: Action) -> str:
        """Return the spelling to show for `word`: a card id, keyword or number of a move's exact text."""
        if word in _CARDS_BY_ID and action is not Action.PLACE_PAN:  # "pan" is also a verb.
            return self.get_card_name(_CARDS_BY_ID[word]).lower().replace("'", "")
        if word.isdecimal():
            return word
        return self._vocabulary_catalogue.translate(f"typed.{word}").partition(",")[0]

    def format_error(self, error: FungiError) -> str:
        """Return the message of `error`, without its field path."""
        return format_error_message(self.language, error.message_key, self.localize_parameters(error.facts))


_get_translator = cache(Translator)
ENGLISH = _get_translator(DEFAULT_LANGUAGE)


def negotiate_translator(accept_language: str) -> Translator:
    """Return the translator for the language that the header value `accept_language` prefers."""
    return _get_translator(negotiate_language(accept_language))
