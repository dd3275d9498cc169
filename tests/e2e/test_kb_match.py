"""Verdicts, and which fixes a match offers."""

import sqlite3

from samples import fenced, fixes, issue, match, missing_header, same, solved_issue, store, store_log

LINK_ERROR = (
    "cc -o tool tool.o\n"
    "/usr/bin/ld: tool.o: in function `main':\n"
    "tool.c:(.text+0x1a): undefined reference to `gizmo_open'\n"
    "collect2: error: ld returned 1 exit status\n"
    "make: *** [Makefile:9: tool] Error 1\n"
)


def test_another_compilers_log_gets_the_threads_fix(dejafail):
    store(dejafail, solved_issue(1, "gizmo.h", "libgizmo-dev"))
    answer = match(dejafail, "C:\\w\\a.c(9): fatal error C1083: Cannot open include file: 'gizmo.h': No such file\n")
    assert answer["verdict"] == "known"
    assert answer["causes"][0]["failure"] == "F1"
    found = answer["matches"][0]
    assert (found["ref"], found["cause"]) == ("https://github.com/acme/engine/issues/1", 0)
    assert found["why"] == ["same missing header: gizmo.h"]
    fix = found["fixes"][0]
    assert (fix["standing"], fix["author"], fix["created"]) == ("confirmed", "maintainer", "2025-03-02T12:00:00Z")
    assert fix["url"] == "https://github.com/acme/engine/issues/1#issuecomment-0"
    assert "`apt install libgizmo-dev`" in fix["text"]


def test_a_look_alike_is_not_the_same(dejafail):
    store(dejafail, solved_issue(1, "gizmo.h", "libgizmo-dev"))
    answer = match(dejafail, missing_header("widget.h"))
    assert answer["verdict"] in ("new", "related")
    assert same(answer) == []
    assert "failure" not in answer["causes"][0]


def test_an_old_failure_does_not_hide_a_new_one(dejafail):
    store(dejafail, solved_issue(1, "gizmo.h", "libgizmo-dev"))
    both = missing_header("gizmo.h") + LINK_ERROR
    answer = match(dejafail, both)
    assert answer["verdict"] == "partly-known"
    dejafail.run("match", "-", stdin=both, status=1)

    store_log(dejafail, LINK_ERROR)
    answer = match(dejafail, both)
    assert answer["verdict"] == "known"
    assert {found["cause"] for found in answer["matches"] if found["relation"] == "same"} == {0, 1}


def test_a_pattern_does_not_claim_an_error_between_its_ends(dejafail):
    pattern = {"type": "multiline", "steps": ["Starting agent.*agent went away"]}
    known = {"dejafail": 1, "type": "report", "format": "known", "key": "agent", "patterns": [pattern]}
    store(dejafail, known)
    answer = match(dejafail, "Starting agent\n" + missing_header("gizmo.h") + "The agent went away\n")
    assert (answer["verdict"], answer["causes"][0]["known"]) == ("partly-known", False)


def test_each_cause_gets_an_answer_within_the_limit(dejafail):
    for index in range(4):
        store_log(dejafail, missing_header("gizmo.h", f"src/part{index}.c"))
    store_log(dejafail, LINK_ERROR)
    answer = match(dejafail, missing_header("gizmo.h") + LINK_ERROR, "--limit", "2")
    assert [found["cause"] for found in answer["matches"]] == [0, 1]


def test_wrappers_and_success_have_their_own_verdicts(dejafail):
    assert match(dejafail, "make: *** [Makefile:4: all] Error 2\n")["verdict"] == "no-cause"
    assert match(dejafail, "> Task :test\n\nBUILD SUCCESSFUL in 4s\n")["verdict"] == "no-failure"
    assert match(dejafail, "The settings page is slow to open on a tablet.\n")["verdict"] == "new"


def test_match_stores_nothing(dejafail):
    match(dejafail, missing_header("gizmo.h"))
    assert not dejafail.db.exists()
    store_log(dejafail, missing_header("gizmo.h"))
    before = dejafail.db.read_bytes()
    match(dejafail, missing_header("widget.h"))
    assert dejafail.db.read_bytes() == before


def test_fixes_are_pooled_and_keep_their_source(dejafail):
    store(dejafail, solved_issue(1, "gizmo.h", "libgizmo-dev"))
    log = missing_header("gizmo.h", "lib/io.c")
    report = store_log(dejafail, log)
    found = match(dejafail, log)["matches"][0]
    assert (found["id"], found["score"]) == (report, 1)
    assert [fix["report"] for fix in found["fixes"]] == ["R1"]


