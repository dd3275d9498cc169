"""The inputs of the golden file, as records of the export format, which an import stores without rewriting them."""

import json
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LINK_ERROR = "The build stops:\n\n```\nmain.c:(.text+0x1c): undefined reference to `gauge_open'\n```\n"
PROPOSAL = "Add `-lgauge` to LDLIBS."
ROLES = {"lead": "maintainer", "helper": "contributor", "stale[bot]": "bot"}


def log(text):
    return {"format": "log", "body": text}


def thread(title="", body=LINK_ERROR, comments=(), **fields):
    """A comment is [author, text] or [author, text, thumbs up]. The thread's own author is "reporter"."""
    written = [
        {"author": author, "body": text, "created": f"2025-03-02T10:{minute:02}:00Z", "thumbs_up": sum(thumbs)}
        | ({"role": ROLES[author]} if author in ROLES else {})
        for minute, (author, text, *thumbs) in enumerate(comments)
    ]
    return {"format": "issue", "title": title, "body": body, "author": "reporter", "comments": written, **fields}


def phrase_threads(text):
    """A phrase may matter in a report, in a proposal, or in the reply to one."""
    replied = [["lead", PROPOSAL], ["reporter", text]]
    return [thread(body=text), thread(comments=[["helper", text]]), thread(comments=replied)]


def text_of(example):
    if isinstance(example, dict):
        return "\n".join(map(text_of, example.values()))
    return "\n".join(map(text_of, example)) if isinstance(example, list) else str(example)


def examples_in(item, name):
    """Yields the name and texts of every object in a data file that has examples."""
    if isinstance(item, dict):
        name = item.get("id", name)
        if "examples" in item:
            yield name, [text_of(example) for example in [*item["examples"], *item.get("near_misses", [])]]
        else:
            for key, child in item.items():
                yield from examples_in(child, f"{name}.{key}")
    elif isinstance(item, list):
        for number, child in enumerate(item):
            yield from examples_in(child, f"{name}.{number}")


def example_cases():
    """Maps each rule, known failure and list of phrases to the reports that are made of its examples."""
    cases = {}
    for folder in ("rules", "known", "diagnose", "text", "fixes"):
        for path in sorted((ROOT / "data" / folder).glob("*.json")):
            for name, texts in examples_in(json.loads(path.read_bytes()), path.stem):
                reports = cases.setdefault(f"{folder}/{name}", [])
                for text in texts:
                    reports += [] if folder == "fixes" else [log(text + "\n")]
                    reports += [] if folder in ("rules", "known") else phrase_threads(text)
    return {name: reports for name, reports in cases.items() if reports}


def whole_cases():
    """Maps each log and thread of the fixtures to its one report."""
    logs = ROOT / "tests/fixtures/logs"
    threads = json.loads((ROOT / "tests/fixtures/golden/threads.json").read_bytes())
    return {f"threads/{name}": [thread(**fields)] for name, fields in threads.items()} | {
        f"logs/{path.relative_to(logs).as_posix()}": [log(path.read_bytes().decode(errors="replace"))]
        for path in sorted(logs.rglob("*.log"))
    }
