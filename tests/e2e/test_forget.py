"""forget erases what it is told to, and --before removes history but no knowledge that is in use."""

import sqlite3
import threading
from contextlib import closing

import pytest
from samples import (
    fenced,
    fixes,
    ids,
    is_sound,
    issue,
    match,
    missing_header,
    same,
    shown_fixes,
    solved_issue,
    store,
    store_log,
    stored_bytes,
    two_failures,
)

GIZMO = solved_issue(1, "gizmo.h", "libgizmo-dev")
OLD, RECENT, CUT = ("--when", "2020-01-01"), ("--when", "2026-01-02"), ("--before", "2026-01-01")


@pytest.mark.parametrize("what", [("R2",), ("--project", "acme/secret"), ("--before", "2025-01-01")])
def test_forgotten_text_is_gone_from_the_file(dejafail, what):
    def thread(word, updated):
        one = solved_issue(2, f"{word}.h", f"lib{word}-dev", created_at="2020-01-01T00:00:00Z", updated_at=updated)
        return {**one, "html_url": "https://github.com/acme/secret/issues/2", "title": f"The {word} project"}

    store(dejafail, GIZMO, thread("zanzibar", "2020-02-01T00:00:00Z"))
    store(dejafail, thread("xylophone", "2020-03-01T00:00:00Z"))
    assert ids(dejafail.json("forget", *what, "--dry-run")["reports"]) == ["R2"]
    dejafail.run("search", "xylophone")
    with closing(sqlite3.connect(dejafail.db)) as idle:  # keeps the log file from being removed on closing
        idle.execute("SELECT count(*) FROM reports").fetchall()
        assert dejafail.json("forget", *what) == {"forgotten": 1}
        stored = b"".join(path.read_bytes() for path in dejafail.db.parent.iterdir())
    assert b"anzibar" not in stored
    assert b"ylophone" not in stored
    assert "libgizmo-dev" in fixes(match(dejafail, missing_header("gizmo.h")))[0]
    assert is_sound(dejafail)
    assert store(dejafail, issue(3, "Later"))["report"] == "R3"


def test_forget_keeps_later_occurrences_and_a_persons_fix(dejafail):
    store_log(dejafail, missing_header("gizmo.h", "old.c"), "--when", "2020-01-01")
    for day in ("2020-01-02", "2026-01-02"):
        store_log(dejafail, missing_header("gizmo.h"), "--when", day, "--url", f"https://ci.example/{day}")
    dejafail.run("fix", "add", "F1", "Install it.")
    assert dejafail.json("forget", "--before", "2025-01-01") == {"forgotten": 1}
    failure = dejafail.json("show", "F1")
    assert (failure["count"], failure["reports"][0]["ref"]) == (1, "https://ci.example/2026-01-02")
    assert [(fix["id"], fix["report"]) for fix in failure["fixes"]] == [("X1", "R2")]
    assert is_sound(dejafail)


def test_known_patterns_are_never_too_old(dejafail):
    dejafail.run("known", "add", "--literal", "mirror is stale", "Resync it.")
    result = dejafail.json("forget", "--before", "2099-01-01")
    assert (result["forgotten"], ids(result["kept"])) == (0, ["R1"])
    assert fixes(match(dejafail, "error: mirror is stale\n")) == ["Resync it."]


def test_a_fix_stays_with_its_own_cause(dejafail):
    log = dejafail.write("old.log", missing_header("gizmo.h"))
    dejafail.run("import", log, *OLD)
    dejafail.run("fix", "add", log, "Install gizmo.")
    store_log(dejafail, two_failures("widget.h", "gizmo.h"), *RECENT)
    assert dejafail.json("forget", *CUT) == {"forgotten": 1}
    dejafail.run("reindex")
    assert (shown_fixes(dejafail, "F1"), shown_fixes(dejafail, "F2")) == (["Install gizmo."], [])
    assert dejafail.json("search", "install gizmo", "--no-builtin")["results"][0]["id"] == "R2"


def test_a_failure_with_a_persons_fix_keeps_its_newest_report(dejafail):
    for day in ("2020-01-01", "2020-01-05"):
        store_log(dejafail, missing_header("gizmo.h", "newer.c"), "--when", day)
    store_log(dejafail, missing_header("gizmo.h", "older.c"), "--when", "2020-01-02")
    store_log(dejafail, missing_header("widget.h"), *OLD)
    dejafail.run("fix", "add", "R2", "Install gizmo.")
    before = dejafail.run("export").stdout
    preview = dejafail.json("forget", *CUT, "--dry-run")
    assert (ids(preview["reports"]), ids(preview["kept"]), preview["occurrences"]) == (["R2", "R3"], ["R1"], 3)
    text = dejafail.run("forget", *CUT, "--dry-run").stdout
    assert text.index("widget.h") < text.index("would stay") < text.index("newer.c")
    assert dejafail.run("export").stdout == before

    assert dejafail.json("forget", *CUT)["forgotten"] == 2
    assert [one["time"][:10] for one in dejafail.json("show", "F1")["history"]] == ["2020-01-05"]
    assert fixes(match(dejafail, missing_header("gizmo.h"))) == ["Install gizmo."]


