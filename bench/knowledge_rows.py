"""The benchmarks of one small match, where starting up and the shipped entries are most of the cost."""

import json
import re
import statistics
import string
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import generate
from measure import Command, Figure, Setup, remove, run

ROOT = Path(__file__).resolve().parents[1]
ROUNDS = 300
TIMES = 10
EXAMPLES = 40
# A pattern's syntax is matched first, so that only the words that it looks for are changed.
SYNTAX_OR_WORD = re.compile(r"\\k<\w+>|\\.|\(\?[<&]\w+|\(\?[a-z]+[:)]|\[(?:\\.|[^]])*\]|(?P<word>[A-Za-z]{3,})")


def median_costs(commands: list[Command], rounds: int) -> list[float]:
    """CPU seconds of each. The commands take turns, so that all meet the same load on the machine."""
    costs = [[run(command).cpu for command in commands] for _ in range(rounds)]
    return [statistics.median(times) for times in zip(*costs, strict=True)]


def respelled(text: str, letter: str) -> str:
    """Adds a letter to each word. Its end stays, by which the index files it, so the copies share its bucket."""
    return SYNTAX_OR_WORD.sub(lambda found: letter + found["word"] if found["word"] else found[0], text)


def variant(entry: dict[str, Any], letter: str) -> dict[str, Any]:
    """An entry of the same shape and kind, for other messages."""
    texts = ("literal", "subject", "pattern")
    matchers = [
        {key: respelled(value, letter) if key in texts else value for key, value in matcher.items()}
        for matcher in entry["match"]
    ]
    return {**entry, "id": f"{entry['id']}-{letter}", "match": matchers}


def build_with_more_entries(setup: Setup, entries: list[dict[str, Any]]) -> tuple[Path, Path]:
    """Two programs from one build: with the shipped entries, and with TIMES as many."""
    folder, build = (setup.data.resolve() / name for name in ("entries", "build-with-entries"))
    remove(folder)
    folder.mkdir()
    copies = [variant(entry, letter) for letter in string.ascii_lowercase[: TIMES - 1] for entry in entries]
    (folder / "all.json").write_text(json.dumps(entries + copies))
    programs = ("dejafail", "dejafail_bench_entries")
    configure: Command = ["cmake", "-S", ROOT, "-B", build, f"-DDEJAFAIL_BENCH_ENTRIES={folder}"]
    compile_both: Command = ["cmake", "--build", build, "--parallel", "2", "--target", *programs]
    for command in (configure, compile_both):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return build / programs[0], build / programs[1]


def small_report(setup: Setup) -> Path:
    writer = generate.Writer(seed=5)
    text = f"{writer.chatter(100)}{writer.failure(0)}\n"
    return setup.report or setup.kept("report.log", lambda path: path.write_text(text))


def start(setup: Setup) -> Iterator[Figure]:
    report = small_report(setup)
    commands: list[Command] = [[setup.exe, "match", report], ["grep", "-aEic", "error|fail", report]]
    ours, grep = median_costs(commands, setup.scaled(ROUNDS))
    measured = f"{ours * 1000:.2f} ms / {grep * 1000:.2f} ms; {report.stat().st_size / 1000:.0f} kB"
    yield Figure("one match / grep", measured, ours / grep, 4)


def entries(setup: Setup) -> Iterator[Figure]:
    shipped = [entry for file in sorted(ROOT.glob("data/known/*.json")) for entry in json.loads(file.read_text())]
    programs = build_with_more_entries(setup, shipped)
    known = []
    for entry in shipped[:: len(shipped) // EXAMPLES]:
        known.append(setup.data / "entries" / f"{entry['id']}.log")
        known[-1].write_text(entry["examples"][0])
    for name, logs in (("the report", [small_report(setup)]), (f"{len(known)} known failures", known)):
        rounds = max(1, setup.scaled(ROUNDS) * 2 // (len(logs) + 1))
        costs = [median_costs([[program, "match", log] for program in programs], rounds) for log in logs]
        few, many = (statistics.mean(times) for times in zip(*costs, strict=True))
        measured = f"{many * 1000:.2f} ms / {few * 1000:.2f} ms; {name}"
        yield Figure(f"match with {len(shipped) * TIMES:,} / {len(shipped)} entries", measured, many / few, 1.2)
