"""Unpacks the manifest's corpus into build/corpus/sources/SPLIT/PROJECT/.

A `sources` jar is unpacked. Of a plain jar, which the manifest names for training alone and only where
no sources can be had, the classes that log are decompiled with Vineflower, unless another project has
them already. A project whose rows of the manifest have not changed is left as it is.
"""

import re
import shutil
import subprocess
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAVEN = ROOT / "build" / "maven"
SOURCES = ROOT / "build" / "corpus" / "sources"
SPLITS = ("train", "tune", "test")

# Constant-pool entries: the name of a logger type, and the name of a level method.
LOGGER_TYPE = re.compile(rb"/\w*(Logger|Log|LogAccessor);")
LEVEL_METHOD = re.compile(
    rb"\x01\x00(\x04(info|warn|fine)|\x05(trace|debug|error)|\x06(severe|tracef)|\x07warning)"
)
CLASSES_PER_JVM = 4000
STAMP = ".rows"


def unpack(jar: Path, folder: Path) -> None:
    with zipfile.ZipFile(jar) as archive:
        names = [name for name in archive.namelist() if name.endswith(".java") and "META-INF" not in name]
        archive.extractall(folder, names)


def logging_classes(jar: Path) -> dict[str, dict[str, bytes]]:
    """The class files of each top-level class that logs, or whose inner classes do."""
    families: dict[str, dict[str, bytes]] = defaultdict(dict)
    with zipfile.ZipFile(jar) as archive:
        for name in archive.namelist():
            if name.endswith(".class") and not re.search("META-INF|shaded?/|repackaged/", name):
                families[name.removesuffix(".class").split("$")[0]][name] = archive.read(name)
    return {
        outer: files
        for outer, files in families.items()
        if any(LOGGER_TYPE.search(data) and LEVEL_METHOD.search(data) for data in files.values())
    }


def decompile(classes: dict[str, bytes], folders: dict[str, Path]) -> None:
    """Writes the source of each top-level class below its folder."""
    with tempfile.TemporaryDirectory() as scratch:
        jar, out = Path(scratch, "classes.jar"), Path(scratch, "out")
        with zipfile.ZipFile(jar, "w") as archive:
            for name, data in classes.items():
                archive.writestr(name, data)
        vineflower = next((MAVEN / "tool" / "vineflower").glob("*.jar"))
        options = ["--silent", "--folder", "--kt-enable=0", "--decompiler-comments=0", "--thread-count=2"]
        java = ["java", "-Xmx4g", "-XX:+UseParallelGC", "-jar", str(vineflower)]
        subprocess.run([*java, *options, str(jar), str(out)], check=True, stdout=subprocess.DEVNULL)
        for outer, folder in folders.items():
            if (source := out / f"{outer}.java").exists():
                target = folder / f"{outer}.java"
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(source, target)


def stale_projects() -> dict[Path, Path]:
    """Maps the folder of each project to unpack to that of its jars, and deletes what is outdated."""
    rows = [line.split("\t") for line in (ROOT / "maven" / "manifest.tsv").read_text().splitlines()]
    projects = {SOURCES / row[0] / row[1]: MAVEN / row[0] / row[1] for row in rows if row[0] in SPLITS}
    for folder in SOURCES.glob("*/*"):
        stamp = folder / STAMP
        if (
            folder in projects
            and stamp.exists()
            and stamp.read_text() == (projects[folder] / STAMP).read_text()
        ):
            del projects[folder]
        else:
            shutil.rmtree(folder)
    return projects


def main() -> None:
    subprocess.run([ROOT / "scripts" / "fetch", *SPLITS, "tool/vineflower"], check=True)
    projects = stale_projects()
    jars = {jar: folder for folder, downloads in projects.items() for jar in downloads.glob("*.jar")}
    for jar in [jar for jar in jars if jar.name.endswith("-sources.jar")]:
        unpack(jar, jars.pop(jar))
    known = {
        "/".join(path.relative_to(SOURCES).with_suffix("").parts[2:]) for path in SOURCES.rglob("*.java")
    }

    classes: dict[str, bytes] = {}
    folders: dict[str, Path] = {}
    for number, (jar, folder) in enumerate(sorted(jars.items()), 1):
        for outer, files in logging_classes(jar).items():
            if outer not in known:
                known.add(outer)
                classes |= files
                folders[outer] = folder
        if len(classes) >= CLASSES_PER_JVM or (classes and number == len(jars)):
            print(f"decompiling {len(folders)} classes ({number} of {len(jars)} jars)", flush=True)
            decompile(classes, folders)
            classes, folders = {}, {}
    for folder, downloads in projects.items():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(downloads / STAMP, folder)


if __name__ == "__main__":
    main()
