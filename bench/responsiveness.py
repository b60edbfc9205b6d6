"""Times the language server in a file of 3,000 lines, and the scan of a project of 500,000."""

import json
import random
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from harness import LOGWRIGHT, measure, print_table
from java_projects import unpack

LARGE_FILE = "jraft/com/alipay/sofa/jraft/core/NodeImpl.java"
REQUESTS = 200


class Editor:
    def __init__(self, path: Path) -> None:
        self.server = subprocess.Popen([LOGWRIGHT, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.document = {"uri": path.as_uri(), "version": 0}
        self.request("initialize", capabilities={})
        self.send("textDocument/didOpen", {"textDocument": {**self.document, "text": path.read_text()}})
        self.receive("method")

    def send(self, method: str, params: object, **more: int) -> None:
        assert self.server.stdin is not None
        content = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(content), content))
        self.server.stdin.flush()

    def receive(self, key: str) -> Any:
        assert self.server.stdout is not None
        while True:
            length = int(self.server.stdout.readline().split(b":")[1])
            if key in (message := json.loads(self.server.stdout.read(length + 2))):
                return message

    def request(self, method: str, **params: object) -> Any:
        self.send(method, params, id=1)
        return self.receive("id")["result"]

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.server.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def edit_and_ask(self, text: str, method: str, **params: object) -> tuple[Any, float, float]:
        """Returns the result, and the wall and CPU time from sending the text to getting it."""
        start, cpu_start = time.perf_counter(), self.cpu_seconds()
        self.send(
            "textDocument/didChange", {"textDocument": self.document, "contentChanges": [{"text": text}]}
        )
        result = self.request(method, textDocument=self.document, **params)
        return result, time.perf_counter() - start, self.cpu_seconds() - cpu_start


def summary(name: str, times: list[tuple[float, float]]) -> list[object]:
    columns = [sorted(column) for column in zip(*times, strict=True)]
    return [
        name,
        len(times),
        *(f"{1000 * column[int(at * len(times))]:.0f} ms" for column in columns for at in (0.5, 0.95)),
    ]


def time_editor(path: Path) -> None:
    """Only requests that are answered with statements count, since the others take no time."""
    lines = path.read_text().split("\n")
    editor = Editor(path)
    actions: list[tuple[float, float]] = []
    completions: list[tuple[float, float]] = []
    for line in random.Random(0).sample(range(len(lines)), REQUESTS):
        start = {"line": line, "character": 0}
        where = {"range": {"start": start, "end": start}, "context": {"diagnostics": []}}
        result, wall, cpu = editor.edit_and_ask("\n".join(lines), "textDocument/codeAction", **where)
        actions += [(wall, cpu)] if result else []
        typed = "\n".join([*lines[:line], "LOG.", *lines[line:]])
        result, wall, cpu = editor.edit_and_ask(
            typed, "textDocument/completion", position={"line": line, "character": 4}
        )
        completions += [(wall, cpu)] if result["items"] else []
    editor.server.communicate()
    print(f"{path.name}, {len(lines):,} lines\n")
    header = ["Request", "Answered", "Median", "95th percentile", "CPU, median", "CPU, 95th percentile"]
    print_table(header, [summary("Code action", actions), summary("Completion", completions)])


def time_scan(folder: Path) -> None:
    files = list(folder.rglob("*.java"))
    lines = sum(path.read_bytes().count(b"\n") for path in files)
    run = measure([LOGWRIGHT, "suggest", folder])
    figures = [f"{run.seconds:.1f} s", f"{run.cpu_seconds:.1f} s", f"{run.peak_megabytes:.0f} MB"]
    print_table(
        ["Files", "Lines", "Time", "CPU time", "Memory"], [[f"{len(files):,}", f"{lines:,}", *figures]]
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        unpack("test", folder)
        time_editor(folder / LARGE_FILE)
        unpack("tune", folder)
        time_scan(folder)


if __name__ == "__main__":
    main()
