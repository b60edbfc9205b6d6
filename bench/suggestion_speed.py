"""Times `suggest` beside models of the sizes that FastLog and LANCE use, in PyTorch on the same CPU.

The peers have untrained weights and write a fixed number of tokens, which does not change their speed.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median, quantiles
from typing import Any

import torch
import transformers
from harness import LOGWRIGHT, ROOT, measure, print_table

PROJECTS = ROOT / "build" / "corpus" / "sources" / "test"
COLD_RUNS = 60
PEER_RUNS = 3
PAPER_INPUT = 512
# LANCE rewrites the method, of whose tokens 8% are the statement (FastLog, section 2).
STATEMENT_SHARE = 0.08


def warm(top: int) -> tuple[list[float], list[dict[str, Any]]]:
    """Each method on one core, with its project read already."""
    with tempfile.NamedTemporaryFile() as file:
        options = ["--context", "project", "--every", "7", "--top", str(top), "--threads", "1"]
        measure([LOGWRIGHT, "eval", *sorted(PROJECTS.iterdir()), *options, "--trials", file.name])
        trials = [json.loads(line) for line in Path(file.name).read_text().splitlines()]
    return [trial["locate_seconds"] + trial["compose_seconds"] for trial in trials], trials


def cold(places: list[str], *options: str) -> list[float]:
    """A new process each time, which also reads the project around the file."""
    return [measure([LOGWRIGHT, "suggest", place, *options]).seconds for place in places]


def timed(work: Callable[[], object]) -> list[float]:
    seconds = []
    with torch.inference_mode():
        for _ in range(PEER_RUNS + 1):
            start = time.perf_counter()
            work()
            seconds.append(time.perf_counter() - start)
    return seconds[1:]


def time_peers(statement: int) -> dict[str, list[float]]:
    method = round(statement / STATEMENT_SHARE)
    plbart = transformers.PLBartForConditionalGeneration(transformers.PLBartConfig()).eval()
    t5 = transformers.T5ForConditionalGeneration(transformers.T5Config(decoder_start_token_id=0)).eval()
    padded, unpadded = (torch.randint(4, 30000, (1, length)) for length in (PAPER_INPUT, method))

    def fastlog(beams: int) -> None:
        plbart.model(input_ids=padded, decoder_input_ids=padded)
        length = {"min_new_tokens": statement, "max_new_tokens": statement}
        plbart.generate(unpadded, num_beams=beams, decoder_start_token_id=2, **length)

    return {
        "FastLog's way, beam of 10": timed(lambda: fastlog(10)),
        "FastLog's way, greedy": timed(lambda: fastlog(1)),
        "LANCE's way (T5-small)": timed(
            lambda: t5.generate(unpadded, min_new_tokens=method, max_new_tokens=method)
        ),
    }


def main() -> None:
    subprocess.run([sys.executable, ROOT / "training" / "sources.py"], check=True)
    one, trials = warm(1)
    places = []
    for trial in random.Random(0).sample(trials, COLD_RUNS):
        before = Path(trial["path"]).read_bytes()[: trial["offset"]]
        places.append(f"{trial['path']}:{len(before.splitlines())}")
    statement = round(mean(len(trial["truth"]["statement"].split()) for trial in trials))
    times = {
        "Logwright, one, warm": one,
        "Logwright, ten, warm": warm(10)[0],
        "Logwright, one, cold start": cold(places),
        "Logwright, ten as a diff, cold start": cold(places, "--top", "10", "--diff"),
        **time_peers(statement),
    }
    rows = []
    for name, seconds in times.items():
        slow = f"{1000 * quantiles(seconds, n=20)[-1]:.0f}" if len(seconds) > PEER_RUNS else ""
        rows.append([name, f"{1000 * median(seconds):.1f}", slow, f"{median(seconds) / median(one):.0f}"])
    print(f"The peers write statements of {statement} tokens.\n")
    print_table(["", "median (ms)", "95th percentile", "times one warm suggestion"], rows)


if __name__ == "__main__":
    main()
