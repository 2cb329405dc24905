"""Renders a view. Borders and markers are ASCII, because the width of other symbols varies by terminal."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from funjai.clients.client import GameReply
from funjai.clients.terminal.language import TerminalTranslator
from funjai.clients.terminal.reference import Reference
from funjai.proto import funjai_pb2 as pb

MIN_TWO_COLUMN_WIDTH = 78  # Terminal columns that the forest and the hand need side by side.
MAX_WIDTH = 80
_FOREST_WIDTH = 41
_COLUMN_GAP_WIDTH = 1
_MAX_HAND_TITLE_WIDTH = 34
_MIN_RULE_WIDTH = 2  # Rich truncates a title that leaves fewer columns for the rule.
_SAMPLED_MARK = "*"
_MAX_TURN_RANGE_SHOWN = 2  # A wider range of remaining turns is shown as its expected value.


def _render_heading(title: str) -> Rule:
    """Render `title` in a horizontal rule."""
    return Rule(Text(title, "bold"), characters="-", align="left", style="dim")


def _render_grid(rows: Iterable[Sequence[Text | str]]) -> Table:
    """Render `rows` of cells as a borderless table."""
    grid = Table.grid(padding=(0, 1))
    for row in rows:
        grid.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    for column in grid.columns:
        column.overflow = "fold"
    return grid


def describe_outcome(translator: TerminalTranslator, view: pb.View) -> str:
    """Return the result and scores of the finished `view`. A non-empty forest means a resignation."""
    me, opponent = view.me, view.opponent
    if view.forest:
        return translator.translate("resigned")
    text = translator.translate(pb.Outcome.Name(view.outcome).lower(), mine=me.score, theirs=opponent.score)
    if me.score == opponent.score and view.outcome != pb.OUTCOME_DRAW:
        text += " " + translator.translate("tie_break", mine=me.cooked, theirs=opponent.cooked)
    return text


def list_observer_names(reply: GameReply) -> list[str]:
    """Return the name of the observer of the two-player game `reply`, and then the other player's."""
    return [reply.names[reply.seat], reply.names[1 - reply.seat]]


def describe_named_outcome(translator: TerminalTranslator, reply: GameReply) -> str:
    """Return the result of the finished two-player game `reply`, with the winner's name and score first."""
    view, seat = reply.view, reply.seat
    if view.outcome == pb.OUTCOME_DRAW:
        return describe_outcome(translator, view)
    winner, loser = view.me, view.opponent
    if view.outcome == pb.OUTCOME_LOSS:
        winner, loser, seat = loser, winner, 1 - seat
    if view.forest:
        return translator.translate(
            "named_resignation", winner=reply.names[seat], loser=reply.names[1 - seat]
        )
    text = translator.translate("named_win", winner=reply.names[seat], mine=winner.score, theirs=loser.score)
    if winner.score == loser.score:
        text += " " + translator.translate("tie_break", mine=winner.cooked, theirs=loser.cooked)
    return text


