"""Checks the may-follow relation against real runs. Usage: may_follow.py [--rejected] [SYSTEM...]"""

import argparse
import json
from collections.abc import Iterable
from itertools import pairwise

from harness import LOGWRIGHT, measure, print_table
from real_runs import SYSTEMS, Run, run_system

# The two sequences of AutoLog's Figure 7, as the method and some words of each statement.
FIGURE_7 = [
    [("finalizeBlock", "Received <*>"), ("run", "<*> terminating"), ("run", "Deleted <*>")],
    [
        ("logAllocatedBlock", "BLOCK* allocate"),
        ("updatePipeline", "success"),
        ("updatePipeline", "success"),
        ("completeFile", "is closed by"),
    ],
]

Relation = dict[str, set[str]]


def followers(run: Run, statements: Iterable[str], *options: str) -> Relation:
    asked = [argument for statement in sorted(statements) for argument in ("--after", statement)]
    lines = measure([LOGWRIGHT, "paths", *run.code, *asked, *options, "--format", "json"]).stdout.splitlines()
    return {row["statement"]: set(row["next"]) for row in map(json.loads, lines)}


def share(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}%"


def check(name: str, show_rejected: bool) -> list[object]:
    run = run_system(name)
    records = run.records()
    threads: dict[int, list[str]] = {}
    for record in records:
        if record.statement is not None:
            threads.setdefault(record.thread, []).append(record.statement)
    pairs = {pair for thread in threads.values() for pair in pairwise(thread)}
    seen = {statement for thread in threads.values() for statement in thread}
    relation = followers(run, seen)
    rejected = sorted(pair for pair in pairs if pair[1] not in relation[pair[0]])
    if show_rejected:
        places = {
            each["id"]: f"{each['class'].rpartition('.')[2]}.{each['method']}:{each['line']}"
            for each in run.statements()
        }
        print("\n".join(sorted(f"{places[first]} -> {places[second]}" for first, second in rejected)))
    # The share of all pairs is what a random draw would find on average.
    at_random = sum(len(relation[statement] & seen) for statement in seen)
    return [
        name,
        len(records),
        sum(record.statement is None for record in records),
        len(seen),
        len(pairs),
        share(len(pairs) - len(rejected), len(pairs)),
        share(at_random, len(seen) ** 2),
    ]


def check_figure() -> None:
    """The figure shows the INFO lines of one block, so it may leave out a line between two of them."""
    run = run_system("hdfs")
    statements = run.statements()
    templates = {each["id"]: each["template"] for each in statements}

    def find(method: str, words: str) -> str:
        return next(
            each["id"] for each in statements if each["method"] == method and words in each["template"]
        )

    pairs = [pair for sequence in FIGURE_7 for pair in pairwise(find(*each) for each in sequence)]
    relation = followers(run, {first for first, _ in pairs}, "--level", "info")
    rows = []
    for first, second in pairs:
        verdict = "directly"
        if second not in relation[first]:
            between = [
                each
                for each, after in followers(run, relation[first], "--level", "info").items()
                if second in after
            ]
            verdict = f"after '{templates[between[0]]}'" if between else "no"
        rows.append([templates[first], templates[second], verdict])
    print_table(["Figure 7", "Next", "Accepted"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", default=list(SYSTEMS))
    parser.add_argument("--rejected", action="store_true", help="list the real pairs that are rejected")
    options = parser.parse_args()
    rows = [check(name, options.rejected) for name in options.systems]
    print_table(["System", "Records", "Not traced", "Statements", "Pairs", "Accepted", "Of all pairs"], rows)
    if "hdfs" in options.systems:
        check_figure()


if __name__ == "__main__":
    main()
