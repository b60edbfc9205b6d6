"""Scores suggestions on the manifest's test projects, and repeats the analyses of the FastLog paper."""

import argparse
import json
import math
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean, median
from typing import Any

from harness import LOGWRIGHT, ROOT, measure, print_table
from nltk.translate.bleu_score import corpus_bleu
from rouge import Rouge

Row = dict[str, Any]
SOURCES = ROOT / "build" / "corpus" / "sources"
LEVELS = ["TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL"]
MAIN = ["position", "level", "message", "all_three", "bleu", "rouge_l", "position_in_10"]
SPLITTINGS = ["truncate-discard", "truncate-split", "average-split-512", "average-split-300"] + [
    f"average-split-300-statement-{count}" for count in (1, 5, 10)
]


class Evaluation:
    """One run of `logwright eval`."""

    def __init__(self, arguments: Sequence[str | Path]) -> None:
        with tempfile.NamedTemporaryFile("r") as trials:
            result = measure([LOGWRIGHT, "eval", *arguments, "--format", "json", "--trials", trials.name])
            self.trials: list[Row] = [json.loads(line) for line in Path(trials.name).read_text().splitlines()]
        self.rows: list[Row] = [json.loads(line) for line in result.stdout.splitlines()]
        self.remark = result.stderr

    def row(self, subset: str = "all", context: str = "project") -> Row:
        return next(row for row in self.rows if (row["subset"], row["context"]) == (subset, context))


def show(first: str, rows: dict[str, Row], columns: Sequence[str]) -> None:
    lines = [
        [name, row["samples"], *(f"{row[column]:.1f}" for column in columns)] for name, row in rows.items()
    ]
    print_table([first, "samples", *columns], lines)


def check_metrics(evaluation: Evaluation) -> None:
    trials = [trial for trial in evaluation.trials if trial["context"] == "project"]
    pairs = [
        (trial["answers"][0]["message"] if trial["answers"] else "", trial["truth"]["message"])
        for trial in trials
    ]
    references, hypotheses = [[truth.split()] for _, truth in pairs], [ours.split() for ours, _ in pairs]
    expected = {"bleu": corpus_bleu(references, hypotheses)}
    for length in range(4):
        expected[f"bleu_{length + 1}"] = corpus_bleu(references, hypotheses, [n == length for n in range(4)])
    rouges = [Rouge().get_scores(ours, truth)[0] for ours, truth in pairs if ours]
    for kind in "12l":
        expected[f"rouge_{kind}"] = sum(scores[f"rouge-{kind}"]["f"] for scores in rouges) / len(pairs)
    for name, value in expected.items():
        if not math.isclose(100 * value, evaluation.row()[name], abs_tol=1e-3):
            sys.exit(f"{name} is {evaluation.row()[name]}, and {100 * value} by the reference implementation")
    print("BLEU and ROUGE agree with nltk and rouge.\n")


def show_distances(trials: list[Row]) -> None:
    def shares(distance: Callable[[Row, Row], int], limits: Sequence[float]) -> list[str]:
        values = [distance(trial["answers"][0], trial["truth"]) for trial in trials if trial["answers"]]
        bounds = zip([-1, *limits], limits, strict=False)
        return [f"{100 * mean(low < value <= high for value in values):.1f}" for low, high in bounds]

    levels = shares(
        lambda a, b: abs(LEVELS.index(a["level"]) - LEVELS.index(b["level"])), [0, 1, 2, math.inf]
    )
    print_table(["levels off", "0", "1", "2", "more"], [["share", *levels]])
    tokens = shares(lambda a, b: abs(a["position"] - b["position"]), [0, 10, 50, 100, math.inf])
    print_table(["tokens off", "0", "1-10", "11-50", "51-100", "more"], [["share", *tokens]])