class BoardRenderer:
    """Renders views with the card names of `reference`, calling the opponent `opponent_name`."""

    def __init__(self, translator: TerminalTranslator, reference: Reference, opponent_name: str) -> None:
        self._translator = translator
        self._reference = reference
        self._own_name, self._opponent_name = translator.translate("you"), opponent_name
        self._header_key = "header"
        self._card_info = reference.card_info

    def set_names(self, own_name: str, opponent_name: str) -> None:
        """Call the observer of the views `own_name`, and the other player `opponent_name`."""
        self._own_name, self._opponent_name = own_name, opponent_name
        self._header_key = "named_header"

    def _render_card_name(self, card: pb.Card.ValueType, is_sampled: bool) -> Text:
        """Render the name of `card`, with a mark if `is_sampled`."""
        return self._reference.render_card_name(card).append(_SAMPLED_MARK if is_sampled else "")

    def _get_card_note(self, card: pb.Card.ValueType) -> str:
        """Return the short text of the values or effect of `card`."""
        return self._card_info[card].note

    def format_header(self, title: str, view: pb.View) -> str:
        """Return one line with `title`, and the scores and deck size of `view`."""
        parameters = {"mine": view.me.score, "theirs": view.opponent.score, "deck": view.deck_size}
        scores = self._translator.translate(
            self._header_key, own=self._own_name, other=self._opponent_name, **parameters
        )
        return f"{title} | {scores}"

    def _render_tableau(self, player: pb.Player, compact: bool) -> list[Text]:
        """Render a line of the supplies of `player` and a line of dishes, merged into one if `compact`."""
        translator = self._translator
        supplies = translator.translate(
            "supplies", sticks=player.sticks, pans=player.empty_pans, baskets=player.baskets
        )
        if not player.dishes:
            return [Text(supplies)]
        if compact:
            points = "+".join(str(dish.points) for dish in player.dishes)
            return [Text(f"{supplies}, {translator.translate('dishes').lower()} {points}")]
        dishes = ", ".join(f"{self._card_info[dish.mushroom].name} {dish.points}" for dish in player.dishes)
        return [Text(supplies), Text.assemble((f"{translator.translate('dishes')}: ", "dim"), dishes)]

    def _format_poison_suffix(self, player: pb.Player) -> str:
        """Return the suffix for the hand size of `player` while a fly agaric applies, or else ""."""
        return f" {self._translator.translate('poisoned')}" if player.poison_turns else ""

    def _render_opponent(
        self, opponent: pb.Player, compact: bool, sampled: pb.SampledCards
    ) -> list[RenderableType]:
        """Render the lines with the hand size, supplies, known cards and dishes of `opponent`."""
        translate = self._translator.translate
        supplies_line, *dish_lines = self._render_tableau(opponent, compact)
        hand_size = translate("hand", size=opponent.hand_size, limit=opponent.hand_limit)
        hand_size += self._format_poison_suffix(opponent)
        real_cards = list((Counter(opponent.hand) - Counter(sampled.opponent_hand)).elements())
        hand_parts = [self._reference.format_cards(real_cards)] if real_cards else []
        hand_parts += [self._card_info[card].name + _SAMPLED_MARK for card in sampled.opponent_hand]
        if opponent.unknown_day:
            hand_parts.append(translate("unknown_day", count=opponent.unknown_day))
        if opponent.unknown_night:
            hand_parts.append(translate("unknown_night", count=opponent.unknown_night))
        return [
            Text.assemble((f"{self._opponent_name}: ", "bold"), f"{hand_size}, ", supplies_line),
            Text.assemble(
                (f"{translate('known_cards')}: ", "dim"), ", ".join(hand_parts) or translate("none")
            ),
            *dish_lines,
        ]

    def _render_forest(
        self, view: pb.View, barriers: Sequence[pb.Barrier], sampled: pb.SampledCards
    ) -> Group:
        """Render one row per forest slot of `view`, with an "x" before the slots in `barriers`."""
        translate = self._translator.translate
        rows = []
        for slot, (card, cost) in enumerate(zip(view.forest, view.slot_costs, strict=True), 1):
            is_illegal = any(barrier.slot == slot for barrier in barriers)
            if cost:
                cost_text = translate("sticks", count=cost)
            else:
                cost_text = translate("decays_next" if slot == 1 else "free")
            rows.append(
                [
                    Text(f"x{slot}", "dim") if is_illegal else Text(f" {slot}", "bold"),
                    self._render_card_name(card, slot in sampled.forest_slots),
                    Text(self._get_card_note(card), "dim"),
                    Text(cost_text, "dim" if is_illegal else ""),
                ]
            )
        return Group(_render_heading(translate("forest")), _render_grid(rows))

    def _render_hand(
        self, me: pb.Player, move_list: pb.ListMovesResponse | None, sampled: pb.SampledCards
    ) -> Group:
        """Render the hand of `me` by kind, with the points of the best dish in `move_list` for each kind."""
        translate = self._translator.translate
        max_dish_points: Counter[int] = Counter()
        if move_list:
            for move, move_note in zip(move_list.legal_moves, move_list.move_notes, strict=True):
                mushroom = move.cook.mushroom
                max_dish_points[mushroom] = max(max_dish_points[mushroom], move_note.effect.points)
        mushroom_rows, non_mushroom_cells = [], []
        for kind in sorted({self._card_info[card].day_card for card in me.hand}):
            held_cards = [card for card in me.hand if self._card_info[card].day_card == kind]
            count = sum(self._card_info[card].mushrooms or 1 for card in held_cards)
            sampled_count = sum(card in held_cards for card in sampled.hand)
            name = self._render_card_name(kind, sampled_count == len(held_cards))
            if 0 < sampled_count < len(held_cards):
                name.append(f" ({sampled_count}{_SAMPLED_MARK})")
            note = self._get_card_note(kind)
            if not self._card_info[kind].mushrooms:
                non_mushroom_cells.append(Text.assemble((f"{count} ", "bold"), name, (f" {note}", "dim")))
                continue
            day_count = held_cards.count(kind)
            if day_count < len(held_cards):
                night_suffix = translate("with_night" if day_count else "only_night", day=day_count)
                name.append(f" {night_suffix}", "bright_blue")
            dish = translate("can_cook", points=max_dish_points[kind]) if max_dish_points[kind] else ""
            mushroom_rows.append(
                [Text(str(count), "bold"), name, Text(note, "dim"), Text(dish, "bold green")]
            )
        title = translate("my_hand", size=me.hand_size, limit=me.hand_limit) + self._format_poison_suffix(me)
        long_title = f"{title} ({translate('values_heading')})"
        heading = _render_heading(long_title if cell_len(long_title) <= _MAX_HAND_TITLE_WIDTH else title)
        last_row = [Text("  ").join(non_mushroom_cells)] if non_mushroom_cells else []
        return Group(heading, _render_grid(mushroom_rows), *last_row)

    def _render_decay_pile(self, view: pb.View, sampled: pb.SampledCards) -> Text:
        """Render the decay pile of `view`, with the number of turns until it is cleared."""
        translator = self._translator
        line = Text(f"{translator.translate('decay', size=len(view.decay))}: ", "bold")
        names = [
            self._render_card_name(card, index in sampled.decay_indices)
            for index, card in enumerate(view.decay)
        ]
        line = Text.assemble(line, Text(", ").join(names) or translator.translate("none"))
        if view.decay and view.forest:
            line.append(
                f" ({translator.translate('cleared_in', count=view.decay_room + 1)})",
                "dim" if view.decay_room else "red",
            )
        return line

    def _render_header(
        self, title: str, view: pb.View, next_side: pb.Side.ValueType, width: int
    ) -> RenderableType:
        """Render the header with the turns that `next_side` has left. It wraps if it exceeds `width`."""
        header, turns = self.format_header(title, view), view.turns_left
        if next_side and turns.max and not view.outcome:
            if turns.min == turns.max:
                count = str(turns.max)
            elif turns.max - turns.min <= _MAX_TURN_RANGE_SHOWN:
                count = f"{turns.min}-{turns.max}"
            else:
                count = self._translator.translate("about", count=turns.expected)
            key = "own_turns_left" if next_side == pb.SIDE_ME else "opponent_turns_left"
            header += f" | {self._translator.translate(key, count=count, max=turns.max)}"
        if cell_len(header) + _MIN_RULE_WIDTH > width:
            return Text(header, "bold")
        return Rule(Text(header, "bold"), characters="=", align="left", style="dim")

    def render_view(
        self,
        title: str,
        view: pb.View,
        move_list: pb.ListMovesResponse | None,
        width: int,
        compact: bool,
        next_side: pb.Side.ValueType = pb.SIDE_ME,
        sampled: pb.SampledCards | None = None,
    ) -> Group:
        """Render the whole board of `view` under `title`, for a terminal of `width` columns.

        `move_list` has the player's legal moves, or is None outside their turn. `compact` uses fewer lines.
        The cards in `sampled` are marked.
        """
        sampled = sampled or pb.SampledCards()
        forest = self._render_forest(view, move_list.barriers if move_list else (), sampled)
        hand = self._render_hand(view.me, move_list, sampled)
        body: RenderableType
        if not view.forest:
            body = hand
        elif width < MIN_TWO_COLUMN_WIDTH:
            body = Group(forest, hand)
        else:
            body = Table.grid(padding=(0, 0))
            hand_width = min(width, MAX_WIDTH) - _FOREST_WIDTH - _COLUMN_GAP_WIDTH
            for column_width in (_FOREST_WIDTH, _COLUMN_GAP_WIDTH, hand_width):
                body.add_column(width=column_width)
            body.add_row(forest, "", hand)
        supplies_line, *dish_lines = self._render_tableau(view.me, compact)
        return Group(
            self._render_header(title, view, next_side, width),
            *self._render_opponent(view.opponent, compact, sampled),
            body,
            self._render_decay_pile(view, sampled),
            Text.assemble((f"{self._own_name}: ", "bold"), supplies_line),
            *dish_lines,
        )
