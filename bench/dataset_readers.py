"""Loads Logwright's datasets with the readers that researchers use, unchanged, and checks what they read.

Usage: bench/dataset_readers.py --readers DIR

DIR holds checkouts named loglizer, deep-loglizer, LogADEmpirical and logdeep. The others come from PyPI:
pip install --no-deps logparser3==1.0.4 deeplog==0.0.3 torch-train==0.0.3. They all need PyTorch too.
"""

import argparse
import contextlib
import io
import json
import pickle
import runpy
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness import LOGWRIGHT, fetch, measure, print_table

STRUCTURED = "synth.log_structured.csv"
LABELS = "anomaly_label.csv"

Counts = dict[str, int]
Reader = Callable[[Path, Path], Counts]


def load(root: Path, script: str, name: str) -> Any:
    """A function of a script, which is run as if from `root`."""
    sys.path.insert(0, str(root))
    sys.argv[1:] = []
    return runpy.run_path(str(root / script))[name]


def loglizer(readers: Path, data: Path) -> Counts:
    read = load(readers / "loglizer", "loglizer/dataloader.py", "load_HDFS")
    (_, train), (_, test) = read(str(data / STRUCTURED), label_file=str(data / LABELS), split_type="uniform")
    return {"sequences": len(train) + len(test), "anomalies": int(train.sum() + test.sum())}


def deep_loglizer(readers: Path, data: Path) -> Counts:
    read = load(readers / "deep-loglizer" / "data_preprocess", "preprocess_hdfs.py", "preprocess_hdfs")
    train, test = read(str(data / STRUCTURED), str(data / LABELS), test_ratio=0.2)
    sessions = (train | test).values()
    return {"sequences": len(sessions), "anomalies": sum(session["label"] for session in sessions)}


def log_ad_empirical(readers: Path, data: Path) -> Counts:
    read = load(readers / "LogADEmpirical", "logadempirical/dataset/data_process.py", "process_dataset")
    read(f"{data}/", "windows/", "synth.log", "hdfs", "session", 50, 1, 0.8)
    sessions = [
        row for name in ("train", "test") for row in pickle.loads(Path(f"windows/{name}.pkl").read_bytes())
    ]
    return {"sequences": len(sessions), "anomalies": sum(session["Label"] for session in sessions)}


def logdeep(readers: Path, _data: Path) -> Counts:
    read = load(readers / "logdeep", "logdeep/tools/predict.py", "generate")
    sizes = [read(f"hdfs_{name}")[1] for name in ("train", "test_normal", "test_abnormal")]
    return {"sequences": sum(sizes), "anomalies": sizes[2]}


def deeplog(_readers: Path, data: Path) -> Counts:
    from deeplog.preprocessor import Preprocessor

    reader = Preprocessor(length=10, timeout=float("inf"))
    return {"messages": sum(len(reader.text(path)[1]) for path in data.glob("hdfs_*"))}


def logparser(_readers: Path, data: Path) -> Counts:
    import pandas
    from logparser.Drain import LogParser
    from logparser.utils.evaluator import evaluate

    layout = r"<Date> <Time> (TRACE|DEBUG|INFO|WARN|ERROR|FATAL) <Component>: <Content>"
    LogParser(layout, indir=str(data), outdir="parsed", keep_para=False).parse("synth.log")
    evaluate(data / STRUCTURED, f"parsed/{STRUCTURED}")
    return {"messages": len(pandas.read_csv(f"parsed/{STRUCTURED}"))}


BY_BLOCK: list[Reader] = [loglizer, deep_loglizer, log_ad_empirical]
CASES: list[tuple[str, list[str], list[Reader]]] = [
    ("zookeeper", ["--tag"], BY_BLOCK),
    ("hdfs", ["--tag"], BY_BLOCK),
    ("hdfs", ["--tag", "--session", "block"], BY_BLOCK),
    ("zookeeper", [], [logdeep, deeplog]),
    ("zookeeper", ["--layout", "hadoop"], [logparser]),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--readers", type=Path, required=True)
    readers = parser.parse_args().readers.resolve()
    rows = []
    for project, options, functions in CASES:
        jar = fetch(f"artifacts/{project}")
        with tempfile.TemporaryDirectory() as folder:
            # Some of the readers have ../data/hdfs written into them.
            data, work = Path(folder, "data", "hdfs"), Path(folder, "work")
            work.mkdir()
            measure([LOGWRIGHT, "synth", jar, "--sequences", "5000", *options, "-o", data])
            written = json.loads((data / "manifest.json").read_text())["counts"]
            for function in functions:
                quiet = io.StringIO()
                with (
                    contextlib.chdir(work),
                    contextlib.redirect_stdout(quiet),
                    contextlib.redirect_stderr(quiet),
                ):
                    counts = function(readers, data)
                same = all(written[name] == count for name, count in counts.items())
                summary = ", ".join(
                    f"{count:,} of {written[name]:,} {name}" for name, count in counts.items()
                )
                rows.append(
                    [function.__name__, project, " ".join(options), summary, "ok" if same else "DIFFERS"]
                )
    print_table(["Reader", "Code", "Options", "Read", ""], rows)
    sys.exit(any(row[-1] != "ok" for row in rows))


if __name__ == "__main__":
    main()