@pytest.mark.parametrize("correction", [(), ("fix", "edit", "X1", "Install libgizmo-dev 2."), ("fix", "reject", "X1")])
def test_an_old_thread_stays_while_its_fix_is_in_use(dejafail, correction):
    copy = issue(2, fenced(missing_header("gadget.h")), ("maintainer", "Duplicate of #1"))
    store(dejafail, GIZMO, copy, solved_issue(3, "widget.h", "libwidget-dev"))
    store_log(dejafail, missing_header("gadget.h"), *RECENT)
    if correction:
        dejafail.run(*correction)
    before = dejafail.json("show", "F2")["fixes"]
    result = dejafail.json("forget", *CUT)
    assert (result["forgotten"], ids(result["kept"])) == (1, ["R1", "R2"])
    assert ids(before) == ["X1"]
    assert dejafail.json("show", "F2")["fixes"] == before


@pytest.mark.parametrize("marked", ["F1", "R1"])
@pytest.mark.parametrize("what", [CUT, ("R1",)])
def test_a_mismatch_outlives_the_report_that_held_it(dejafail, marked, what):
    odd = dejafail.write("odd.log", missing_header("gizmo.h", "plugin/odd.c"))
    store_log(dejafail, missing_header("gizmo.h", "old.c"), *OLD)
    store_log(dejafail, missing_header("gizmo.h"), *RECENT)
    dejafail.run("mismatch", odd, marked)
    assert dejafail.json("forget", *what) == {"forgotten": 1}
    assert same(match(dejafail, odd.read_text())) == []
    assert same(match(dejafail, missing_header("gizmo.h", "other.c"))) == ["R2"]


def test_a_mismatch_outlives_its_own_log_unless_that_is_named(dejafail):
    odd = dejafail.write("odd.log", missing_header("gizmo.h", "plugin/odd.c"))
    store_log(dejafail, missing_header("gizmo.h"), *RECENT)
    dejafail.run("mismatch", odd, "F1")
    for what, remains in ((CUT, True), (("R3",), False)):
        dejafail.run("import", odd, *OLD)
        assert dejafail.json("forget", *what) == {"forgotten": 1}
        assert (b"plugin/odd" in stored_bytes(dejafail)) == remains
        assert same(match(dejafail, odd.read_text())) == ([] if remains else ["R1"])


def test_merges_and_splits_outlive_old_history(dejafail):
    odd = missing_header("gizmo.h", "plugin/odd.c")
    store_log(dejafail, missing_header("gizmo.h"), *RECENT)
    for log in (missing_header("gizmo2.h", "a.c"), missing_header("gizmo2.h", "b.c"), odd):
        store_log(dejafail, log, *OLD)
    dejafail.run("merge", "F1", "F2")
    dejafail.run("split", "F1", "R4")
    assert ids(dejafail.json("forget", *CUT)["kept"]) == ["R3", "R4"]
    dejafail.run("reindex")
    assert match(dejafail, missing_header("gizmo2.h"))["causes"][0]["failure"] == "F1"
    assert match(dejafail, "again\n" + odd)["causes"][0]["failure"] == "F3"


def test_a_named_thread_takes_its_own_words_but_not_a_persons(dejafail):
    store(dejafail, GIZMO, solved_issue(2, "gizmo.h", "libzanzibar-dev"))
    store_log(dejafail, missing_header("gizmo.h"))
    dejafail.run("fix", "edit", "X1", "Vendor the header.")
    dejafail.run("fix", "confirm", "X2")
    assert ids(dejafail.json("forget", "R1", "R2")["fixes"]) == ["X2"]
    assert ids(dejafail.json("show", "F1")["fixes"]) == ["X1"]
    assert b"zanzibar" not in stored_bytes(dejafail)

    assert ids(dejafail.json("forget", "X1")["fixes"]) == ["X1"]
    assert b"Vendor" not in stored_bytes(dejafail)
    assert is_sound(dejafail)


def begin_reading(path):
    reader = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=60)
    reader.execute("BEGIN")
    reader.execute("SELECT count(*) FROM reports").fetchall()
    return closing(reader)


def test_a_lasting_reader_is_named_and_doctor_finishes_later(dejafail):
    store_log(dejafail, missing_header("zanzibar.h"))
    with begin_reading(dejafail.db) as reader:
        assert dejafail.json("forget", "R1") == {"forgotten": 1, "text_remains": True}
        assert "another program" in dejafail.json("doctor", status=2)["checks"][-1]["detail"]
        reader.execute("COMMIT")
        assert dejafail.json("doctor")["checks"][-1] == {"name": "erased text", "status": "ok"}
        assert b"zanzibar" not in stored_bytes(dejafail)
    assert is_sound(dejafail)


def test_the_text_goes_under_a_reader_that_restarts_long_logs(dejafail):
    """As Litestream does: it always reads, but for the moment in which it checkpoints a log of 1,000 pages."""
    store_log(dejafail, missing_header("gizmo.h"))
    log = dejafail.db.with_name("kb.db-wal")
    stop = threading.Event()

    def replicate(reader):
        while not stop.wait(0.3):
            if log.stat().st_size > 1000 * 16384:
                reader.execute("COMMIT")
                busy, frames, copied = reader.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
                reader.execute("INSERT OR REPLACE INTO settings VALUES ('derived', 'replicator', '')")
                reader.execute("BEGIN")
                reader.execute("SELECT count(*) FROM reports").fetchall()
                if not busy and frames == copied > 1000:
                    return

    with begin_reading(dejafail.db) as reader:
        store_log(dejafail, missing_header("zanzibar.h"))
        replicator = threading.Thread(target=replicate, args=(reader,))
        replicator.start()
        try:
            assert dejafail.json("forget", "R2") == {"forgotten": 1}
        finally:
            stop.set()
            replicator.join()
        assert b"zanzibar" not in stored_bytes(dejafail)
    assert same(match(dejafail, missing_header("gizmo.h"))) == ["R1"]
    assert is_sound(dejafail)
