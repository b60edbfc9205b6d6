"""Runs ZooKeeper, an HDFS cluster and a Kafka broker with clients, on loopback, with every level on.

Usage: real_runs.py [SYSTEM...]. Each run leaves build/runs/SYSTEM/system.log and its ground truth. Other
benchmarks call `run_system`, which reuses a run that is there; delete its folder to make it again.
"""

import ipaddress
import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from harness import LOGWRIGHT, ROOT, fetch, measure

DRIVERS = ROOT / "bench" / "systems"
TIME_LIMIT_SECONDS = 300


@dataclass(frozen=True)
class System:
    driver: str
    own_jars: tuple[str, ...]
    library_jars: tuple[str, ...] = ()
    web_apps: tuple[str, ...] = ()  # it does not start without these folders, which Maven does not ship


SYSTEMS = {
    "zookeeper": System("ZooKeeperRun", ("zookeeper-*.jar",)),
    "hdfs": System(
        "HdfsRun",
        ("hadoop-hdfs-*.jar", "hadoop-common-*.jar", "hadoop-auth-*.jar"),
        web_apps=("hdfs", "datanode", "static"),
    ),
    "kafka": System("KafkaRun", ("kafka*.jar",), ("scala-*.jar",)),
}


@dataclass(frozen=True)
class Record:
    log_line: int
    thread: int
    statement: str | None  # none if no statement is at any of its frames


@dataclass(frozen=True)
class Run:
    log: Path
    code: list[str | Path]  # the CODE and --lib arguments of the program that ran

    def statements(self) -> list[dict[str, str]]:
        output = measure([LOGWRIGHT, "statements", *self.code, "--format", "json"]).stdout
        return [json.loads(line) for line in output.splitlines()]

    def records(self) -> list[Record]:
        """Each record with the innermost statement on its stack."""
        at = {f"{each['class']}:{each['line']}": each["id"] for each in self.statements()}
        rows = (line.split("\t") for line in self.log.with_name("truth.tsv").read_text().splitlines())
        return [
            Record(int(row[0]), int(row[1]), next((at[frame] for frame in row[2:] if frame in at), None))
            for row in rows
        ]


def listening_addresses(pid: int) -> list[ipaddress.IPv4Address | ipaddress.IPv6Address]:
    """Of a process's TCP sockets, as Linux shows them."""
    try:
        sockets = {os.readlink(link) for link in Path(f"/proc/{pid}/fd").iterdir()}
        tables = [table.read_text() for table in Path(f"/proc/{pid}/net").glob("tcp*")]
    except OSError:  # a file was closed meanwhile
        return []
    addresses = []
    for row in (line.split() for table in tables for line in table.splitlines()[1:]):
        if row[3] == "0A" and f"socket:[{row[9]}]" in sockets:
            words = bytes.fromhex(row[1].split(":")[0])
            packed = b"".join(words[at : at + 4][::-1] for at in range(0, len(words), 4))
            addresses.append(ipaddress.ip_address(packed))
    return addresses


def run_on_loopback(command: list[str], output: Path) -> None:
    with output.open("w") as out, subprocess.Popen(command, stdout=out, stderr=out) as process:
        deadline = time.monotonic() + TIME_LIMIT_SECONDS
        while process.poll() is None:
            exposed = [address for address in listening_addresses(process.pid) if not address.is_loopback]
            if exposed or time.monotonic() > deadline:
                process.kill()
                sys.exit(f"{command[-2]} listens on {exposed[0]}" if exposed else f"{command[-2]} hangs")
            time.sleep(0.1)
    if process.returncode != 0:
        sys.exit(f"{command[-2]} failed; see {output}")


def run_system(name: str) -> Run:
    system = SYSTEMS[name]
    jars = fetch(f"systems/{name}")
    folder = ROOT / "build" / "runs" / name
    classes = folder / "classes"
    if not (folder / "finished").exists():
        shutil.rmtree(folder, ignore_errors=True)
        # One backend for all three, in place of the one that each would bring.
        own = (jar for jar in sorted(jars.glob("*.jar")) if "slf4j" not in jar.name)
        class_path = os.pathsep.join(
            map(str, [*sorted(fetch("systems/backend").glob("*.jar")), *own, classes])
        )
        for web_app in system.web_apps:
            (classes / "webapps" / web_app).mkdir(parents=True)
        sources = [DRIVERS / "Recorder.java", DRIVERS / f"{system.driver}.java"]
        measure(["javac", "-proc:none", "-nowarn", "-cp", class_path, "-d", classes, *sources])
        flags = ["-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.net.preferIPv4Stack=true"]
        run_on_loopback(
            ["java", *flags, "-cp", class_path, system.driver, str(folder)], folder / "output.txt"
        )
        for data in folder.glob("data*"):
            shutil.rmtree(data)
        (folder / "finished").touch()
    code: list[str | Path] = [jar for pattern in system.own_jars for jar in sorted(jars.glob(pattern))]
    for library in [classes, *(jar for pattern in system.library_jars for jar in sorted(jars.glob(pattern)))]:
        code += ["--lib", library]
    return Run(folder / "system.log", code)


if __name__ == "__main__":
    for system_name in sys.argv[1:] or SYSTEMS:
        print(run_system(system_name).log)
