"""Questions about a position, the preview of a line, and the review's stream, viewpoint and retry."""

import re
import time

from playwright.sync_api import expect
from web.connect_stream import ENVELOPE_HEADER, encode_envelope
from web.samples import build_resigned_record, build_three_morels_record

from funjai.proto import funjai_pb2 as pb

# Replaces the response of Analyze with a stream that `sendAnalysis` writes to.
_CONTROL_ANALYSIS_SCRIPT = """() => {
    const realFetch = fetch;
    const body = new ReadableStream({
        start: controller => { window.sendAnalysis = bytes => controller.enqueue(new Uint8Array(bytes)) },
    });
    const response = new Response(body, { headers: { "content-type": "application/connect+proto" } });
    window.fetch = async (url, options) => url.endsWith("/Analyze") ? response : realFetch(url, options);
}"""


def read_figures(locator):
    """Return the win probability in percent and the expected lead that `locator` shows."""
    chance, lead = locator.locator("b").all_inner_texts()
    return int(chance.removesuffix("%")), float(lead.replace("−", "-"))


def test_a_hint_lists_every_move_and_says_why_one_is_worse(app, web_server):
    record = build_three_morels_record()
    game = web_server.call("NewGame", record=record)
    app.continue_from_record(record)
    turns_left = game["view"]["turnsLeft"]
    expect(app.locate(".turns-left")).to_have_accessible_name(
        re.compile("about {expected}, from {min} to {max}".format(**turns_left))
    )
    app.tap("Hint")
    app.tap(f"All {len(game['legalMoves'])} moves")
    shown_moves = app.locate(".candidate strong").all_text_contents()
    assert sorted(shown_moves) == sorted(note["description"] for note in game["moveNotes"])

    [note] = [note for note in game["moveNotes"] if note["text"] == "sell morel 2"]
    app.tap(f"Why not? {note['description']}")
    decision = web_server.call("JudgeMove", game=game["game"], text=note["text"])["decision"]
    expect(app.locate(".verdict")).to_have_text(decision["description"])
    expect(app.locate(".move-evaluation .reason").first).to_contain_text(
        decision["played"]["reasons"][0]["text"]
    )
    expect(app.locate(".best-move .rival").first).to_contain_text(note["description"])
    app.play_move(app.get_button("Play it"))
    expect(app.log_entries.last).to_contain_text("You sold 2 Morel")


def test_a_hint_row_that_just_moved_under_the_finger_is_not_played(app):
    app.continue_from_record(build_three_morels_record())
    app.page.evaluate(_CONTROL_ANALYSIS_SCRIPT)
    app.tap("Hint")

    def send_ranking(*slots):
        candidates = [{"move": {"take": {"slot": s}}, "text": f"{s}", "description": f"{s}"} for s in slots]
        envelope = encode_envelope(pb.AnalyzeResponse(candidates=candidates))
        app.page.evaluate("bytes => sendAnalysis(bytes)", list(envelope))
        expect(app.locate(".candidate strong")).to_have_text(list(map(str, slots)))

    send_ranking(1, 2)
    box, swap_time = app.locate(".candidate").first.bounding_box(), time.time()
    send_ranking(2, 1)
    app.click_at_time(box, swap_time + 0.2)
    app.wait_until_idle()
    assert app.log_entries.count() == 0
    app.click_at_time(box, time.time() + 2)
    expect(app.log_entries.last).to_contain_text("slot 2")


def test_asking_for_the_threats_marks_the_game_as_assisted(app, web_server):
    record = build_three_morels_record()
    threats = web_server.call("ListThreats", game=web_server.call("NewGame", record=record)["game"])[
        "threats"
    ]
    app.continue_from_record(record)
    assert not app.read_stored("games")[0]["helped"]
    app.tap("Threats")
    expect(app.locate(".threats li")).to_contain_text([threat["text"] for threat in threats])
    app.wait_for_stored("games", lambda games: games[0]["helped"])


def test_a_preview_plays_the_line_and_leaves_the_game_alone(app):
    app.deal_game()
    forest = app.forest_kinds
    app.tap("Hint")
    app.tap(app.locate(".ask-why").first)
    app.tap(app.get_button("Line").first)
    preview = app.page.get_by_role("dialog", name="Preview: no move is played")
    expect(preview.locator(".line li").first).to_contain_text("You: ")
    assert preview.locator(".unrevealed").count() == 0
    app.press_key("1")
    app.tap(preview.locator('[data-slot="1"]'))  # Opens the card's description.
    app.press_key("Escape")
    app.tap(preview.get_by_role("button", name="Next"))
    expect(preview.locator(".unrevealed").first).to_be_visible()
    app.tap("Leave preview")
    expect(preview).to_have_count(0)
    assert (app.forest_kinds, len(app.read_stored("games")[0]["tokens"])) == (forest, 1)


def forward_first_message(route):
    """Respond with only the first message of the server's stream, and then the end of the stream."""
    response = route.fetch()
    body = response.body()
    _, length = ENVELOPE_HEADER.unpack_from(body)
    end_of_stream = ENVELOPE_HEADER.pack(2, 2) + b"{}"
    route.fulfill(response=response, body=body[: ENVELOPE_HEADER.size + length] + end_of_stream)


def test_a_review_shows_its_first_grades_before_its_summary(app):
    app.page.route("**/StreamReview", forward_first_message)
    app.open_record(build_resigned_record(4))
    expect(app.locate(".progress")).to_contain_text(re.compile("[1-4] of 4 moves"))
    app.press_key("Home")
    expect(app.locate(".move-evaluation")).to_contain_text("Move 1 · You")
    assert app.locate(".lead-bar").count() == 0


def test_a_review_has_one_viewpoint_and_hides_the_answer_of_a_retry(app, web_server):
    record = build_resigned_record(6)
    review = web_server.call("ReviewGame", record=record, seat=0)
    move_index = review["players"][0]["mistakes"][0]
    mistake, reply = review["decisions"][move_index : move_index + 2]
    app.open_record(record)
    app.locate(".lead-bar").first.wait_for()
    app.tap(app.locate(".mistakes button").first)
    expect(app.locate(".verdict")).to_have_text(mistake["description"])
    expect(app.locate(".move-evaluation")).to_contain_text(f"Move {move_index + 1} · You")

    def assert_answer_is_hidden():
        assert mistake["best"]["description"] not in app.locate(".move-evaluation").text_content()
        assert app.locate('[data-highlight="advised"]').count() == 0

    assert_answer_is_hidden()
    app.tap("Try it again")
    app.tap(mistake["played"]["description"])
    expect(app.locate(".verdict")).to_have_text(mistake["description"])
    assert_answer_is_hidden()
    app.tap(mistake["best"]["description"])
    expect(app.locate(".lesson")).to_have_text("Well found!")
    app.tap("Back to review")
    expect(app.locate(".move-evaluation")).to_contain_text(mistake["best"]["description"])

    app.tap("Next")
    expect(app.locate(".verdict")).to_have_text(reply["description"])
    chance, lead = read_figures(app.locate(".figures").first)
    assert abs(chance - 100 * (1 - reply["played"]["winProbability"])) <= 0.5
    assert abs(lead + reply["played"]["expectedLead"]) <= 0.05
    app.page.wait_for_url(f"**/{move_index + 2}")
    app.page.reload()
    expect(app.locate("output")).to_have_text(f"{move_index + 2}/6")
