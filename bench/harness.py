"""What every benchmark needs: the binary, the manifest's jars, timing and tables."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOGWRIGHT = ROOT / "build" / "release" / "logwright"


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    stdout: str
    stderr: str


def fetch(target: str) -> Path:
    """Resolves "SET" or "SET/PROJECT" of the manifest and returns its folder."""
    subprocess.run([ROOT / "scripts" / "fetch", target], check=True)
    return ROOT / "build" / "maven" / target


def measure(command: Sequence[str | Path], repeats: int = 1, keep_output: bool = True) -> Timing:
    """Runs a command that must succeed, and returns the run of median wall time."""
    runs = sorted((_run_once(command, keep_output) for _ in range(repeats)), key=lambda run: run.seconds)
    return runs[len(runs) // 2]


def _run_once(command: Sequence[str | Path], keep_output: bool) -> Timing:
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=out if keep_output else subprocess.DEVNULL, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        stdout, stderr = (stream.read().decode(errors="replace") for stream in (out, err))
    if process.returncode != 0:
        sys.exit(
            f"{' '.join(map(str, command[:6]))} ended with status {process.returncode}:\n{stderr[-2000:]}"
        )
    return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, stdout, stderr)


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Prints a Markdown table, ready for the docs."""
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(str(cell) for cell in row) + " |")
    print(flush=True)
