"""The grammar of a typed move. It yields a `MoveQuery`, which `notation.resolve_query` matches with a view.

    [take] 3 | [take] morel        [take] decay        pan        pass        [discard] [night] porcini
    sell porcini [2] [night]       cook shiitake [3] [night] [butter | cider | plain]... [hand | table]

The arguments may come in any order, and the verb may come last, as it does in Korean.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from funjai.engine.cards import MUSHROOMS, Card
from funjai.engine.errors import MalformedMove
from funjai.engine.moves import Action
from funjai.engine.parsing.tokenizer import COUNT_KINDS, NEXT, PREVIOUS, Token, TokenKind, build_syntax_error
from funjai.engine.parsing.vocabulary import Modifier, Vocabulary

ACTIONS_WITH_CARD = (Action.TAKE, Action.COOK, Action.SELL, Action.DISCARD)
_SEASONINGS = (Card.BUTTER, Card.CIDER)
_MODIFIERS_BY_ACTION: dict[Action, tuple[Card | Modifier, ...]] = {
    Action.COOK: (*Modifier, *_SEASONINGS),
    Action.SELL: (Modifier.NIGHT,),
    Action.DISCARD: (Modifier.NIGHT,),
    Action.PLACE_PAN: (Card.PAN, Modifier.TABLE),
}
_NUMBER_KINDS_BY_ACTION = {
    Action.TAKE: (TokenKind.NUMBER, TokenKind.SLOT),
    Action.COOK: COUNT_KINDS,
    Action.SELL: COUNT_KINDS,
}
_CONFLICTING_MODIFIERS: tuple[set[Card | Modifier], ...] = (
    {Modifier.HAND, Modifier.TABLE},
    {Modifier.PLAIN, Card.BUTTER},
    {Modifier.PLAIN, Card.CIDER},
)


@dataclass
class MoveQuery:
    """The constraints that a text puts on a move. An omitted argument matches any value."""

    action: Action
    cards: tuple[Card, ...] = ()  # The day cards that `name` may mean.
    name: Token | None = None
    names_night_card: bool = False  # "night" directly precedes the name or the number.
    number: int | None = None  # A slot, or a count of mushrooms.
    modifiers: Counter[Card | Modifier] = field(default_factory=Counter)

    @property
    def night(self) -> bool:
        """Whether the text includes the night card."""
        return Modifier.NIGHT in self.modifiers

    @property
    def pan_from_hand(self) -> bool | None:
        """Whether the pan comes from the hand, or None if the text does not say."""
        if Modifier.HAND in self.modifiers:
            return True
        return False if Modifier.TABLE in self.modifiers else None

    @property
    def seasoning(self) -> tuple[int, int] | None:
        """The counts of butter and cider. A text with a count and a pan is exact, and names all of both."""
        is_exact = self.number is not None and self.pan_from_hand is not None
        is_given = is_exact or not self.modifiers.keys().isdisjoint((Modifier.PLAIN, *_SEASONINGS))
        return (self.modifiers[Card.BUTTER], self.modifiers[Card.CIDER]) if is_given else None


def _split_verb(
    tokens: Sequence[Token], vocabulary: Vocabulary, is_discarding: bool
) -> tuple[Action, Sequence[Token]]:
    """Return the action of `tokens`, which are all content, and the tokens of its arguments."""
    first_token, last_token = tokens[0], tokens[-1]
    last_action = vocabulary.verbs.find_exact(last_token.word)
    if last_action and last_action in ACTIONS_WITH_CARD and not vocabulary.find_arguments(last_token.word):
        return last_action, tokens[:-1]
    if first_token.kind is not TokenKind.WORD:
        return Action.TAKE, tokens
    actions = vocabulary.verbs.find_meanings(first_token.word)
    is_bare_name = vocabulary.allows_bare_names and vocabulary.find_arguments(first_token.word)
    if is_bare_name and is_discarding and actions != [Action.DISCARD]:
        return Action.DISCARD, tokens
    if len(actions) > 1:
        raise build_syntax_error("UNCLEAR_CARD", [first_token], cards=tuple(actions))
    if actions:
        return actions[0], tokens[1:]
    if is_bare_name:
        return Action.TAKE, tokens
    raise build_syntax_error("UNKNOWN_WORD", [first_token])


def _add_word(query: MoveQuery, token: Token, vocabulary: Vocabulary) -> Card | Modifier | None:
    """Add `token` to `query` as its card or as a modifier. Return the modifier, if it is one."""
    meanings = vocabulary.find_arguments(token.word)
    modifiers = [meaning for meaning in meanings if meaning in _MODIFIERS_BY_ACTION.get(query.action, ())]
    if query.action in ACTIONS_WITH_CARD and not query.name:
        cards = [meaning for meaning in meanings if isinstance(meaning, Card)]
        mushrooms = [
            card for card in cards if card in MUSHROOMS and query.action in (Action.COOK, Action.SELL)
        ]
        if mushrooms or (cards and not modifiers):
            query.cards, query.name = tuple(mushrooms or cards), token
            return None
    if len(modifiers) != 1 or any(
        conflict <= {*query.modifiers, *modifiers} for conflict in _CONFLICTING_MODIFIERS
    ):
        raise build_syntax_error("UNKNOWN_WORD", [token])
    query.modifiers[modifiers[0]] += 1
    return modifiers[0]


def _add_numbers(query: MoveQuery, tokens: Sequence[Token], modifiers: dict[int, Card | Modifier]) -> None:
    """Add the numbers among `tokens` to `query`. `modifiers` are the meanings of other tokens, by index.

    The first number counts the mushrooms, unless it is bound to a seasoning, as in "butter x2".
    """
    uncounted_seasonings = {index: meaning for index, meaning in modifiers.items() if meaning in _SEASONINGS}
    for index, token in enumerate(tokens):
        if token.kind is TokenKind.WORD or not token.is_content:
            continue
        if token.kind not in _NUMBER_KINDS_BY_ACTION.get(query.action, ()):
            raise build_syntax_error("UNKNOWN_WORD", [token])
        follows_conjunction = index > 0 and tokens[index - 1].kind is TokenKind.CONJUNCTION
        if token.side:
            sides = [token.side]
        elif follows_conjunction:
            sides = [NEXT]
        else:
            sides = [] if query.number is None else [PREVIOUS, NEXT]
        seasoning_indexes = [index + side for side in sides if index + side in uncounted_seasonings]
        if len(seasoning_indexes) == 1:
            query.modifiers[uncounted_seasonings.pop(seasoning_indexes[0])] += token.value - 1
        elif query.number is None:
            query.number = token.value
            query.names_night_card |= modifiers.get(index - 1) is Modifier.NIGHT
        else:
            raise build_syntax_error("UNKNOWN_WORD", [token])


def parse_query(tokens: Sequence[Token], vocabulary: Vocabulary, is_discarding: bool) -> MoveQuery:
    """Parse `tokens`, or raise MalformedMove. With `is_discarding`, a bare card name means a discard."""
    content = [token for token in tokens if token.is_content]
    if not content:
        raise build_syntax_error("UNKNOWN_WORD", tokens) if tokens else MalformedMove("EMPTY_MOVE")
    action, arguments = _split_verb(content, vocabulary, is_discarding)
    argument_verbs = [vocabulary.verbs.find_exact(token.word) for token in arguments]
    if action is Action.TAKE and argument_verbs == [Action.TAKE_DECAY]:
        return MoveQuery(Action.TAKE_DECAY)
    verb_tokens = set(content) - set(arguments)
    tokens = [token for token in tokens if token not in verb_tokens and token.kind is not TokenKind.FILLER]
    query, modifiers = MoveQuery(action), dict[int, Card | Modifier]()
    for index, token in enumerate(tokens):
        if token.kind is not TokenKind.WORD:
            continue
        if (modifier := _add_word(query, token, vocabulary)) is not None:
            modifiers[index] = modifier
        else:
            query.names_night_card = modifiers.get(index - 1) is Modifier.NIGHT
    _add_numbers(query, tokens, modifiers)
    return query