def test_a_duplicate_leads_to_the_fix_of_its_original(dejafail):
    original = issue(
        1,
        "Nothing builds since the vendored folder moved.",
        ("maintainer", "Run `git submodule update --init` to fetch it."),
        ("reporter", "That fixed it, thanks!"),
    )
    store(dejafail, issue(2, fenced(missing_header("gizmo.h")), ("maintainer", "Duplicate of #1")))
    assert not dejafail.json("top")["failures"][0]["has_fix"]
    store(dejafail, original)
    assert "git submodule update --init" in fixes(match(dejafail, missing_header("gizmo.h")))[0]
    assert dejafail.json("top")["failures"][0]["has_fix"]


def test_a_fix_belongs_to_the_failure_it_answered(dejafail):
    thread = issue(
        1,
        fenced(missing_header("gizmo.h")),
        ("maintainer", "Install the headers with `apt install libgizmo-dev`."),
        ("reporter", "That worked, but now I get another error:\n\n```\n" + LINK_ERROR + "```"),
        ("maintainer", "Add `-lgizmo` to LDLIBS."),
        ("reporter", "That fixed it, thanks!"),
    )
    store(dejafail, thread)
    assert ["libgizmo-dev" in text for text in fixes(match(dejafail, missing_header("gizmo.h")))] == [True]
    assert ["-lgizmo" in text for text in fixes(match(dejafail, LINK_ERROR))] == [True]


def test_versions_order_fixes_and_show_what_differs(dejafail):
    def thread(number, version):
        one = solved_issue(number, "gizmo.h", f"gizmo-cuda-{version}")
        return {**one, "body": f"CUDA version: {version}\n\n{one['body']}"}

    store(dejafail, thread(1, "10.1"), thread(2, "12.4"))
    for version, other, report in (("10.1", "12.4", "R2"), ("12.4", "10.1", "R1")):
        answer = match(dejafail, f"CUDA version: {version}\n" + missing_header("gizmo.h"))
        assert f"gizmo-cuda-{version}" in fixes(answer)[0]
        differs = {found["id"]: found.get("differs") for found in answer["matches"]}
        assert differs[report] == [f"that report used CUDA {other}, you have {version}"]


def test_project_filters_matches(dejafail):
    store_log(dejafail, missing_header("gizmo.h"), "--project", "acme/engine")
    log = missing_header("gizmo.h", "b.c")
    assert match(dejafail, log, "--project", "ACME/engine")["verdict"] == "known"
    assert match(dejafail, log, "--project", "acme/site")["matches"] == []


def test_stale_fingerprints_still_give_the_answer(dejafail):
    store(dejafail, solved_issue(1, "gizmo.h", "libgizmo-dev"), solved_issue(2, "widget.h", "libwidget-dev"))
    with sqlite3.connect(dejafail.db) as db:
        db.executescript(
            "UPDATE settings SET value = 'older' WHERE name = 'stamp';"
            "UPDATE causes SET fingerprint = report; UPDATE fingerprints SET fingerprint = premerge_id;"
        )
    db.close()
    log = missing_header("gizmo.h", "b.c")
    assert "dejafail reindex" in dejafail.run("match", "-", stdin=log).stderr
    answer = match(dejafail, log)
    assert (same(answer), answer["causes"][0]["failure"]) == (["R1"], "F1")
    assert "libgizmo-dev" in fixes(answer)[0]

    store_log(dejafail, missing_header("other.h"))
    assert dejafail.run("match", "-", stdin=log).stderr == ""
    assert match(dejafail, log)["causes"][0]["failure"] == "F1"


def test_top_counts_occurrences(dejafail):
    for day in ("2026-01-05", "2026-01-06", "2026-01-09"):
        store_log(dejafail, missing_header("gizmo.h"), "--when", day, "--project", "acme/engine")
    store_log(dejafail, missing_header("widget.h"), "--when", "2026-01-08", "--project", "acme/site")
    dejafail.run("fix", "add", "F1", "Install it.")

    top = dejafail.json("top")
    first = top["failures"][0]
    assert (first["id"], first["subject"], first["count"], first["has_fix"]) == ("F1", "gizmo.h", 3, True)
    assert (first["first_seen"], first["last_seen"]) == ("2026-01-05T00:00:00Z", "2026-01-09T00:00:00Z")
    assert (top["trend_days"], first["trend"]) == (1, [0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1])

    def listed(*options):
        return [(row["id"], row["count"]) for row in dejafail.json("top", *options)["failures"]]

    assert listed("--unfixed") == listed("--project", "acme/site") == [("F2", 1)]
    assert listed("--newest") == [("F2", 1), ("F1", 3)]
    assert listed("--since", "2026-01-06", "--until", "2026-01-07") == [("F1", 1)]
    assert dejafail.json("top", "--limit", "1")["more"]
