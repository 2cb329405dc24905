"""Runs and prints the review of a game, with the game's result."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from funjai.clients.client import Client
from funjai.clients.terminal import advice
from funjai.clients.terminal.chart import render_chart
from funjai.clients.terminal.graded_game import (
    GradedGame,
    Record,
    get_move_indexes,
    get_player_seat,
    get_seat_name,
    replay_record,
)
from funjai.clients.terminal.language import TerminalTranslator, format_sentence
from funjai.clients.terminal.mistakes import store_mistakes
from funjai.clients.terminal.reference import Reference
from funjai.clients.terminal.screen import Screen
from funjai.proto import funjai_pb2 as pb
from funjai.system.user_text import sanitize_line

MAX_MISTAKES_SHOWN = 3


def format_player(translator: TerminalTranslator, record: Record, seat: int) -> str:
    """Return the name of `seat` in a game between two people, or else whether it moved first or second."""
    is_named = isinstance(record, pb.GameRecord) and record.two_players
    return (is_named and get_seat_name(record, seat)) or translator.translate(f"order_{seat}")


def run_review(
    client: Client,
    screen: Screen,
    reference: Reference,
    record: Record,
    seat: int | None,
    budget: pb.Budget | None,
) -> GradedGame:
    """Return the review of `record` for `seat`, or for both if it is None. Print each mistake when graded."""
    translate = screen.translator.translate
    graded_count = 0

    def print_progress(response: pb.StreamReviewResponse) -> None:
        """Print the mistakes in `response`, and update the count of graded moves."""
        nonlocal graded_count
        for decision in response.decisions:
            graded_count += 1
            is_shown = decision.move_index in get_move_indexes(record) and seat in (None, decision.seat)
            if is_shown and decision.grade >= pb.GRADE_INACCURACY:
                line = translate(
                    "graded_move" if seat is not None else "graded_seat_move",
                    number=decision.move_index + 1,
                    player=format_player(screen.translator, record, decision.seat),
                    move=decision.played.description,
                    grade=reference.terms[pb.Grade.Name(decision.grade)],
                )
                screen.print_output(line, "dim")
        set_status(translate("review_progress", number=graded_count, count=response.decision_count))

    if isinstance(record, pb.GameRecord) and record.HasField("inherited_move_count"):
        screen.print_output(translate("replay"), "bold")
    with screen.show_status() as set_status:
        set_status(translate("reviewing"))
        return GradedGame.request(client, record, seat, budget, print_progress)


def save_review(screen: Screen, review: GradedGame, announce_puzzles: bool) -> None:
    """Store the player's mistakes in `review`, and print their puzzle count if `announce_puzzles` is set.

    A truncated review is not stored, because its grades can differ from the default ones.
    """
    try:
        puzzle_count = 0 if review.reply.cut else store_mistakes(review)
    except OSError as error:
        screen.print_error(screen.translator.translate("mistakes_not_saved", cause=error))
        return
    if puzzle_count and announce_puzzles:
        screen.print_output(screen.translator.translate("puzzles_stored", count=puzzle_count), "dim")


def render_lesson_link(translator: TerminalTranslator, reference: Reference, idea: str) -> list[Text]:
    """Render a line with the title and the command of the lesson on `idea`, or none if there is no lesson."""
    if not (lesson := idea and reference.lesson_by_idea.get(idea)):
        return []
    return [Text(translator.translate("lesson_link", title=lesson.title, idea=idea), "dim")]


def show_review(
    screen: Screen,
    reference: Reference,
    review: GradedGame,
    seats: Sequence[int],
    show_answers: bool,
) -> None:
    """Print the chart, grade counts and costliest moves of each of `seats` that made a move.

    The better moves are printed only with `show_answers`, so that a mistake can be retried unseen.
    """
    translator, record = screen.translator, review.record
    for seat in seats:
        player = review.players[seat]
        # The opponent's estimates come from another information set, so the chart would zigzag with them.
        decision_by_number = {item.move_index + 1: item for item in review.list_decisions(seat)}
        if not decision_by_number:
            continue
        name = get_seat_name(record, seat) or translator.translate(f"order_{seat}")
        heading = (
            translator.translate("chart")
            if seat == get_player_seat(record)
            else translator.translate("chart_seat", name=name)
        )
        screen.print_unwrapped(heading, "bold")
        win_probabilities = {
            number: item.played.win_probability for number, item in decision_by_number.items()
        }
        screen.print_output(render_chart(win_probabilities, screen.width))
        grade_counts = Counter(decision.grade for decision in decision_by_number.values())
        screen.print_output(
            ", ".join(
                f"{reference.terms[pb.Grade.Name(grade)]} {count}"
                for grade, count in sorted(grade_counts.items())
            )
        )
        screen.print_output(player.description)
        screen.print_output(
            translator.translate("mistakes_heading" if player.mistakes else "no_mistakes"), "bold"
        )
        for decision in review.list_mistakes(seat)[:MAX_MISTAKES_SHOWN]:
            renderer = advice.DecisionRenderer(translator, decision)
            screen.print_output(renderer.render_grade(decision.move_index + 1))
            if show_answers:
                screen.print_output(advice.indent(renderer.render_better_move()))
            screen.print_output(advice.indent(*render_lesson_link(translator, reference, decision.idea)))
    if review.reply.cut:
        screen.print_error(translator.translate("search_truncated"))


def describe_result(client: Client, translator: TerminalTranslator, review: GradedGame, seat: int) -> str:
    """Return how the reviewed game ended, with the score of `seat` first. No user's text starts a line."""
    if isinstance(reply := review.reply, pb.ReviewTableResponse):
        view = replay_record(client, review.record)[-1].view
        key = "final_score" if view.outcome else "table_unfinished"
        return translator.translate(key, mine=view.me.score, theirs=view.opponent.score)
    record = reply.record
    scores = {"mine": reply.scores[seat], "theirs": reply.scores[1 - seat]}
    if record.ending == pb.ENDING_COMPLETED:
        return translator.translate("final_score", **scores)
    name = get_seat_name(record, record.resigned_seat)
    player = translator.translate(f"order_{record.resigned_seat}") + (f" ({name})" if name else "")
    if not record.HasField("resigned_seat"):
        ending = translator.translate("unfinished_record")
    elif record.ending == pb.ENDING_FORFEITED:
        cause = sanitize_line(record.forfeit_cause)
        ending = translator.translate(
            "seat_forfeited_for" if cause else "seat_forfeited", player=player, cause=cause
        )
    elif record.resigned_seat == seat and seat == get_player_seat(record):
        ending = translator.translate("resigned")
    else:
        ending = translator.translate("seat_resigned", player=player)
    return f"{format_sentence(ending)}\n{translator.translate('score_at_stop', **scores)}"
