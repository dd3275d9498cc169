"""Times commands, and keeps generated data between runs."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Cost(NamedTuple):
    wall: float
    cpu: float
    output: bytes


class Figure(NamedTuple):
    work: str
    measured: str
    value: float
    limit: float
    unit: str = "x"
    at_least: bool = False


def run(command: Command, feed: Iterable[bytes] = ()) -> Cost:
    """Runs a command in the C locale, where grep is fastest. Exit status 1 only means that nothing was found."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        environment = {**os.environ, "LC_ALL": "C"}
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=errors, env=environment)
        assert process.stdin
        with suppress(BrokenPipeError), process.stdin as pipe:
            pipe.writelines(feed)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            errors.seek(0)
            shown = " ".join(map(str, command[:6]))
            sys.exit(f"`{shown}` exited with {process.returncode}: {errors.read().decode(errors='replace')}")
        output.seek(0)
        return Cost(wall, usage.ru_utime + usage.ru_stime, output.read())


def best(command: Command, runs: int = 3) -> Cost:
    """The least of several runs, since other work on the machine only ever adds time."""
    costs = [run(command) for _ in range(runs)]
    return Cost(min(cost.wall for cost in costs), min(cost.cpu for cost in costs), costs[0].output)


def run_with_peak(command: Command, feed: Iterable[bytes] = ()) -> tuple[Cost, float]:
    """Also gives the peak memory in MB, from GNU time: a direct child would be charged with Python's own."""
    with tempfile.NamedTemporaryFile("r") as report:
        cost = run(["time", "--quiet", "--format=%M", "--output", report.name, *command], feed)
        return cost, int(report.read()) * 1024 / 1e6


def remove(path: Path) -> None:
    """Removes a folder, or a database with the files that SQLite and dejafail keep beside it."""
    if path.is_dir():
        shutil.rmtree(path)
    for file in [path, *path.parent.glob(f"{path.name}[-.]*")]:
        file.unlink(missing_ok=True)


@dataclass
class Setup:
    exe: Path
    data: Path
    scale: float
    logs: Path | None
    report: Path | None
    tracker: Path | None
    queries: Path | None

    def scaled(self, size: int) -> int:
        return max(1, round(size * self.scale))

    def kept(self, name: str, make: Callable[[Path], object]) -> Path:
        """The file or folder of this name, made unless an earlier run finished making it."""
        path = self.data / name
        if not path.exists():
            print(f"Making {path}", file=sys.stderr)
            partial = self.data / f"partial-{name}"
            remove(partial)
            make(partial)
            partial.rename(path)
            remove(partial)
        return path

    def imported(self, dump: Path) -> Path:
        """A kept database of the dump. One that another build made is replaced."""
        version = json.loads(run([self.exe, "--version", "--json"]).output)
        name = f"{dump.stem}-by-{version['schema']}-{version['rules']}.db"
        for other in self.data.glob(f"{dump.stem}-by-*.db"):
            if other.name != name:
                remove(other)
        return self.kept(name, lambda db: run([self.exe, "import", dump, "--db", db]))
