"""Removes the logs of a tenth of the logging methods, and counts the suggestions that land where one was.

Statements and blocks are found with tree-sitter's own Java grammar, and not by the product's code.
"""

import argparse
import random
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import tree_sitter_java
from harness import print_table
from java_projects import suggest, unpack
from tree_sitter import Language, Node, Parser

PARSER = Parser(Language(tree_sitter_java.language()))
LOGGER = rb"[\w.]*(?i:log|logger)(\(\))?\s*\.\s*"
LOG_CALL = re.compile(
    LOGGER + rb"(trace|debug|info|warn|warning|error|fatal|severe|fine\w*|log|at[A-Z]\w+)\s*\("
)
GUARD = re.compile(rb"\(\s*" + LOGGER + rb"is\w+\([\w.]*\)\s*\)$")
BLOCKS = {"block", "constructor_body", "switch_block_statement_group"}
CURVE = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)

Block = tuple[Path, int]  # by its first byte


@dataclass(frozen=True)
class Landing:
    confidence: float
    is_hit: bool
    is_emptied: bool


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.named_children:
        yield from walk(child)


def code_in(block: Node) -> list[Node]:
    return [child for child in block.named_children if not child.is_extra and child.type != "switch_label"]


def is_log(node: Node) -> bool:
    """A logging statement, or a guard that holds nothing else."""
    if node.type == "expression_statement":
        return bool(LOG_CALL.match(node.text or b""))
    if node.type != "if_statement" or len(code_in(node)) != 2:
        return False
    condition, body = code_in(node)
    return bool(GUARD.match(condition.text or b"")) and all(
        map(is_log, code_in(body) if body.type == "block" else [body])
    )


def logs_in(node: Node) -> list[Node]:
    """Those that stand in a block. Taking out the body of a branch without braces would break the code."""
    found = []
    for child in node.named_children:
        found += ([child] if node.type in BLOCKS else []) if is_log(child) else logs_in(child)
    return found


def methods_in(node: Node) -> Iterator[Node]:
    for child in node.named_children:
        if child.type in ("method_declaration", "constructor_declaration"):
            yield child
        else:
            yield from methods_in(child)


def remove_logs(project: Path, seed: int) -> dict[Block, bool]:
    """Returns the blocks that lost a statement, and whether each is now empty. Offsets stay as they were."""
    methods = [
        (path, logs)
        for path in sorted(project.rglob("*.java"))
        if re.search(LOG_CALL, text := path.read_bytes())
        for method in methods_in(PARSER.parse(text).root_node)
        if (logs := logs_in(method))
    ]
    blocks: dict[Block, bool] = {}
    for path, logs in random.Random(seed).sample(methods, round(len(methods) / 10)):
        blanked = bytearray(path.read_bytes())
        for log in logs:
            assert log.parent is not None
            blanked[log.start_byte : log.end_byte] = b" " * (log.end_byte - log.start_byte)
            blocks[path, log.parent.start_byte] = all(map(is_log, code_in(log.parent)))
        path.write_bytes(blanked)
    return blocks


def block_at(path: Path, offset: int) -> Block:
    """The innermost block that is open just after the token that ends at a byte."""
    around = [
        node.start_byte
        for node in walk(PARSER.parse(path.read_bytes()).root_node)
        if node.type in BLOCKS and node.start_byte < offset < node.end_byte + node.type.startswith("switch")
    ]
    return path, max(around, default=0)


def share(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}%" if whole else "-"


def row(name: object, landings: list[Landing], blocks: int) -> list[object]:
    hits = sum(landing.is_hit for landing in landings)
    emptied = sum(landing.is_emptied for landing in landings)
    return [
        name,
        len(landings),
        share(hits, len(landings)),
        share(hits, blocks),
        share(hits - emptied, len(landings) - emptied),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["test", "tune"], default="test")
    parser.add_argument("--rounds", type=int, default=1, help="draws of the tenth, whose counts are pooled")
    parser.add_argument("--curve", action="store_true", help="try other values of --min-confidence")
    parser.add_argument("--model", help="weights to use in place of the shipped ones")
    arguments = parser.parse_args()
    options = ["--min-confidence", str(CURVE[0])] if arguments.curve else []
    options += ["--model", arguments.model] if arguments.model else []

    landings: list[Landing] = []
    lost = 0
    for seed in range(arguments.rounds):
        with tempfile.TemporaryDirectory() as folder:
            for project in unpack(arguments.split, Path(folder)):
                blocks = remove_logs(project, seed)
                lost += len(blocks)
                for one in suggest(project, *options):
                    block = block_at(Path(one["path"]), one["offset"])
                    landings.append(Landing(one["confidence"], block in blocks, blocks.get(block, False)))
    print(f"{lost} blocks lost a statement.\n")
    rows = [row(least, [one for one in landings if one.confidence >= least], lost) for least in CURVE]
    print_table(
        [
            "Least confidence",
            "Suggestions",
            "In a block that had a log",
            "Recall",
            "In such a block, emptied ones aside",
        ],
        rows if arguments.curve else [row("default", landings, lost)],
    )


if __name__ == "__main__":
    main()
