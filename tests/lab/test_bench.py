"""`funjai bench`: its JSON, table, plot and signature."""

import json
from dataclasses import replace

from rich.console import Console
from servers import run_funjai

from funjai.lab.bench import report
from funjai.lab.bench.measurements import compute_signature
from funjai.search import STRONGEST, Puct, SearchParams


def test_bench_outputs_json_a_table_and_a_plot(tmp_path):
    figures = json.loads(run_funjai("bench", "--quick", "--json", "--plot", tmp_path / "depth.png").stdout)
    expected_keys = {
        "games_per_s",
        "decisions_per_game",
        "points_per_player",
        "simulations_per_s",
        "mean_depth",
    }
    assert expected_keys <= set(figures["textbook"])
    assert set(figures["shipped"]["stages"]) == {"opening", "middle", "late"}
    assert figures["shipped"]["signature"] == compute_signature(STRONGEST) != figures["textbook"]["signature"]
    assert (tmp_path / "depth.png").read_bytes().startswith(b"\x89PNG")
    (console := Console(width=80, record=True)).print(report.format_bench_tables(figures))
    assert figures["shipped"]["signature"] in console.export_text()


def test_the_signature_changes_with_a_search_parameter():
    assert compute_signature(STRONGEST) != compute_signature(
        replace(STRONGEST, algorithm=Puct(SearchParams(exploration=0.5)))
    )


def test_an_invalid_plot_path_is_rejected_before_the_benchmark(tmp_path):
    completed = run_funjai("bench", "--plot", tmp_path / "missing/depth.png")
    assert (completed.returncode, completed.stdout, completed.stderr.count("\n")) == (1, "", 1)
