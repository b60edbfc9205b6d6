"""Measures `logwright statements`: its coverage of 50 artifacts, and its speed beside Soot."""

import argparse
import json
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from harness import LOGWRIGHT, ROOT, fetch, measure, print_table

SYSTEMS = ["hadoop", "hdfs", "zookeeper", "kafka", "flink", "spark", "tomcat", "spring-context"]
LETTER = re.compile(r"[^\W\d_]")

Site = tuple[str, str, str, int]


def compile_tool(name: str, peer: str, classes: str) -> list[str]:
    """Compiles one of the Java tools and returns the command that runs it."""
    class_path = f"{fetch(f'peers/{peer}')}/*:{classes}"
    sources = [ROOT / "bench" / "logger_calls" / f"{source}.java" for source in (name, "LoggerCalls")]
    subprocess.run(["javac", "-proc:none", "-nowarn", "-cp", class_path, "-d", classes, *sources], check=True)
    return ["java", "-Xmx6g", "-XX:+UseParallelGC", "-cp", class_path, name]


def jars_of(project: Path) -> list[Path]:
    return sorted(project.glob("*.jar"))


def counted_calls(counter: list[str], project: Path) -> dict[Site, str]:
    rows = (line.split("\t") for line in measure([*counter, *jars_of(project)]).stdout.splitlines())
    return {
        (owner, method, descriptor, int(index)): target for owner, method, descriptor, index, target in rows
    }


def accounted_calls(project: Path) -> set[Site]:
    calls = map(json.loads, measure([LOGWRIGHT, "statements", project, "--calls"]).stdout.splitlines())
    return {(call["class"], call["method"], call["descriptor"], call["instruction"]) for call in calls}


def shares(tally: Counter[str]) -> list[object]:
    return [
        tally["calls"],
        f"{tally['accounted'] / tally['calls']:.2%}",
        tally["statements"],
        f"{tally['worded'] / tally['statements']:.1%}",
        f"{tally['complete'] / tally['statements']:.1%}",
    ]


def report_coverage(counter: list[str], artifacts: Path) -> None:
    total: Counter[str] = Counter()
    missed: Counter[str] = Counter()
    rows = []
    for project in sorted(artifacts.iterdir()):
        counted = counted_calls(counter, project)
        accounted = accounted_calls(project)
        missed.update(target for site, target in counted.items() if site not in accounted)
        output = measure([LOGWRIGHT, "statements", project, "--format", "json"]).stdout
        statements = [json.loads(line) for line in output.splitlines()]
        tally = Counter(
            calls=len(counted),
            accounted=len(accounted & counted.keys()),
            statements=len(statements),
            worded=sum(LETTER.search(statement["template"]) is not None for statement in statements),
            complete=sum(statement["complete"] for statement in statements),
        )
        total += tally
        rows.append([project.name, *shares(tally)])
    rows.append([f"All {len(rows)}", *shares(total)])
    print_table(["Artifact", "Counted calls", "Accounted for", "Statements", "With words", "Complete"], rows)
    print_table(["Target of the calls that are not accounted for", "Calls"], missed.most_common(15))


def report_speed(soot: list[str], artifacts: Path, names: list[str]) -> None:
    rows = []
    for name in names:
        ours = measure([LOGWRIGHT, "statements", artifacts / name, "--format", "json"], repeats=5)
        theirs = measure([*soot, *jars_of(artifacts / name)])
        rows.append(
            [
                name,
                f"{ours.seconds:.3f} s",
                f"{ours.cpu_seconds:.3f} s",
                f"{ours.peak_megabytes:.0f} MB",
                f"{theirs.seconds:.1f} s",
                f"{theirs.cpu_seconds:.1f} s",
                len(theirs.stdout.splitlines()),
                f"{theirs.seconds / ours.seconds:.0f}x",
                f"{theirs.cpu_seconds / ours.cpu_seconds:.0f}x",
            ]
        )
    print_table(
        ["Artifact", "Time", "CPU", "Memory", "Soot", "Soot's CPU", "Soot's calls", "Ratio", "CPU ratio"],
        rows,
    )


def report_distribution() -> None:
    folder = fetch("distribution/spark")
    jars = jars_of(folder)
    timing = measure([LOGWRIGHT, "statements", folder, "--format", "json"], repeats=3)
    size = f"{sum(jar.stat().st_size for jar in jars) / 1e6:.0f} MB"
    cost = [f"{timing.seconds:.2f} s", f"{timing.cpu_seconds:.2f} s", f"{timing.peak_megabytes:.0f} MB"]
    print_table(
        ["Spark's jars", "Size", "Statements", "Time", "CPU time", "Memory"],
        [[len(jars), size, len(timing.stdout.splitlines()), *cost]],
    )


def main() -> None:
    parts = ["coverage", "speed", "distribution"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="run only this part")
    parser.add_argument("--soot", nargs="+", default=SYSTEMS, metavar="ARTIFACT", help="what to time it on")
    options = parser.parse_args()
    parts = options.only or parts
    artifacts = fetch("artifacts")
    with tempfile.TemporaryDirectory() as classes:
        if "coverage" in parts:
            report_coverage(compile_tool("CountWithAsm", "asm", classes), artifacts)
        if "speed" in parts:
            report_speed(compile_tool("ListWithSoot", "soot", classes), artifacts, options.soot)
    if "distribution" in parts:
        report_distribution()


if __name__ == "__main__":
    main()
