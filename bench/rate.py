"""Rates dejafail on your own labelled logs or duplicate issues. docs/accuracy.md describes the label files."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Object = dict[str, Any]


class Rater:
    """Runs the binary on a scratch database, and keeps the outcome of each question put to it."""

    def __init__(self, exe: str, db: Path) -> None:
        self.exe = exe
        self.db = db
        self.asked: dict[str, int] = defaultdict(int)
        self.misses: dict[str, list[str]] = defaultdict(list)

    def ask(self, *arguments: str | Path, text: str = "") -> Object:
        command = [self.exe, *map(str, arguments), "--json"]
        try:
            done = subprocess.run(
                command, input=text, capture_output=True, check=False, encoding="utf-8", errors="replace"
            )
        except OSError as error:
            sys.exit(f"cannot run {self.exe}: {error.strerror}; build it, or name it with --exe")
        if done.returncode not in (0, 1, 3):
            sys.exit(done.stderr.strip() or f"{self.exe} exited with {done.returncode}")
        sys.stderr.write(done.stderr)
        answer: Object = json.loads(done.stdout)
        return answer

    def matches(self, path: str | Path, text: str = "") -> list[Object]:
        if not self.db.exists():
            return []
        return list(self.ask("match", path, "--db", self.db, "--no-builtin", "--limit", "20", text=text)["matches"])

    def note(self, question: str, right: bool, detail: str) -> None:
        self.asked[question] += 1
        if not right:
            self.misses[question].append(detail)

    def report(self, with_misses: bool) -> None:
        if not self.asked:
            sys.exit("the labels hold nothing to rate")
        for question, count in self.asked.items():
            right = count - len(self.misses[question])
            print(f"{question}: {right} of {count} ({right / count:.0%})")
            for detail in self.misses[question] if with_misses else []:
                print(f"    {detail}")


def read_labels(path: Path, *required: str) -> Iterator[Object]:
    try:
        lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    except OSError as error:
        sys.exit(f"{path}: {error.strerror}")
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            label = json.loads(line)
        except ValueError:
            sys.exit(f"{path}:{number}: not JSON")
        for field in required:
            if not isinstance(label, dict) or not isinstance(label.get(field), str):
                sys.exit(f'{path}:{number}: the text "{field}" is missing')
        yield label


def rate_cause(rater: Rater, log: Path, wanted: str) -> None:
    texts = [" ".join(cause["text"].split()) for cause in rater.ask("explain", log)["causes"]]
    hits = [" ".join(wanted.split()) in text for text in texts]
    detail = f"{log}: got {json.dumps(texts[0][:160]) if texts else 'no cause'}"
    rater.note("The cause comes first", any(hits[:1]), detail)
    rater.note("The cause is in the first three", any(hits[:3]), detail)


def rate_logs(rater: Rater, labels: Path) -> None:
    """Replays the logs in order, as CI would have met them."""
    failure_of: dict[str, Any] = {}  # by report id
    for label in read_labels(labels, "log"):
        log = (labels.parent / label["log"]).resolve()
        if "cause" in label:
            rate_cause(rater, log, str(label["cause"]))
        if "failure" in label:
            called = [failure_of.get(match["id"]) for match in rater.matches(log) if match["relation"] == "same"]
            detail = f"{log}: called the same as {json.dumps(called[0]) if called else 'nothing'}"
            if label["failure"] in failure_of.values():
                rater.note("A repeat is recognised", called[:1] == [label["failure"]], detail)
            elif failure_of:
                rater.note("A new failure stays new", not called, detail)
            failure_of[rater.ask("import", log, "--db", rater.db).get("report", str(log))] = label["failure"]


def rate_duplicates(rater: Rater, dump: Path, labels: Path) -> None:
    duplicates = list(read_labels(labels, "title", "original"))
    rater.ask("import", dump, "--db", rater.db)
    for duplicate in duplicates:
        matches = rater.matches("-", f"{duplicate['title']}\n\n{duplicate.get('body') or ''}")
        refs = [match["ref"] for match in matches if match["ref"] != duplicate.get("ref")]
        detail = (
            f"{json.dumps(duplicate['title'])}: wanted {duplicate['original']}, got {refs[0] if refs else 'nothing'}"
        )
        rater.note("The original comes first", duplicate["original"] in refs[:1], detail)
        rater.note("The original is in the first five", duplicate["original"] in refs[:5], detail)


def main() -> None:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--exe", default="build/dejafail", help="the binary (default: %(default)s)")
    shared.add_argument("--misses", action="store_true", help="list each wrong answer")
    parser = argparse.ArgumentParser(description=__doc__)
    kinds = parser.add_subparsers(dest="kind", required=True)
    logs = kinds.add_parser("logs", parents=[shared], help="root causes, and repeats of a failure")
    logs.add_argument("labels", type=Path, help='JSON Lines of "log", with "cause", "failure" or both')
    duplicates = kinds.add_parser("duplicates", parents=[shared], help="the originals of duplicate issues")
    duplicates.add_argument("dump", type=Path, help="the tracker, in any format that import reads")
    duplicates.add_argument("labels", type=Path, help='JSON Lines of "title", "body" and "original"')
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        rater = Rater(options.exe, Path(scratch) / "kb.db")
        if options.kind == "logs":
            rate_logs(rater, options.labels)
        else:
            rate_duplicates(rater, options.dump, options.labels)
    rater.report(options.misses)


if __name__ == "__main__":
    main()
