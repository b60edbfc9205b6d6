"""AutoLog's Tables III and IV and Figures 4 to 6, beside Logwright's.

Usage: bench/synthesis.py [--only coverage|speed] [--threads N] [--figures docs/figures]
Drawing the figures needs matplotlib.
"""

import argparse
import csv
import json
import statistics
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from harness import LOGWRIGHT, fetch, measure, print_table

RATES = (0.03, 0.5)


@dataclass(frozen=True)
class System:
    """One of the paper's named systems, with the paper's figures."""

    name: str
    code: tuple[str, ...]
    libraries: tuple[str, ...]
    covered: int
    statements: int
    messages: int
    seconds: float


SYSTEMS = (
    System("Hadoop", ("hadoop", "mapreduce"), (), 2879, 3426, 392_427, 3.41 * 3600),
    System("HDFS", ("hdfs",), ("hadoop",), 1367, 1700, 11_376_233, 2.62 * 3600),
    System("ZooKeeper", ("zookeeper",), (), 740, 758, 211_425, 17 * 60),
    System("Flink", ("flink",), (), 1574, 1711, 1_003_416, 1.21 * 3600),
    System("Kafka", ("kafka",), ("kafka-clients",), 847, 1002, 1_002_629, 39 * 60),
)


@dataclass(frozen=True)
class Coverage:
    statements: int
    alerting: int
    methods: int
    median_length: int
    first_lines: list[int]  # of the statements that appear, sorted
    absences: Counter[str]

    @property
    def percent(self) -> float:
        return 100 * len(self.first_lines) / self.statements


def code_arguments(system: System, artifacts: Path) -> list[str | Path]:
    arguments: list[str | Path] = [artifacts / name for name in system.code]
    for name in system.libraries:
        arguments += ["--lib", artifacts / name]
    return arguments


