"""Checks restored templates, levels and loggers against what ZooKeeper, HDFS and Kafka really logged."""

import re
from collections import Counter
from typing import Any

from harness import print_table
from real_runs import SYSTEMS, Run, run_system

HEADER = re.compile(r"\S+ \S+ \[.*?\] (TRACE|DEBUG|INFO|WARN|ERROR|FATAL) (\S+): ")


def fits(message: dict[str, Any], text: str) -> bool:
    """`text` is a whole record, so a stack trace follows the message if it has a throwable."""
    parts = message["template"].split("<*>")
    ending = r"\n[\w.$]+(Exception|Error|Throwable)\b.*" if message["throwable"] else ""
    return re.fullmatch(".*?".join(map(re.escape, parts)) + ending + r"\n", text, re.DOTALL) is not None


def check(run: Run) -> tuple[Counter[str], list[str]]:
    """Counts the statements that ran, and those of them that are wrong about any of their records."""
    statements: dict[str, Any] = {statement["id"]: statement for statement in run.statements()}
    lines = run.log.read_bytes().decode(errors="replace").split("\n")[:-1]
    records = run.records()
    ends = [record.log_line for record in records[1:]] + [len(lines) + 1]
    ran: set[str] = set()
    wrong: dict[tuple[str, str], str] = {}
    for record, end in zip(records, ends, strict=True):
        whole = "".join(f"{line}\n" for line in lines[record.log_line - 1 : end - 1])
        header = HEADER.match(whole)
        if record.statement is None or header is None:
            continue
        statement = statements[record.statement]
        ran.add(record.statement)
        messages = [statement, *statement["alternatives"]]
        faults = {
            "template": not any(fits(message, whole[header.end() :]) for message in messages),
            "level": all(message["level"] not in (None, header[1]) for message in messages),
            "logger": statement["logger_known"] and statement["logger"] != header[2],
        }
        for fault in filter(faults.get, faults):
            wrong[record.statement, fault] = (
                f"{statement['file']}:{statement['line']} {fault}: {whole[:300]!r}"
            )
    return Counter(ran=len(ran)) + Counter(fault for _, fault in wrong), list(wrong.values())


def main() -> None:
    results = {name: check(run_system(name)) for name in SYSTEMS}
    print_table(
        ["System", "Statements that ran", "Wrong template", "Wrong level", "Wrong logger"],
        [
            [name, *(tally[key] for key in ("ran", "template", "level", "logger"))]
            for name, (tally, _) in results.items()
        ],
    )
    for _, examples in results.values():
        for example in examples:
            print(example)


if __name__ == "__main__":
    main()
