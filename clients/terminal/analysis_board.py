"""The analysis board: a prompt loop in which one person plays both sides and keeps variations."""

from contextlib import suppress
from pathlib import Path

from rich.console import Group, RenderableType
from rich.text import Text

from funjai.clients.client import Client
from funjai.clients.terminal import analysis_cards, commands, options
from funjai.clients.terminal.advice import render_rows
from funjai.clients.terminal.adviser import Adviser
from funjai.clients.terminal.analysis_links import format_link, load_analysis
from funjai.clients.terminal.analysis_tree import AnalysisTree, Node, build_view_analysis
from funjai.clients.terminal.board import BoardRenderer, describe_named_outcome, list_observer_names
from funjai.clients.terminal.errors import report_errors
from funjai.clients.terminal.evaluation import Evaluation
from funjai.clients.terminal.prompter import CancelRequested, Prompter, UndoRequested
from funjai.clients.terminal.questions import Question, list_question_completions, parse_question
from funjai.clients.terminal.reference import Reference
from funjai.clients.terminal.screen import Screen
from funjai.clients.terminal.storage import generate_file_stem, write_message
from funjai.clients.terminal.user_files import export_message, parse_path
from funjai.proto import funjai_pb2 as pb
from funjai.system.files import get_data_directory
from funjai.system.spelling import normalize_phrase

_NAVIGATION_COMMANDS = ("next", "back", "start", "end", "goto")
_EDIT_COMMANDS = ("go", "undo", "promote", "remove", "deal", "choose", "open", "join")
_OUTPUT_COMMANDS = ("variations", "save", "share", "moves", "cards", "rules", "help")
_COMMANDS = (*_NAVIGATION_COMMANDS, *_EDIT_COMMANDS, *_OUTPUT_COMMANDS, "look", "quit")
_EVALUATION_LINE_COUNT = 4
_DEFAULT_PAGE_URL = "http://127.0.0.1:8686/"  # That of `funjai web`.


def get_analyses_directory() -> Path:
    """Return the directory in which every changed analysis is kept."""
    return get_data_directory() / "analyses"