def show_analyses(base: list[str | Path], beam: Evaluation) -> None:
    base = [*base, "--context", "project"]
    greedy = Evaluation([*base, "--beam", "1"])
    show("decoding", {"greedy": greedy.row(), "beam of 10": beam.row()}, MAIN[1:-1])
    stages = []
    for name, evaluation in (("greedy", greedy), ("beam of 10", beam)):
        trials = [trial for trial in evaluation.trials if trial["context"] == "project"]
        times = [median(trial[f"{stage}_seconds"] for trial in trials) for stage in ("locate", "compose")]
        stages.append([name, *(f"{1000 * seconds:.1f}" for seconds in times)])
    print_table(["decoding", "locate (ms)", "compose (ms)"], stages)
    show_distances([trial for trial in beam.trials if trial["context"] == "project"])
    long = {
        name: Evaluation([*base, "--top", "0", "--splitting", name]).row("over 512 tokens")
        for name in SPLITTINGS
    }
    show("splitting, on methods over 512 tokens", long, ["position"])
    ten = Evaluation([*base, "--top", "10"]).row()
    show("best of", {"10": ten}, ["position_in_10", "level_in_top", "message_in_top", "all_three_in_top"])


def show_logbench(archive: Path, options: list[str | Path]) -> None:
    """Each method, named after its project, has a gap; a file beside it holds the line and the statement."""
    rows = [line.split("\t") for line in (ROOT / "maven" / "manifest.tsv").read_text().splitlines()]
    trained = {row[1].split("-")[0] for row in rows if row[0] == "train"}
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(archive) as files:
        names = set(files.namelist())
        for name in names:
            answer = name.removesuffix(".java") + "_config.txt"
            project = Path(name).name.split("_")[0]
            if answer not in names or name.startswith("__") or trained & set(project.split("-")):
                continue
            number, _, statement = files.read(answer).split(b"\n", 2)
            lines = files.read(name).split(b"\n")
            lines[int(number.split()[-1]) - 1] = statement
            Path(folder, Path(name).name).write_bytes(b"\n".join(lines))
        row = Evaluation([folder, "--context", "method", *options]).row(context="method")
    show("set", {"LogBench-O": row}, MAIN)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["test", "tune"], default="test")
    parser.add_argument("--corpus", type=Path, help="the training corpus (default: make it anew)")
    parser.add_argument("--model", type=Path, help="weights in place of the shipped ones")
    parser.add_argument("--logbench", type=Path, help="LogBench-O_prefix_1point.zip, from logpai/LogBench")
    parser.add_argument("--brief", action="store_true", help="leave out the analyses")
    arguments = parser.parse_args()

    subprocess.run([sys.executable, ROOT / "training" / "sources.py"], check=True)
    corpus = arguments.corpus or ROOT / "build" / "corpus" / "train.corpus"
    if not arguments.corpus:
        measure([LOGWRIGHT, "corpus", *sorted((SOURCES / "train").iterdir()), "-o", corpus])
    options: list[str | Path] = [
        "--unlike",
        corpus,
        *(["--model", arguments.model] if arguments.model else []),
    ]
    base = [*sorted((SOURCES / arguments.split).iterdir()), *options]

    evaluation = Evaluation(base)
    print(evaluation.remark)
    show("context, subset", {f"{row['context']}, {row['subset']}": row for row in evaluation.rows}, MAIN)
    contexts = {row["context"]: row for row in evaluation.rows if row["subset"] == "all"}
    show(
        "context",
        contexts,
        ["variable_precision", "variable_recall", "repeats_the_file", "truth_repeats_the_file"],
    )
    show(
        "context",
        contexts,
        ["bleu_1", "bleu_2", "bleu_3", "bleu_4", "rouge_1", "rouge_2", "rouge_l_of_a_constant"],
    )
    check_metrics(evaluation)
    if not arguments.brief:
        show_analyses(base, evaluation)
    if arguments.logbench:
        show_logbench(arguments.logbench, options)


if __name__ == "__main__":
    main()
