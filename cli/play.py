"""The commands that are clients of the service: games, hints, reviews and lessons."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from google.protobuf import json_format
from google.protobuf.message import Message

from funjai.clients import Client, ServiceError
from funjai.clients.files import read_message
from funjai.clients.local import PrivateServer, start_private_server
from funjai.clients.terminal import commands
from funjai.clients.terminal.adviser import Adviser
from funjai.clients.terminal.analysis_board import get_analyses_directory, open_analysis
from funjai.clients.terminal.analysis_links import load_analysis
from funjai.clients.terminal.analysis_tree import build_view_analysis
from funjai.clients.terminal.bot_session import BotSession
from funjai.clients.terminal.course import CourseSession
from funjai.clients.terminal.game_files import read_record
from funjai.clients.terminal.graded_game import GradedGame, get_player_seat
from funjai.clients.terminal.insights import show_insights
from funjai.clients.terminal.language import TerminalTranslator
from funjai.clients.terminal.puzzles import run_puzzles
from funjai.clients.terminal.questions import Question
from funjai.clients.terminal.reference import Reference
from funjai.clients.terminal.review_stepper import ReviewStepper
from funjai.clients.terminal.reviews import describe_result, run_review, save_review, show_review
from funjai.clients.terminal.screen import Screen
from funjai.clients.terminal.storage import list_recent_files
from funjai.clients.terminal.table_session import TableSession
from funjai.clients.terminal.tally import list_record_paths
from funjai.clients.terminal.two_player_session import TwoPlayerOptions, TwoPlayerSession
from funjai.clients.terminal.user_files import read_user_file
from funjai.locales.catalogue import load_catalogue
from funjai.locales.discovery import DEFAULT_LANGUAGE, list_languages
from funjai.locales.negotiation import detect_system_language, match_language
from funjai.proto import funjai_pb2 as pb


def _load_help_texts() -> dict[str, str]:
    """Return the help texts by key. Typer needs them before it parses `--lang`, so this reads `sys.argv`."""
    flag_values = " ".join(sys.argv).replace("=", " ").partition(" --lang ")[2].split()
    name = flag_values[0] if flag_values else os.environ.get("FUNJAI_LANG")
    language = match_language(name) if name else detect_system_language()
    catalogue = load_catalogue(language or DEFAULT_LANGUAGE, "help")
    *other_languages, last_language = list_languages()
    return {
        key: catalogue.translate(key, others=", ".join(other_languages), last=last_language)
        for key in load_catalogue(DEFAULT_LANGUAGE, "help").keys
    }


HELP_TEXTS = _load_help_texts()
_MAX_UINT32 = 2**32 - 1


def _build_option(help_key: str, *flags: str, **option_kwargs: Any) -> Any:
    """Return a Typer option with `flags` and the localized help text `help_key`."""
    return typer.Option(*flags, help=HELP_TEXTS[help_key], **option_kwargs)


Lang = Annotated[str | None, _build_option("lang", envvar="FUNJAI_LANG")]
Morels = Annotated[bool, _build_option("morels", "--morels", envvar="FUNJAI_MORELS")]
Server = Annotated[str | None, _build_option("server", envvar="FUNJAI_SERVER")]
Token = Annotated[str | None, _build_option("token", envvar="FUNJAI_TOKEN")]
Tls = Annotated[bool, _build_option("tls", "--tls", envvar="FUNJAI_TLS")]
CaFile = Annotated[Path | None, _build_option("ca_file", envvar="FUNJAI_CA_FILE")]
New = Annotated[bool, _build_option("new", "--new")]
AsJson = Annotated[bool, _build_option("json", "--json")]
TimeMs = Annotated[int | None, _build_option("time_ms", min=1, max=_MAX_UINT32)]
Simulations = Annotated[int | None, _build_option("simulations", min=1, max=_MAX_UINT32)]
GradingSimulations = Annotated[
    int | None,
    _build_option("grading_simulations", envvar="FUNJAI_GRADING_SIMULATIONS", min=1, max=_MAX_UINT32),
]


@contextmanager
def _connect_client(
    translator: TerminalTranslator,
    server: str | None,
    token: str | None,
    tls: bool,
    ca_file: Path | None,
    notice_to_stdout: bool = False,
) -> Iterator[tuple[Client, PrivateServer | None]]:
    """Yield a client, and the private server that is started for it unless `server` names another.

    A ServiceError in the block becomes a ValueError with a localized message. The compilation notice goes to
    stderr unless `notice_to_stdout` is set.
    """
    with ExitStack() as stack:
        private_server = None
        if server:
            client = Client(server.strip(), token=token, tls=tls, ca_file=ca_file, language=translator.code)
        else:
            notice_stream = sys.stdout if notice_to_stdout else sys.stderr
            private_server = stack.enter_context(
                start_private_server(
                    lambda: print(translator.translate("compiling"), file=notice_stream, flush=True)
                )
            )
            client = Client(private_server.address, language=translator.code)
        try:
            yield stack.enter_context(client), private_server
        except ServiceError as error:
            # The field `text` is a move from the command line, and any other is a path in the user's file.
            field = f"{error.facts['field']}: " if error.facts.get("field") not in (None, "", "text") else ""
            raise ValueError(field + translator.format_error(error, client.address)) from None


def _build_grading_budget(time_ms: int | None, simulations: int | None) -> pb.Budget | None:
    """Return the budget with these limits, or None for the default grades if neither is given."""
    return pb.Budget(time_ms=time_ms, simulations=simulations) if time_ms or simulations else None


def _print_json(message: Message) -> None:
    """Print `message` as JSON, including the fields that have their default value."""
    print(json_format.MessageToJson(message, always_print_fields_with_no_presence=True))


def play(
    level: Annotated[str, _build_option("level")] = "skilled",
    first: Annotated[str, _build_option("first")] = "random",
    seed: Annotated[int | None, _build_option("deal_seed", min=0, max=_MAX_UINT32)] = None,
    tutor: Annotated[bool, _build_option("tutor", "--tutor")] = False,
    name: Annotated[str, _build_option("name", envvar="FUNJAI_NAME")] = "",
    two_players: Annotated[bool, _build_option("two_players", "--two-players")] = False,
    opponent: Annotated[str, _build_option("opponent")] = "",
    handicap: Annotated[str | None, _build_option("handicap")] = None,
    grading_simulations: GradingSimulations = None,
    new: New = False,
    lang: Lang = None,
    morels: Morels = False,
    server: Server = None,
    token: Token = None,
    tls: Tls = False,
    ca_file: CaFile = None,
) -> None:
    """Run `funjai play`: games against the bot or between two people. HELP_TEXTS describes the options."""
    translator = TerminalTranslator(lang, morels)
    starters = {"me": pb.SIDE_ME, "opponent": pb.SIDE_OPPONENT, "random": pb.SIDE_UNSPECIFIED}
    if (starter := commands.parse_choice(first, *starters)) is None:
        raise ValueError(translator.translate("unknown_starter", word=first))
    two_players = two_players or bool(opponent)
    if (two_players and tutor) or (handicap and not two_players):
        raise ValueError(translator.translate("tutor_needs_bot" if two_players else "hints_need_two_players"))
    new_game_request = pb.NewGameRequest(starter=starters[starter], seed=seed, player_name=name)
    screen = Screen(translator)
    with _connect_client(translator, server, token, tls, ca_file, notice_to_stdout=True) as (
        client,
        private_server,
    ):
        budget = _build_grading_budget(None, grading_simulations)
        if two_players:
            game_options = TwoPlayerOptions((name, opponent), starters[starter], seed, handicap)
            TwoPlayerSession(client, screen, server, private_server, game_options, budget).run_prompt_loop(
                offer_resume=not new
            )
            return
        session = BotSession(client, screen, server, private_server, new_game_request, tutor, budget)
        new_game_request.level = session.reference.parse_level(level)
        session.run_prompt_loop(offer_resume=not new)


def table(
    no_hints: Annotated[bool, _build_option("no_hints", "--no-hints", envvar="FUNJAI_NO_HINTS")] = False,
    grading_simulations: GradingSimulations = None,
    new: New = False,
    lang: Lang = None,
    morels: Morels = False,
    server: Server = None,
    token: Token = None,
    tls: Tls = False,
    ca_file: CaFile = None,
) -> None:
    """Run `funjai table`: track a game with real cards. HELP_TEXTS describes the options."""
    translator = TerminalTranslator(lang, morels)
    screen = Screen(translator)
    with _connect_client(translator, server, token, tls, ca_file, notice_to_stdout=True) as (client, _):
        budget = _build_grading_budget(None, grading_simulations)
        TableSession(client, screen, server, no_hints, budget).run_prompt_loop(offer_resume=not new)


def hint(
    file: Annotated[Path, typer.Argument(help=HELP_TEXTS["view_file"])],
    move: Annotated[list[str] | None, typer.Argument(help=HELP_TEXTS["question_move"])] = None,
    why: Annotated[bool, _build_option("why", "--why", "--why-not")] = False,
    threats: Annotated[bool, _build_option("threats", "--threats")] = False,
    line: Annotated[bool, _build_option("line", "--line")] = False,
    as_json: AsJson = False,
    time_ms: TimeMs = None,
    simulations: Simulations = None,
    threads: Annotated[int | None, _build_option("threads", min=1, max=256)] = None,
    seed: Annotated[int | None, _build_option("search_seed", min=0, max=_MAX_UINT32)] = None,
    lang: Lang = None,
    morels: Morels = False,
    server: Server = None,
    token: Token = None,
    tls: Tls = False,
    ca_file: CaFile = None,
) -> None:
    """Run `funjai hint`: print the ranked moves of the view in `file`, or answer questions about it."""
    translator = TerminalTranslator(lang, morels)
    screen = Screen(translator)
    move_text = " ".join(move or ())
    kinds = [kind for kind, is_asked in (("why", why), ("threats", threats), ("line", line)) if is_asked]
    kinds = kinds or ["why" if move_text else "hint_all"]
    if as_json and len(kinds) > 1:
        raise ValueError(translator.translate("json_one_question"))
    view = read_user_file(translator, file, lambda stream: read_message(stream, pb.View()))
    hint_budget = pb.Budget(time_ms=time_ms, simulations=simulations, threads=threads, seed=seed)
    with _connect_client(translator, server, token, tls, ca_file) as (client, _):
        adviser = Adviser(client, translator, view, hint_budget, _build_grading_budget(time_ms, simulations))
        for kind in kinds:
            reply, answer = adviser.answer_question(Question(kind, move_text))
            if as_json:
                _print_json(reply)
                return
            screen.print_output(answer)
    if not isinstance(reply, pb.SuggestMoveResponse):
        return
    stats = reply.stats
    screen.print_output(
        translator.translate(
            "hint_solved" if stats.solved else "hint_stats",
            simulations=stats.simulations,
            ms=stats.elapsed_ms,
        )
    )
    if stats.cut:
        screen.print_error(translator.translate("search_truncated"))


def review(
    file: Annotated[Path | None, typer.Argument(help=HELP_TEXTS["record_file"])] = None,
    seat: Annotated[int | None, _build_option("seat", min=0, max=1)] = None,
    step: Annotated[bool | None, _build_option("step", "--step/--no-step")] = None,
    as_json: AsJson = False,
    time_ms: TimeMs = None,
    simulations: Simulations = None,
    lang: Lang = None,
    morels: Morels = False,
    server: Server = None,
    token: Token = None,
    tls: Tls = False,
    ca_file: CaFile = None,
) -> None:
    """Run `funjai review`: print the review of the record in `file`, by default the latest game."""
    translator = TerminalTranslator(lang, morels)
    screen = Screen(translator)
    if not (file := file or next(iter(list_record_paths()), None)):
        raise ValueError(translator.translate("no_last_game"))
    record = read_user_file(translator, file, read_record)
    if seat and isinstance(record, pb.TableRecord):
        raise ValueError(translator.translate("table_has_one_seat"))
    player_seat = get_player_seat(record)
    seat = player_seat if seat is None else seat
    budget = _build_grading_budget(time_ms, simulations)
    is_stepping = screen.is_interactive if step is None else step
    with _connect_client(translator, server, token, tls, ca_file) as (client, private_server):
        if as_json:
            _print_json(GradedGame.request(client, record, seat, budget).reply)
            return
        reference = Reference(translator, client)
        graded_game = run_review(client, screen, reference, record, seat, budget)
        show_review(
            screen, reference, graded_game, [0, 1] if seat is None else [seat], show_answers=not is_stepping
        )
        if budget is None and seat is not None and seat == player_seat:
            save_review(screen, graded_game, announce_puzzles=True)
        screen.print_unwrapped(describe_result(client, translator, graded_game, seat or 0))
        stepper = ReviewStepper(client, screen, reference, graded_game, seat, budget)
        with suppress(EOFError):
            if is_stepping and (retry_record := stepper.run_prompt_loop()):
                request = pb.NewGameRequest(record=retry_record)
                session = BotSession(client, screen, server, private_server, request, grading_budget=budget)
                session.run_prompt_loop(offer_resume=False)


def analyze(
    file: Annotated[str | None, typer.Argument(help=HELP_TEXTS["analysis_file"])] = None,
    new: Annotated[bool, _build_option("new_analysis", "--new")] = False,
    time_ms: TimeMs = None,
    simulations: Simulations = None,
    lang: Lang = None,
    morels: Morels = False,
    server: Server = None,
    token: Token = None,
    tls: Tls = False,
    ca_file: CaFile = None,
) -> None:
    """Run `funjai analyze`: the analysis board for `file`, by default the latest analysis or a new deal."""
    translator = TerminalTranslator(lang, morels)
    screen = Screen(translator)
    stored_paths = list_recent_files(get_analyses_directory())
    source = file or (str(stored_paths[0]) if stored_paths and not new else "")
    stored_path = next(
        (path for path in stored_paths if os.path.realpath(path) == os.path.realpath(source)), None
    )
    budget = _build_grading_budget(time_ms, simulations)
    with (
        _connect_client(translator, server, token, tls, ca_file, notice_to_stdout=True) as (client, _),
        suppress(EOFError),
    ):
        record = (
            load_analysis(client, translator, source)
            if source
            else build_view_analysis(client.new_two_player_game().view)
        )
        open_analysis(client, screen, Reference(translator, client), record, budget, stored_path)


def learn(
    lesson: Annotated[list[str] | None, typer.Argument(help=HELP_TEXTS["lesson"])] = None,
    lang: Lang = None,
    morels: Morels = False,
    server: Server = None,
    token: Token = None,
    tls: Tls = False,
    ca_file: CaFile = None,
) -> None:
    """Run `funjai learn`: the strategy course, starting with the words of `lesson` if they are given."""
    translator = TerminalTranslator(lang, morels)
    with _connect_client(translator, server, token, tls, ca_file, notice_to_stdout=True) as (client, _):
        CourseSession(client, Screen(translator)).run_prompt_loop(" ".join(lesson or ()))


def puzzles(
    lesson: Annotated[list[str] | None, typer.Argument(help=HELP_TEXTS["puzzle_lesson"])] = None,
    include_solved: Annotated[bool, _build_option("all_puzzles", "--all")] = False,
    lang: Lang = None,
    morels: Morels = False,
    server: Server = None,
    token: Token = None,
    tls: Tls = False,
    ca_file: CaFile = None,
) -> None:
    """Run `funjai puzzles`: the player's mistakes as positions to solve. HELP_TEXTS describes the options."""
    translator = TerminalTranslator(lang, morels)
    with _connect_client(translator, server, token, tls, ca_file, notice_to_stdout=True) as (client, _):
        run_puzzles(client, Screen(translator), " ".join(lesson or ()), include_solved)


def insights(
    lang: Lang = None,
    morels: Morels = False,
    server: Server = None,
    token: Token = None,
    tls: Tls = False,
    ca_file: CaFile = None,
) -> None:
    """Run `funjai insights`: print the ideas that cost the player most."""
    translator = TerminalTranslator(lang, morels)
    with _connect_client(translator, server, token, tls, ca_file) as (client, _):
        show_insights(client, Screen(translator))