def cover(code: list[str | Path], rate: float) -> Coverage:
    """Writes an anomaly for each alerting statement, and two normal sequences for each of the others."""
    labels = measure([LOGWRIGHT, "label", *code]).stdout
    alerting, others = labels.count("\nalerting = true"), labels.count("\nalerting = false")
    size = int(max(1.1 * alerting / rate, 2.2 * others / (1 - rate), 1000))
    options = ["--sequences", str(size), "--compress", "zstd"]
    if rate != RATES[0] and alerting > 0:
        options += ["--anomaly-rate", str(rate)]
    with tempfile.TemporaryDirectory() as folder:
        measure([LOGWRIGHT, "synth", *code, *options, "-o", folder])
        counts = json.loads(Path(folder, "manifest.json").read_text())["counts"]
        with open(Path(folder, "statements.csv"), newline="", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
    return Coverage(
        len(rows),
        alerting,
        counts["methods"],
        counts["median_length"],
        sorted(int(row["FirstLineId"]) for row in rows if row["FirstLineId"]),
        Counter(row["WhyAbsent"] for row in rows if row["WhyAbsent"]),
    )


def table_three(artifacts: Path) -> dict[str, list[Coverage]]:
    results = {s.name: [cover(code_arguments(s, artifacts), rate) for rate in RATES] for s in SYSTEMS}
    rows = []
    for system in SYSTEMS:
        low, high = results[system.name]
        rows.append(
            [
                system.name,
                f"{system.covered}/{system.statements} ({100 * system.covered / system.statements:.1f}%)",
                f"{len(low.first_lines)}/{low.statements} ({low.percent:.1f}%)",
                f"{100 * low.alerting / low.statements:.0f}%",
                f"{low.first_lines[-1]:,}",
                f"{high.first_lines[-1]:,}",
                low.median_length,
            ]
        )
    print("Table III: statements that appear, and the messages needed to show them all")
    header = ["System", "AutoLog", "Logwright", "Alerting", "At rate 0.03", "At rate 0.5", "Median length"]
    print_table(header, rows)
    return results


def all_artifacts(artifacts: Path) -> list[tuple[Coverage, float]]:
    """Each artifact's coverage, and the CPU seconds from its jar to its first sequence."""
    projects = sorted(path for path in artifacts.iterdir() if path.is_dir() and not path.name.startswith("."))
    results = [
        (cover([project], RATES[0]), measure([LOGWRIGHT, "synth", project, "--sequences", "1"]).cpu_seconds)
        for project in projects
    ]
    print_table(
        [
            "Artifact",
            "Methods",
            "Statements",
            "Appear",
            "Messages needed",
            "Median length",
            "CPU seconds",
        ],
        [
            [
                p.name,
                c.methods,
                c.statements,
                f"{c.percent:.1f}%",
                c.first_lines[-1],
                c.median_length,
                f"{s:.2f}",
            ]
            for p, (c, s) in zip(projects, results, strict=True)
        ],
    )
    mean = statistics.mean(coverage.percent for coverage, _ in results)
    total = sum(coverage.statements for coverage, _ in results)
    print(f"Mean over {len(results)} artifacts with {total:,} statements: {mean:.2f}% (AutoLog: 87.77%)\n")
    absences = sum((coverage.absences for coverage, _ in results), Counter[str]())
    print_table(["Why a statement is absent", "Statements"], absences.most_common())
    return results


def table_four(artifacts: Path, synth: list[str | Path]) -> None:
    rows = []
    for system in SYSTEMS:
        command = [*synth, *code_arguments(system, artifacts), "--messages", str(system.messages)]
        run = measure(command, keep_output=False)
        rows.append(
            [
                system.name,
                f"{system.messages:,}",
                f"{system.seconds / 60:.0f} min",
                f"{run.seconds:.2f} s",
                f"{run.cpu_seconds:.2f} s",
                f"{system.seconds / run.seconds:,.0f}",
            ]
        )
    print("Table IV: from the jars to a log on standard output")
    print_table(["System", "Messages", "AutoLog", "Logwright", "CPU time", "Times as fast"], rows)


def scaling(artifacts: Path, synth: list[str | Path]) -> None:
    hdfs = next(system for system in SYSTEMS if system.name == "HDFS")
    command = [*synth, *code_arguments(hdfs, artifacts), "--messages"]
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        to_file = ["sh", "-c", f'exec "$@" > {folder}/synth.log', "sh", *command]
        for output, arguments in (
            ("discarded", [*command, "1"]),
            ("discarded", [*command, "1000000"]),
            ("discarded", [*command, "23000000"]),
            ("one log file", [*to_file, "11400000"]),
            ("whole dataset, zstd", [*command, "11400000", "--compress", "zstd", "-o", f"{folder}/packed"]),
        ):
            messages = int(str(arguments[arguments.index("--messages") + 1]))
            run = measure(arguments, keep_output=False)
            rows.append(
                [
                    f"{messages:,}",
                    output,
                    f"{run.seconds:.1f} s",
                    f"{run.cpu_seconds:.1f} s",
                    f"{run.peak_megabytes:.0f} MB",
                ]
            )
    print("HDFS, analysis included")
    print_table(["Messages", "Output", "Time", "CPU time", "Peak memory"], rows)


def draw(folder: Path, hdfs: list[Coverage], artifacts: list[tuple[Coverage, float]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 7), layout="constrained")
    (curve, times), (percents, events) = figure.subplots(2, 2)
    for rate, coverage in zip(RATES, hdfs, strict=True):
        shown = [100 * (index + 1) / coverage.statements for index in range(len(coverage.first_lines))]
        curve.plot(coverage.first_lines, shown, label=f"Logwright, rate {rate}")
    curve.plot([350_000], [80.4], "ko", label="AutoLog's limit, rate 0.03")
    curve.set(title="Figure 4: HDFS", xscale="log", xlabel="Messages", ylabel="Statements shown (%)")
    curve.legend()
    percents.hist([coverage.percent for coverage, _ in artifacts], bins=range(80, 101))
    percents.axvline(87.77, color="k", linestyle="--", label="AutoLog's mean")
    percents.set(
        title="Figure 5a", xlabel="Statements shown (%)", ylabel="Artifacts", xticks=range(80, 101, 5)
    )
    percents.legend(loc="upper left")
    events.hist([len(coverage.first_lines) for coverage, _ in artifacts], bins=20)
    events.set(title="Figure 5b", xlabel="Statements shown", ylabel="Artifacts")
    times.loglog([coverage.methods for coverage, _ in artifacts], [seconds for _, seconds in artifacts], "o")
    times.set(title="Figure 6", xlabel="Methods", ylabel="CPU seconds from jar to first sequence")
    folder.mkdir(parents=True, exist_ok=True)
    figure.savefig(folder / "synthesis.png", dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["coverage", "speed"])
    parser.add_argument("--figures", type=Path, help="the folder in which to draw synthesis.png")
    parser.add_argument("--threads", help="for the timings; on a busy machine, give 1 and read the CPU time")
    arguments = parser.parse_args()
    artifacts = fetch("artifacts")
    if arguments.only != "speed":
        named = table_three(artifacts)
        results = all_artifacts(artifacts)
        if arguments.figures:
            draw(arguments.figures, named["HDFS"], results)
    if arguments.only != "coverage":
        synth: list[str | Path] = [
            LOGWRIGHT,
            "synth",
            *(["--threads", arguments.threads] if arguments.threads else []),
        ]
        table_four(artifacts, synth)
        scaling(artifacts, synth)


if __name__ == "__main__":
    main()
