"""Compares `synth` with a real JVM on random loop-free programs."""

import argparse
import json
import tempfile
from pathlib import Path

from harness import LOGWRIGHT, ROOT, measure, print_table

ORACLE = ROOT / "tests" / "flow" / "oracle"
# A program gets the next batch while a real sequence is missing, since one with several failures is rare.
BATCHES = (5_000, 50_000, *[500_000] * 8)


def synthesised(classes: list[Path], entry: str, count: int, seed: int) -> set[str]:
    options = ["--entry", entry, "--sequences", str(count), "--anomaly-rate", "natural", "--format", "json"]
    options += ["--seed", str(seed)]
    lines = measure([LOGWRIGHT, "synth", *classes, *options]).stdout.splitlines()
    distinct = {line.partition('"events"')[2]: line for line in lines}.values()
    return {"|".join(event["message"] for event in json.loads(line)["events"]) for line in distinct}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1000, help="the seed of the first program")
    parser.add_argument("--count", type=int, default=100, help="how many programs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        measure(["java", ORACLE / "Generator.java", folder, str(options.first), str(options.count)])
        sources = sorted(folder.glob("*.java"))
        measure(["javac", "-g", "-nowarn", "-d", folder, *sources])
        real: dict[str, set[str]] = {}
        oracle = measure(["java", ORACLE / "Oracle.java", f"{folder}/", *(source.stem for source in sources)])
        for line in oracle.stdout.splitlines():
            entry, sequence = line.split("\t")
            real.setdefault(entry, set()).add(sequence)

        total = missing = impossible = exact = 0
        for entry, expected in real.items():
            program = entry.partition(".")[0]
            classes = [folder / f"{program}.class", *folder.glob(f"{program}$*.class")]
            found: set[str] = set()
            for seed, count in enumerate(BATCHES):
                if not expected <= found:
                    found |= synthesised(classes, entry, count, seed)
            total += len(found)
            missing += len(expected - found)
            impossible += len(found - expected)
            exact += found == expected
            if found != expected:
                print(entry, "lacks", sorted(expected - found)[:2], "and adds", sorted(found - expected)[:2])
    print_table(
        ["Programs", "Exact", "Distinct sequences", "Real ones missing", "Impossible"],
        [[len(real), exact, total, missing, f"{impossible} ({100 * impossible / total:.2f}%)"]],
    )


if __name__ == "__main__":
    main()
