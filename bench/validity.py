"""Applies thousands of suggestions to projects outside the training set, and compiles them with javac."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from harness import fetch, print_table
from java_projects import suggest, unpack

ERROR = re.compile(r"^(\S+\.java):(\d+): error: (.*)$", re.MULTILINE)


def errors_of(files: set[Path], jars: Path) -> dict[tuple[Path, int], str]:
    """Compiles files against their project's own jar and what it needs."""
    found: dict[tuple[Path, int], str] = {}
    # An error in one file keeps javac from the later checks of others, so the rest are compiled again.
    while files:
        with tempfile.TemporaryDirectory() as classes:
            quick = ["-J-Xmx2g", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none", "-nowarn"]
            options = ["-encoding", "UTF-8", "-Xmaxerrs", "9999", "-cp", f"{jars}/*", "-d", classes]
            run = subprocess.run(["javac", *quick, *options, *files], capture_output=True, text=True)
        if run.returncode == 0:
            break
        errors = {(Path(path), int(line)): text for path, line, text in ERROR.findall(run.stderr)}
        if not errors:
            sys.exit(run.stderr)
        found |= errors
        files = files - {path for path, _ in errors}
    return found


def check(project: Path, least_confidence: str) -> tuple[int, int, int]:
    """Returns how many suggestions were compiled, failed, and lay in files that do not compile anyway."""
    jars = fetch(f"compile/{project.name}")
    before = {path: path.read_bytes() for path in project.rglob("*.java")}
    counts = Counter(
        Path(one["path"]) for one in suggest(project, "--apply", "--min-confidence", least_confidence)
    )
    errors = errors_of(set(counts), jars)
    after = {path: path.read_text(errors="replace").split("\n") for path, _ in errors}
    for path in after:
        path.write_bytes(before[path])
    broken = {path for path, _ in errors_of(set(after), jars)}
    failures = {place: text for place, text in errors.items() if place[0] not in broken}
    for (path, line), text in failures.items():
        print(f"{path.name}:{line}: {text}\n{after[path][line - 1]}", file=sys.stderr)
    left_out = sum(counts[path] for path in broken)
    return counts.total() - left_out, len(failures), left_out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="*", help="of the manifest's test set (default: all)")
    parser.add_argument("--min-confidence", default="0.004", help="low, so as to get many suggestions")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        projects = unpack("test", Path(folder), arguments.projects)
        results = {project.name: check(project, arguments.min_confidence) for project in projects}
    rows = [[name, *counts] for name, counts in results.items()]
    rows.append(["all", *map(sum, zip(*results.values(), strict=True))])
    print_table(["Project", "Applied", "Do not compile", "In files that did not compile before"], rows)


if __name__ == "__main__":
    main()