class AnalysisBoard:
    """Explores `record`. `budget` limits each search, and `path` is its file in the analyses' directory."""

    def __init__(
        self,
        client: Client,
        screen: Screen,
        reference: Reference,
        record: pb.AnalysisRecord,
        budget: pb.Budget | None,
        path: Path | None,
    ) -> None:
        self._client, self._screen, self._reference, self._budget = client, screen, reference, budget
        self._translator, self._translate = screen.translator, screen.translator.translate
        self._prompter = Prompter(client, screen, reference)
        self._prompter.can_cancel = True
        self._board_renderer = BoardRenderer(self._translator, reference, "")
        self._undo_records: list[pb.AnalysisRecord] = []
        self._path, self._is_persisted = path, True
        self._adviser: Adviser | None = None
        self._evaluation_by_view: dict[tuple[int, bytes], Evaluation] = {}
        self._load_record(record)

    def _load_record(self, record: pb.AnalysisRecord) -> None:
        """Replace the tree with that of `record`, and print how many of its moves are not possible."""
        self._tree = AnalysisTree(self._client, record)
        if self._tree.dropped_count:
            self._screen.print_error(self._translate("moves_dropped", count=self._tree.dropped_count))

    def _write_record(self) -> None:
        """Write the analysis to its file in the data directory. Print the cause of a failure."""
        try:
            self._path = self._path or get_analyses_directory() / f"{generate_file_stem()}.json"
            write_message(self._path, self._tree.build_record())
            self._is_persisted = True
        except OSError as error:
            self._is_persisted = False
            self._screen.print_error(self._translate("analysis_not_saved", cause=error))

    def _get_evaluation(self) -> Evaluation:
        """Return the evaluation of the current position, which must not be final."""
        reply = self._tree.current.reply
        if not reply.next:
            raise commands.InvalidInputError(self._translate("analysis_game_over"))
        return self._evaluation_by_view.setdefault(
            (reply.seat, reply.view.SerializeToString(deterministic=True)),
            Evaluation(self._client, self._translator, reply.view, reply.names[reply.seat], self._budget),
        )

    def _format_next_moves(self) -> str:
        """Return the stored moves from the current position, each after its number."""
        reply = self._tree.current.reply
        typed_by_text = {note.text: note.typed for note in reply.move_notes}
        return ", ".join(
            f"#{self._tree.get_number(child)} [{typed_by_text[child.event.text]}]"
            for child in self._tree.current.children
        )

    def _print_board(self) -> None:
        """Print the current position from the view of the seat to move. A pipe also gets its evaluation."""
        node, screen, translate = self._tree.current, self._screen, self._translate
        reply, move_list = node.reply, options.build_move_list(node.reply)
        footer: list[RenderableType] = [Text(node.event.description, "cyan")] if node.parent else []
        notes = [translate("next_moves", moves=self._format_next_moves())] if node.children else []
        notes += [translate("sampled_legend")] if reply.sampled.ListFields() else []
        if notes:
            footer.append(Text(" | ".join(notes), "dim"))
        if reply.next:
            footer.append(
                options.render_move_options(self._translator, self._reference, move_list, ("back", "help"))
            )
        else:
            footer.append(Text(describe_named_outcome(self._translator, reply), "bold"))
        title = translate("analysis_title", number=self._tree.get_number(node))
        self._board_renderer.set_names(*list_observer_names(reply))
        screen.print_fitted(
            lambda is_compact: Group(
                self._board_renderer.render_view(
                    title, reply.view, move_list, screen.width, is_compact, reply.next, reply.sampled
                ),
                *footer,
            ),
            _EVALUATION_LINE_COUNT,
        )
        if reply.next and not screen.is_interactive:
            self._get_evaluation().wait_for_result()
            screen.print_output(self._get_evaluation().format_result())

    def _print_variations(self) -> None:
        """Print every move with its number, indented by its depth of nesting."""
        tree, rows = self._tree, []
        for node, depth in [(tree.root, 0), *tree.iterate_nodes()]:
            text: RenderableType = Text(
                node.event.description if node.parent else self._translate("analysis_start")
            )
            if node.parent and depth:
                marker = "|" if node.parent.children[0] is node else "+"
                text = render_rows([("| " * (depth - 1) + marker, text)], 1)
            rows.append(
                (Text(f"{'>' if node is tree.current else ''}#{tree.get_number(node)}", "bold"), text)
            )
        self._screen.print_output(render_rows(rows, 1))
        self._screen.print_output(self._translate("variations_help"), "dim")

    def _print_information(self, command: str, argument: str) -> None:
        """Run `command`, one of `_OUTPUT_COMMANDS`."""
        print_output, reply = self._screen.print_output, self._tree.current.reply
        match command:
            case "variations":
                self._print_variations()
            case "save":
                export_message(self._screen, self._tree.build_record(), argument)
            case "share":
                self._screen.print_unwrapped(
                    format_link(argument or _DEFAULT_PAGE_URL, self._tree.build_record())
                )
                print_output(self._translate("share_help"), "dim")
            case "moves":
                print_output(options.render_move_list(options.build_move_list(reply)))
            case "cards":
                print_output(self._reference.render_card_table(reply.view.counts))
            case "rules":
                print_output(self._reference.render_rules())
            case "help":
                print_output(f"{self._translate('help_analysis')}\n{self._translate('help_questions')}")

    def _find_target(self, command: str, argument: str) -> Node:
        """Return the node to which `command`, one of `_NAVIGATION_COMMANDS`, leads."""
        tree, node = self._tree, self._tree.current
        if command == "goto":
            digits = "".join(filter(str.isdecimal, argument))
            if not (target := tree.find_node(int(digits)) if digits else None):
                raise commands.InvalidInputError(self._translate("no_such_move", last=tree.move_count))
            return target
        if command in ("back", "start"):
            if not node.parent:
                raise commands.InvalidInputError(self._translate("analysis_at_start"))
            return node.parent if command == "back" else tree.root
        if not node.children:
            raise commands.InvalidInputError(self._translate("analysis_at_end"))
        node = node.children[0]
        while command == "end" and node.children:
            node = node.children[0]
        return node

    def _choose_cards(self, argument: str) -> pb.AnalysisRecord:
        """Return the record with the cards that the player chooses: one forest slot's, or all of them."""
        tree, prompter = self._tree, self._prompter
        if not argument:
            names = tree.root.reply.names
            self._screen.print_output(self._translate("choose_help"), "dim")
            opponent_cards = prompter.prompt_cards("ask_chosen_hand", name=names[1])
            return analysis_cards.choose_cards(tree, opponent_cards, prompter.prompt_cards("ask_chosen_deck"))
        slot_text, _, card_text = normalize_phrase(argument).partition(" ")
        slot = int("".join(filter(str.isdecimal, slot_text)) or 0)
        if slot not in tree.current.reply.sampled.forest_slots:
            raise commands.InvalidInputError(self._translate("choose_usage"))
        cards = prompter.parse_cards(card_text) if card_text else prompter.prompt_cards("ask_chosen_card")
        if len(cards) != 1 or self._reference.card_info[cards[0]].day_card != cards[0]:
            raise commands.InvalidInputError(self._translate("choose_usage"))
        return analysis_cards.choose_forest_card(self._client, tree, self._reference, slot, cards[0])

    def _replace_analysis(self, record: pb.AnalysisRecord) -> None:
        """Continue with the unrelated `record`, and leave the file of the current analysis as it is."""
        self._load_record(record)
        self._print_saved_path()
        self._path, self._undo_records = None, []
        self._print_introduction()

    def _change_cards(self, command: str, argument: str) -> None:
        """Run `deal` or `choose`. If all cards are a game's real ones, sample them from the current view."""
        if not self._tree.start.HasField("view"):
            names = list_observer_names(self._tree.current.reply)
            self._load_record(build_view_analysis(self._get_evaluation().view, names=names))
            self._screen.print_output(self._translate("analysis_resampled", name=names[0]))
        elif command == "deal":
            self._load_record(analysis_cards.deal_again(self._tree))
            self._screen.print_output(self._translate("dealt_again"))
        else:
            self._load_record(self._choose_cards(argument))

    def _edit_analysis(self, command: str | None, argument: str) -> None:
        """Run `command`, one of `_EDIT_COMMANDS`, or play `argument` as a move if it is None."""
        tree, previous_record = self._tree, self._tree.build_record()
        match command:
            case "open":
                source = str(parse_path(self._translator, argument)) if argument == "-" else argument
                self._replace_analysis(load_analysis(self._client, self._translator, source))
                return
            case "join":
                self._replace_analysis(build_view_analysis(*self._prompter.prompt_setup(is_joining=True)))
            case "undo":
                if not self._undo_records:
                    raise commands.InvalidInputError(self._translate("nothing_to_undo"))
                self._load_record(self._undo_records.pop())
            case "promote" | "remove" if not tree.current.parent:
                raise commands.InvalidInputError(self._translate("analysis_at_start"))
            case "promote":
                tree.promote_current()
                self._screen.print_output(self._translate("line_promoted"))
            case "remove":
                tree.remove_current()
                self._screen.print_output(self._translate("line_removed"))
            case "deal" | "choose":
                self._change_cards(command, argument)
                if not tree.start.HasField("view") and self._path:
                    self._print_saved_path()
                    self._path = None  # The game's variations stay in their own file.
            case "go":
                (evaluation := self._get_evaluation()).wait_for_result()
                if not evaluation.latest.candidates:
                    raise commands.InvalidInputError(evaluation.format_result())
                tree.current = tree.add_move(tree.current, evaluation.latest.move)
            case _:
                move = options.parse_move(options.build_move_list(tree.current.reply), argument)
                tree.current = tree.add_move(tree.current, move)
        if command not in ("undo", "join"):
            self._undo_records.append(previous_record)
        self._write_record()

    def _answer_question(self, question: Question) -> None:
        """Print the answer to `question`, about the current position or else the move that led to it."""
        node, played_move = self._tree.current, None
        if question.time == "last":
            if not node.parent:
                raise commands.InvalidInputError(self._translate("analysis_at_start"))
            view, played_move = node.parent.reply.view, node.event.move
        else:
            view = self._get_evaluation().view
        if self._adviser is None or self._adviser.view != view:
            self._adviser = Adviser(self._client, self._translator, view, self._budget, self._budget)
        if not played_move and (latest := self._get_evaluation().latest).candidates:
            self._adviser.recommended_move = latest.move
        self._adviser.played_move = played_move
        self._screen.print_output(self._adviser.answer_question(question)[1])

    def _read_line(self) -> str:
        """Return the next line. In a terminal, the evaluation streams above the prompt."""
        reply = self._tree.current.reply
        moves = [note.typed for note in reply.move_notes]
        completions = [
            *moves,
            *map(self._translator.get_command_name, _COMMANDS),
            *list_question_completions(self._translator, moves),
        ]
        prompt = self._translate("analysis_prompt")
        if not (reply.next and self._screen.is_interactive):
            return self._screen.read_input(prompt, completions)
        with (evaluation := self._get_evaluation()).search_in_background():
            return self._screen.read_input(prompt, completions, get_live_text=evaluation.format_result)

    def _execute_line(self, command: str | None, argument: str) -> None:
        """Run `command`, or else answer or play `argument`, and print the board if it has changed."""
        if command in _OUTPUT_COMMANDS:
            self._print_information(str(command), argument)
            return
        if command is None and (question := parse_question(argument)):
            self._answer_question(question)
            return
        if command in _NAVIGATION_COMMANDS:
            self._tree.current = self._find_target(str(command), argument)
        elif command != "look":
            with suppress(UndoRequested, CancelRequested):
                self._edit_analysis(command, argument)
        self._print_board()

    def _print_introduction(self) -> None:
        """Print what the board does, and whether its hidden cards are real or sampled."""
        key = "analysis_intro_sampled" if self._tree.start.HasField("view") else "analysis_intro"
        self._screen.print_output(self._translate(key, name=self._tree.root.reply.names[0]))

    def _print_saved_path(self) -> None:
        """Print the path of the analysis in the data directory, if it was written."""
        if self._path and self._is_persisted:
            self._screen.print_unwrapped(self._translate("analysis_saved", path=self._path), "dim")

    def run_prompt_loop(self) -> None:
        """Run commands until `quit`. End of input raises EOFError."""
        self._print_introduction()
        self._print_board()
        try:
            while True:
                line = self._read_line()
                command, argument = commands.parse_command(line, *_COMMANDS) if line else ("next", "")
                if command == "quit":
                    return
                with report_errors(self._screen):
                    self._execute_line(command, argument)
        finally:
            if self._undo_records or not self._is_persisted:
                self._write_record()  # Stores the current node too.
            self._print_saved_path()


def open_analysis(
    client: Client,
    screen: Screen,
    reference: Reference,
    record: pb.AnalysisRecord,
    budget: pb.Budget | None = None,
    path: Path | None = None,
) -> None:
    """Run an AnalysisBoard with these parameters until the player leaves it."""
    AnalysisBoard(client, screen, reference, record, budget, path).run_prompt_loop()
