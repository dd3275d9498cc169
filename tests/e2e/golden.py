"""Records everything that is derived from golden_inputs.py, with the stamp that it was derived under.

A database is only reindexed when the stamp changes, so one stamp must always derive the same from the same report.
`./dev golden` runs this file.
"""

import hashlib
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from golden_inputs import ROOT, example_cases, thread, whole_cases

GOLDEN = ROOT / "tests/fixtures/golden/derived.txt"
HEADER = """\
# What is derived from our own inputs. `./dev golden` writes this file; after a merge conflict, run it again.
# A case is NAME @HASH-OF-ITS-INPUT: OUTPUT. The output starts with a hash of all of it, and shows the main parts.
"""
SOURCE_QUERIES = [
    "SELECT id, type, project, title, author, state, resolution, labels FROM reports",
    "SELECT * FROM bodies",
    "SELECT * FROM comments ORDER BY report, position",
    "SELECT id, name, c.title, c.author FROM changes c JOIN reports USING (project, key) ORDER BY id, name",
]
DERIVED_QUERIES = {
    "cause": "SELECT report, tool, kind, subject, printf('%016x %016x', fingerprint, detail), part, line, in_thread, "
    "text FROM causes JOIN memberships USING (report, position) ORDER BY report, position",
    "fix": "SELECT s.report, part, s.cause, s.standing, printf('%.3f', score), s.author, s.url, s.text "
    "FROM shown_fixes s JOIN fixes ON id = fix ORDER BY s.report, fix",
    "link": "SELECT report, project, key, duplicate FROM issue_links ORDER BY 1, 2, 3",
    "versions": "SELECT report, versions FROM environments",
    "words": "SELECT doc, col, group_concat(term, ' ') FROM (SELECT * FROM temp.words ORDER BY doc, col, offset) "
    "GROUP BY doc, col",
}
STANDINGS = ["confirmed", "reported", "suggested", "failed"]


class Case(NamedTuple):
    input_hash: str
    output: str


class Recording(NamedTuple):
    stamp: str
    cases: dict


def short_hash(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:8]


def clipped(text, length):
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return line if len(line) <= length else f"{line[:length]}..."


def describe(label, row):
    """A row for people to read. The case's hash covers what this leaves out."""
    if label == "cause":
        tool, kind, subject, hashes, part, line, _, _ = row
        return f"cause {tool or '-'} {kind} [{clipped(subject, 50)}] {hashes} at {part or 'body'}:{line}"
    if label == "fix":
        part, cause, standing, score, _, _, text = row
        return f"fix {STANDINGS[standing]} {score} in {part or 'body'} for cause {cause}: {clipped(text, 90)}"
    return " ".join([label, *map(str, row)])


def full_output(rows):
    shown = [describe(label, row) for label, row in rows if label != "words" or row[0] == "title"]
    return "\n  ".join([short_hash(rows), *shown])


def brief_output(rows):
    causes = [f"{row[1]} [{clipped(row[2], 30)}]" for label, row in rows if label == "cause"]
    return f"{short_hash(rows)} {causes[0] if causes else 'no cause'}"


def import_reports(exe, db_path, reports):
    common = {"dejafail": 1, "type": "report", "project": "acme/rig"}
    # No key is a number, so that "Duplicate of #12" never happens to name its own thread.
    lines = [json.dumps(common | {"id": f"R{i}", "key": f"k{i}"} | report) for i, report in enumerate(reports, 1)]
    command = [exe, "import", "-", "--db", db_path]
    subprocess.run(command, input="\n".join(lines).encode(), env={}, stdout=subprocess.DEVNULL, check=True)
    return closing(sqlite3.connect(db_path))


def rows_by_report(db, queries):
    rows = defaultdict(list)
    for label, query in queries:
        for report, *row in db.execute(query):
            rows[report].append((label, row))
    return rows


def derive(exe, folder):
    """Imports all inputs. A case's input is hashed as it was stored, since that is all that a reindex reads."""
    whole = whole_cases()
    inputs = whole | example_cases()
    with import_reports(exe, folder / "all.db", [report for reports in inputs.values() for report in reports]) as db:
        db.execute("CREATE VIRTUAL TABLE temp.words USING fts5vocab (main, report_words, instance)")
        source, derived = rows_by_report(db, enumerate(SOURCE_QUERIES)), rows_by_report(db, DERIVED_QUERIES.items())
        (stamp,) = db.execute("SELECT value FROM settings WHERE name = 'stamp'").fetchone()
    cases, first = {}, 1
    for name, reports in inputs.items():
        ids = range(first, first + len(reports))
        rows = [row for report in ids for row in derived[report]]
        output = full_output(rows) if name in whole else brief_output(rows)
        cases[name] = Case(short_hash([source[report] for report in ids]), output)
        first += len(reports)
    # Words are counted across reports, so this takes a database of its own.
    with import_reports(exe, folder / "one.db", [thread()]) as db:
        counts = db.execute("SELECT * FROM word_counts ORDER BY key").fetchall()
        cases["word-counts"] = Case(short_hash(thread()), short_hash(counts))
    return Recording(stamp.partition("+")[0], cases)


def to_text(recording):
    version = json.loads((ROOT / "data/derivation.json").read_bytes())["version"]
    cases = "".join(f"{name} @{case.input_hash}: {case.output}\n" for name, case in recording.cases.items())
    return f"{HEADER}version {version}, stamp {recording.stamp}\n\n{cases}"


def from_text(text):
    stamp = re.search(r"^version \d+, stamp (\w+)$", text, re.MULTILINE)
    cases = re.findall(r"^(\S.*?) @(\w{8}): (.*(?:\n  .*)*)", text, re.MULTILINE)
    return Recording(stamp[1] if stamp else "", {name: Case(*rest) for name, *rest in cases})


def comparable(recorded, current):
    """The names of the cases with the same input in both. So adding or editing an example breaks nothing."""
    same_input = {(name, case.input_hash) for name, case in recorded.cases.items()}
    return [name for name, case in current.cases.items() if (name, case.input_hash) in same_input]


def unstamped_change(recorded, current):
    """What to tell the developer if the output changed and the stamp did not; else ""."""
    changed = [name for name in comparable(recorded, current) if recorded.cases[name] != current.cases[name]]
    if recorded.stamp != current.stamp or not changed:
        return ""
    shown = [f"{name}\nwas: {recorded.cases[name].output}\nnow: {current.cases[name].output}\n" for name in changed[:5]]
    return "\n".join(shown) + (
        f"\nThe output of {len(changed)} cases changed, but the stamp did not, so no database would be reindexed.\n"
        "If the change is intended, raise the version in data/derivation.json, and run `./dev golden`."
    )


def record(current, path):
    refusal = unstamped_change(from_text(path.read_text("utf-8")), current)
    if refusal:
        sys.exit(refusal)
    path.write_bytes(to_text(current).encode())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(derive(sys.argv[1], Path(scratch)), GOLDEN)
    print(f"Recorded {GOLDEN.relative_to(ROOT)}. Its diff shows what your change did; commit it with the change.")
