"""The sources of the manifest's projects that the model was not trained on, and suggestions for them."""

import json
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from harness import LOGWRIGHT, fetch, measure


def unpack(split: str, folder: Path, names: Sequence[str] = ()) -> list[Path]:
    """Writes each project of `test` or `tune`, or those named, into a folder of its own."""
    projects = [jars for jars in sorted(fetch(split).iterdir()) if not names or jars.name in names]
    for jars in projects:
        for jar in jars.glob("*-sources.jar"):
            with zipfile.ZipFile(jar) as archive:
                sources = [name for name in archive.namelist() if name.endswith(".java")]
                archive.extractall(folder / jars.name, [name for name in sources if "META-INF" not in name])
    return [folder / jars.name for jars in projects]


def suggest(project: Path, *options: str) -> list[dict[str, Any]]:
    output = measure([LOGWRIGHT, "suggest", project, "--format", "json", *options]).stdout
    return [json.loads(line) for line in output.splitlines()]
