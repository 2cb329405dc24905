"""The page in Chromium: the size of its first load, and the latency of a tap at the default level."""

import statistics

import psutil
import pytest
from servers import set_data_directory
from web.launchers import GUEST_HEADERS, launch_chromium, run_web_server
from web.page_object import PageObject

MAX_FIRST_LOAD_BYTES = 200_000
ROUND_COUNT = 3

# For each click, appends to `tapLatencies` the milliseconds from the click's timestamp to the end of the
# first frame that shows any feedback (`highlighted`) and the new position (`applied`).
_RECORD_TAP_LATENCIES_SCRIPT = """() => {
    window.tapLatencies = [];
    const countMoves = () => document.querySelectorAll(".log .log-text").length;
    addEventListener("click", ({ timeStamp }) => {
        const [latencies, previousMoveCount] = [{}, countMoves()];
        const isApplied = () => countMoves() > previousMoveCount;
        const isHighlighted = () => isApplied() || document.querySelector('[data-highlight="chosen"]');
        const checkFrame = () => {
            for (const [stage, isReached] of [["highlighted", isHighlighted], ["applied", isApplied]])
                if (!(stage in latencies) && isReached()) {
                    latencies[stage] = null;
                    setTimeout(() => { latencies[stage] = performance.now() - timeStamp });
                }
            if (!("applied" in latencies)) requestAnimationFrame(checkFrame);
        };
        requestAnimationFrame(checkFrame);
        tapLatencies.push(latencies);
    }, { capture: true });
}"""


@pytest.fixture(scope="module")
def open_app(tmp_path_factory):
    """Yield a function that opens the page, with animations, in a new browser context."""
    options = {"reduced_motion": "no-preference", "extra_http_headers": GUEST_HEADERS}
    with pytest.MonkeyPatch.context() as patch:
        set_data_directory(tmp_path_factory.mktemp("data"), patch)
        with launch_chromium() as browser, run_web_server() as web_server:
            yield lambda: PageObject.open_page(browser, web_server.url, **options)


def report_metrics(benchmark, capsys, **metrics):
    """Add `metrics` to the JSON output of `benchmark`, and print them."""
    benchmark.extra_info.update(metrics)
    with capsys.disabled():
        print("", *(f"{name}: {value}" for name, value in metrics.items()), sep="\n")


def test_first_load_size(benchmark, open_app, capsys):
    def measure_load_bytes():
        app = open_app()
        app.get_button("Play").wait_for()
        return sum(entry["transferSize"] for entry in app.network_entries)

    load_bytes = benchmark.pedantic(measure_load_bytes, rounds=ROUND_COUNT)
    report_metrics(benchmark, capsys, first_load_bytes=load_bytes)
    assert load_bytes <= MAX_FIRST_LOAD_BYTES


def assert_highlight_precedes_response(app):
    """Tap a move while the PlayTurn request is blocked, and assert that only its highlight is measured."""
    app.page.route("**/PlayTurn", lambda route: None)
    app.tap(app.find_default_move())
    app.page.wait_for_function("() => tapLatencies.at(-1).highlighted > 0")
    assert list(app.page.evaluate("tapLatencies.at(-1)")) == ["highlighted"]


def test_tap_latency(benchmark, open_app, capsys):
    samples = []
    seeds = iter(range(1, ROUND_COUNT + 1))
    move_count = 3 if benchmark.disabled else 20

    def play_moves():
        app = open_app()
        app.deal_game(next(seeds), "skilled")
        app.page.evaluate(_RECORD_TAP_LATENCIES_SCRIPT)
        assert_highlight_precedes_response(app)
        app.page.unroute("**/PlayTurn")
        app.wait_for_move(1)
        for _ in range(move_count):
            app.page.wait_for_function("() => !document.getAnimations().length")
            app.play_move()
        app.page.wait_for_function("() => tapLatencies.every(({ applied }) => applied > 0)")
        _blocked_sample, *round_samples = app.page.evaluate("tapLatencies")
        assert len(round_samples) == move_count
        samples.extend(round_samples)
        app.page.context.close()

    benchmark.pedantic(play_moves, rounds=ROUND_COUNT)
    metrics = {"tap_count": len(samples), "load_average": round(psutil.getloadavg()[0], 1)}
    for stage in ("highlighted", "applied"):
        latencies_ms = [sample[stage] for sample in samples]
        metrics[f"{stage}_ms_median"] = round(statistics.median(latencies_ms))
        metrics[f"{stage}_ms_p95"] = round(statistics.quantiles(latencies_ms, n=20, method="inclusive")[-1])
    report_metrics(benchmark, capsys, **metrics)
