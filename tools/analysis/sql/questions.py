"""What the two runners share: their arguments, the SQL, and how answers are printed."""

import argparse
import json
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

SCHEMA_VERSION = 1
TABLES = ["processes", "kernels", "calls", "copies", "ranges", "collectives"]
QUESTIONS = [
    "job",
    "incomplete_ranks",
    "time_split",
    "time_across_ranks",
    "kernels_across_ranks",
    "ranges_across_ranks",
    "step_times",
    "clocks",
    "collective_kinds",
    "stragglers",
]
# These are small, and others are built on them, so each is worked out only once.
KEPT = ["hosts", "members", "time_split", "range_totals", "spreads", "anchors", "clocks"]

Answer = tuple[Sequence[str], Sequence[Sequence[object]]]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Answers questions about a dataset of `rocprof-rs -f parquet`.")
    parser.add_argument("dataset", help="the folder that holds kernels/, processes/ and the rest")
    parser.add_argument("questions", nargs="*", default=QUESTIONS, help="views of job.sql, or queries of your own")
    parser.add_argument("--rows", type=int, default=10, help="how many rows of each to print")
    parser.add_argument("--json", action="store_true", help="print one object, with all rows")
    return parser.parse_args()


def views() -> dict[str, str]:
    """The statement that makes each view, in order."""
    script = Path(__file__).with_name("job.sql").read_text(encoding="utf-8")
    statements = re.finditer(r"^CREATE OR REPLACE TEMPORARY VIEW (\w+)[^;]*", script, re.MULTILINE)
    return {found[1]: found[0] for found in statements}


def answer(given: argparse.Namespace, query: Callable[[str], Answer], keep: Callable[[str], object]) -> None:
    """`query` runs SQL, and `keep` has the engine hold the rows of a view."""
    if query("SELECT max(schema_version) FROM processes")[1][0][0] != SCHEMA_VERSION:
        sys.exit("this dataset has another schema version; use the SQL of the rocprof-rs that wrote it")
    statements, answers = views(), {}
    # A view is kept only if a question needs it.
    needed = " ".join(given.questions)
    for name in reversed(statements):
        needed += " " + statements[name] if re.search(rf"\b{name}\b", needed, re.IGNORECASE) else ""
    for name, statement in statements.items():
        if statement in needed:
            query(statement)
            if name in KEPT:
                keep(name)
    for question in given.questions:
        columns, rows = query(f"SELECT * FROM {question}" if question.isidentifier() else question)
        answers[question] = [dict(zip(columns, row, strict=True)) for row in rows]
        if not given.json:
            print(f"\n{question} ({len(rows)} rows)\n{table([columns, *rows[: given.rows]])}", flush=True)
    if given.json:
        print(json.dumps(answers, default=str))


def table(rows: Sequence[Sequence[object]]) -> str:
    cells = [[text(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)) for row in cells)


def text(cell: object) -> str:
    if isinstance(cell, str):
        return repr(cell[:50])[1:-1]
    return "-" if cell is None else f"{cell:.1f}" if isinstance(cell, float) else str(cell)
