"""Checks that `synth` produces the templates of Loghub's real HDFS and ZooKeeper logs.

Usage: bench/loghub_templates.py --loghub DIR --hadoop hadoop-0.18.0-core.jar

DIR holds HDFS_2k.log_structured_corrected.csv.gz and Zookeeper_2k.log_structured_corrected.csv.gz from
Loghub-2.0, and may hold HDFS_2pct.log.gz, a sample of HDFS_v1. A real template counts as produced if every
real line of it fits a template that occurs in the synthetic log and shares two words with it, or its only
one. Those that share less than half of their words are listed, for a reader to judge.
"""

import argparse
import csv
import gzip
import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from harness import LOGWRIGHT, fetch, measure, print_table

Templates = dict[str, re.Pattern[str]]


def words(text: str) -> set[str]:
    return set(re.findall(r"[A-Za-z]{2,}", text))


def produced(jar: Path) -> Templates:
    """The templates that occur, the most telling first. A record's header line holds only the first line."""
    with tempfile.TemporaryDirectory() as folder:
        measure([LOGWRIGHT, "synth", jar, "--sequences", "50000", "--compress", "zstd", "-o", folder])
        with open(Path(folder, "synth.log_templates.csv"), newline="", encoding="utf-8") as file:
            texts = {
                row["EventTemplate"].removeprefix("'").split("\n")[0].strip() for row in csv.DictReader(file)
            }
    ordered = sorted(
        (text for text in texts if words(text)), key=lambda text: (-len(text.replace("<*>", "")), text)
    )
    return {
        text: re.compile(r"\s*" + ".*".join(re.escape(part.strip()) for part in text.split("<*>")) + r"\s*")
        for text in ordered
    }


def fitting(message: str, templates: Templates) -> str | None:
    return next((text for text, pattern in templates.items() if pattern.fullmatch(message)), None)


def check_templates(name: str, sample: Path, templates: Templates) -> list[object]:
    lines = defaultdict(set)
    with gzip.open(sample, "rt", newline="") as file:
        for row in csv.DictReader(file):
            lines[row["EventTemplate"]].add(row["Content"])
    found = 0
    for real, messages in sorted(lines.items()):
        fits = {fitting(message, templates) or "" for message in messages}
        shared = min(len(words(fit) & words(real)) for fit in fits)
        if shared < min(2, len(words(real))):
            print(f"{name}: missed {real!r}")
            continue
        found += 1
        if 2 * shared < len(words(real)):
            print(f"{name}: {real!r} is produced as {sorted(fits)}")
    return [name, f"{found}/{len(lines)} templates"]


def check_lines(sample: Path, templates: Templates) -> list[object]:
    """This sample has no templates of its own, so each line must fit one of two words or more."""
    telling = {text: pattern for text, pattern in templates.items() if len(words(text)) >= 2}
    with gzip.open(sample, "rt") as file:
        messages = [line.rstrip("\n").split(": ", 1)[1] for line in file]
    shapes = Counter(re.sub(r"\d+", "0", message) for message in messages)
    examples = {re.sub(r"\d+", "0", message): message for message in messages}
    fits = {shape: fitting(examples[shape], telling) for shape in shapes}
    for shape in (shape for shape, fit in fits.items() if fit is None):
        print(f"HDFS_2pct: missed {shapes[shape]} lines like {examples[shape]!r}")
    fitted = sum(count for shape, count in shapes.items() if fits[shape])
    return [
        "HDFS_2pct",
        f"{fitted:,}/{len(messages):,} lines, in {len(set(fits.values()) - {None})} templates",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loghub", type=Path, required=True)
    parser.add_argument("--hadoop", type=Path, required=True, help="the core jar of Hadoop 0.18")
    arguments = parser.parse_args()
    hdfs = produced(arguments.hadoop)
    suffix = "_2k.log_structured_corrected.csv.gz"
    rows = [
        check_templates("HDFS_2k", arguments.loghub / f"HDFS{suffix}", hdfs),
        check_templates(
            "Zookeeper_2k", arguments.loghub / f"Zookeeper{suffix}", produced(fetch("loghub/zookeeper"))
        ),
    ]
    if (arguments.loghub / "HDFS_2pct.log.gz").exists():
        rows.append(check_lines(arguments.loghub / "HDFS_2pct.log.gz", hdfs))
    print_table(["Real log", "Produced"], rows)


if __name__ == "__main__":
    main()
