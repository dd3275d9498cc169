"""The benchmarks that need a database."""

import json
import random
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

import generate
import plain_fts
from measure import Cost, Figure, Setup, best, remove, run

# Words in a typical thread. The large databases hold shorter ones, to keep them to a few gigabytes.
LONG_THREAD = 450
SHORT_THREAD = 80
QUERIES = 40
EARLY_ROUNDS = 6


def generated_dump(setup: Setup, count: int, typical_words: int) -> Path:
    name = f"issues-{count}x{typical_words}.jsonl"
    return setup.kept(name, lambda path: generate.write_issues(path, 4, count, typical_words))


def write_reports(setup: Setup, issues: list[generate.Issue]) -> list[Path]:
    folder = setup.data / "queries"
    remove(folder)
    folder.mkdir()
    paths = [folder / f"{number}.md" for number in range(len(issues))]
    for path, issue in zip(paths, issues, strict=True):
        path.write_text(f"{issue['title']}\n\n{issue['body']}", errors="replace")
    return paths


def match_time(setup: Setup, db: Path, reports: list[Path]) -> float:
    return statistics.mean(best([setup.exe, "match", report, "--db", db, "--json"]).cpu for report in reports)


def tracker_dump(setup: Setup) -> Path:
    return setup.tracker or generated_dump(setup, setup.scaled(20_000), LONG_THREAD)


def tracker_queries(setup: Setup) -> list[Path]:
    if setup.queries:
        return write_reports(setup, [json.loads(line) for line in setup.queries.read_bytes().splitlines()])
    return write_reports(setup, list(generate.issues(5, QUERIES, LONG_THREAD)))


def tracker(setup: Setup) -> Iterator[Figure]:
    dump = tracker_dump(setup)
    threads = list(plain_fts.threads(dump))
    db, plain_db = setup.data / "tracker.db", setup.data / "tracker-plain.db"
    imports, inserts = [], []
    for _ in range(4):
        remove(db)
        remove(plain_db)
        imports.append(run([setup.exe, "import", dump, "--db", db]))
        inserts.append(plain_fts.insert(plain_db, threads))
    ours, plain = min(imports), min(inserts)
    measured = f"{ours.wall:.1f} s ({ours.cpu:.1f} s of CPU) / {plain:.1f} s; {len(threads):,} threads"
    yield Figure("import / plain insert", measured, ours.wall / plain, 2)
    size, dump_size = db.stat().st_size / 1e6, dump.stat().st_size / 1e6
    yield Figure("database / dump", f"{size:.0f} MB / {dump_size:.0f} MB", size / dump_size, 2)

    reports = tracker_queries(setup)
    matching = match_time(setup, db, reports)
    querying = statistics.mean(plain_fts.query(plain_db, report.read_text(), "OR") for report in reports)
    measured = f"{querying * 1000:.0f} ms / {matching * 1000:.0f} ms; {len(reports)} queries"
    yield Figure("plain OR query / match", measured, querying / matching, 10, at_least=True)
    remove(db)
    remove(plain_db)


def early(setup: Setup) -> Iterator[Figure]:
    """Compares an import with one by the same program without src/kb/import/derive_early.c."""
    without = setup.exe.with_name("dejafail_no_early_derive")
    if not without.exists():
        sys.exit(f"{without} does not exist: build the target {without.name}")
    dump, db = tracker_dump(setup), setup.data / "early.db"
    costs: dict[Path, list[Cost]] = {setup.exe: [], without: []}
    for round_number in range(EARLY_ROUNDS):
        for exe in sorted(costs, reverse=round_number % 2 == 1):
            remove(db)
            costs[exe].append(run([exe, "import", dump, "--db", db]))
    remove(db)
    slow, fast = min(costs[without]), min(costs[setup.exe])
    measured = f"{slow.wall:.1f} s ({slow.cpu:.1f} s of CPU) / {fast.wall:.1f} s ({fast.cpu:.1f} s of CPU)"
    yield Figure("import without / with early deriving", measured, slow.wall / fast.wall, 1.1, at_least=True)


def million(setup: Setup) -> Iterator[Figure]:
    few, many = setup.scaled(100_000), setup.scaled(1_000_000)
    dump = generated_dump(setup, many, SHORT_THREAD)
    db, small_db = setup.imported(dump), setup.imported(generated_dump(setup, few, SHORT_THREAD))
    fresh = list(generate.issues(6, QUERIES, SHORT_THREAD))
    reports = write_reports(setup, fresh)
    small, large = match_time(setup, small_db, reports), match_time(setup, db, reports)
    yield Figure(f"match at {many:,} / at {few:,}", f"{large * 1000:.0f} ms / {small * 1000:.0f} ms", large / small, 2)

    plain_db = setup.kept(f"{dump.stem}-plain.db", lambda path: plain_fts.insert(path, plain_fts.threads(dump)))
    chooser, ignored = random.Random(7), set(generate.COMMON_WORDS.split()[:15])  # nobody searches for "the"
    choices = [[word for word in issue["title"].split() if word not in ignored] or ["build"] for issue in fresh]
    searches = [" ".join(chooser.sample(words, min(len(words), chooser.randint(1, 3)))) for words in choices]
    start_up = best([setup.exe, "--version"], runs=20).cpu
    ours = statistics.mean(best([setup.exe, "search", "--db", db, "--json", text]).cpu for text in searches) - start_up
    plain = statistics.mean(min(plain_fts.query(plain_db, text, "AND") for _ in range(3)) for text in searches)
    yield Figure(
        f"search at {many:,} / plain query", f"{ours * 1000:.0f} ms / {plain * 1000:.0f} ms", ours / plain, 1.5
    )
