"""Times the way from jars to finished flow graphs beside Soot, and counts the statements that a walk reaches.

Usage: flow_graphs.py speed [--soot SYSTEM]... | coverage
"""

import argparse
import re
import statistics
import tempfile
from collections import Counter
from pathlib import Path

from harness import LOGWRIGHT, ROOT, Timing, fetch, measure, print_table


def systems() -> dict[str, list[Path]]:
    hadoop = fetch("systems/hdfs")
    return {
        "zookeeper": sorted(fetch("systems/zookeeper").glob("zookeeper-3*.jar")),
        "hdfs": sorted([*hadoop.glob("hadoop-hdfs-*.jar"), *hadoop.glob("hadoop-common-*.jar")]),
        "spark": sorted(fetch("distribution/spark").glob("*.jar")),
    }


def run_soot(jars: list[Path]) -> Timing:
    class_path = f"{fetch('peers/soot')}/*"
    with tempfile.TemporaryDirectory() as classes:
        source = ROOT / "bench" / "call_graph" / "CallGraphWithSoot.java"
        measure(["javac", "-proc:none", "-cp", class_path, "-d", classes, source])
        flags = ["-Xmx8g", "-Xss16m", "-XX:+UseParallelGC", "-cp", f"{class_path}:{classes}"]
        return measure(["java", *flags, "CallGraphWithSoot", *jars])


def seconds(timing: Timing) -> str:
    return f"{timing.seconds:.2f} s ({timing.cpu_seconds:.2f} s CPU)"


def speed(with_soot: list[str]) -> None:
    rows = []
    for name, jars in systems().items():
        ours = measure([LOGWRIGHT, "paths", *jars], repeats=1 if name == "spark" else 5)
        kept = re.findall(r"\d+ of \d+ methods \(.*?\)", ours.stderr)[0]
        row = [name, kept, seconds(ours), f"{ours.peak_megabytes:.0f} MB", "", ""]
        if name in with_soot:
            soot = run_soot(jars)
            row[4:] = [
                seconds(soot),
                f"{soot.seconds / ours.seconds:.0f}x ({soot.cpu_seconds / ours.cpu_seconds:.0f}x CPU)",
            ]
        rows.append(row)
    print_table(["System", "Kept", "Logwright", "Memory", "Soot", "Ratio"], rows)


def coverage() -> None:
    rows = []
    reasons: Counter[str] = Counter()
    shares = []
    totals = [0, 0, 0]
    for project in sorted(fetch("artifacts").iterdir()):
        run = measure([LOGWRIGHT, "paths", project, "--dead"])
        reached, total, assumed = map(
            int, re.findall(r"reaches (\d+) of (\d+) statements, (\d+)", run.stderr)[0]
        )
        reasons.update(line.strip() for line in run.stdout.splitlines() if line.startswith("  "))
        shares.append(100 * reached / total)
        totals = [sum(pair) for pair in zip(totals, (total, reached, assumed), strict=True)]
        rows.append([project.name, total, reached, assumed, f"{shares[-1]:.1f}%"])
    rows.append(["all", *totals, f"{statistics.mean(shares):.2f}% on average"])
    print_table(["Artifact", "Statements", "Reached", "With an assumption", "Share"], rows)
    print_table(["Why not", "Statements"], reasons.most_common())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["speed", "coverage"])
    parser.add_argument("--soot", action="append", metavar="SYSTEM", help="default: zookeeper and hdfs")
    options = parser.parse_args()
    if options.what == "speed":
        speed(options.soot or ["zookeeper", "hdfs"])
    else:
        coverage()


if __name__ == "__main__":
    main()
