"""What the routes answer. Every answer is also checked against the OpenAPI description."""

import gzip
import re

import pytest
from conftest import ROOT
from openapi_check import check_answers
from serving import form, issue, missing_header, wait_until

pytest_plugins = ["serve_fixture"]


@pytest.fixture
def server(serve):
    """A server whose `api` fails on an answer that the description does not allow."""
    description = serve().api("GET", "openapi.json")  # from another server, so that this one has had no request
    return check_answers(serve(), description)


def failure_of(server, log):
    return server.api("POST", "match", log)["causes"][0]["failure"]


def test_a_submitted_log_is_known_and_matching_stores_nothing(server):
    log = missing_header("quill")
    assert server.api("POST", "match", log)["verdict"] == "new"
    assert server.api("GET", "stats")["reports"] == 0

    added = server.api("POST", "import", log, project="app", when="2025-06-01", meta=["branch=main", "job=a=b"])
    result = server.api("POST", "match", missing_header("quill", "other"), name="ci.log", context=1, why="true")
    assert (result["input"], result["verdict"], result["matches"][0]["id"]) == ("ci.log", "known", added["report"])
    assert [line["line"] for line in result["causes"][0]["context"]] == [1, 2, 3]
    history = server.api("GET", f"show/{added['report']}")["history"]
    assert history == [{"time": "2025-06-01T00:00:00Z", "project": "app", "meta": {"branch": "main", "job": "a=b"}}]


def test_a_log_may_come_gzipped_in_chunks_or_in_a_form(server):
    log = ("checking... yes\n" * 100_000 + missing_header("quill")).encode()
    plain = server.api("POST", "explain", log)
    assert plain["causes"][0]["line"] == 100_002
    assert server.api("POST", "explain", gzip.compress(log), headers={"Content-Encoding": "gzip"}) == plain
    assert server.api("POST", "explain", (log[at : at + 9999] for at in range(0, len(log), 9999))) == plain
    assert server.api("POST", "explain", **form(("log", log))) == plain
    assert server.api("POST", "explain", log, headers={"Content-Type": "application/x-www-form-urlencoded"}) == plain


def test_a_baseline_counts_for_its_own_request_only(server):
    usual = b"a.c:1:10: fatal error: probe.h: No such file or directory\n"
    log = usual + missing_header("quill").encode()

    def subjects(**request):
        return [cause["subject"] for cause in server.api("POST", "match", **request)["causes"] if cause["independent"]]

    assert subjects(**form(("baseline", usual), ("baseline", gzip.compress(b"ok\n")), ("log", log))) == ["quill.h"]
    assert "probe.h" in subjects(body=log)


def test_lists_are_paged_and_filtered(server):
    dump = "".join(issue(n, f"Walrus {n}", missing_header(f"part{chr(96 + n)}")) for n in range(1, 6))
    assert server.api("POST", "import", dump, dry_run="true")["added"] == 5
    assert server.api("POST", "import", gzip.compress(dump.encode()))["added"] == 5
    for route, key, query in (("search", "results", {"q": "walrus"}), ("top", "failures", {})):
        pages = [server.api("GET", route, limit=2, offset=offset, **query) for offset in (0, 2, 4)]
        assert [page["more"] for page in pages] == [True, True, False]
        assert len({item["id"] for page in pages for item in page[key]}) == 5
        assert server.api("GET", route, since="2026-01-01", **query)[key] == []
        assert server.api("GET", route, project="elsewhere", **query)[key] == []


def test_fixes_are_added_voted_on_edited_and_removed(server):
    server.api("POST", "import", missing_header("quill"))
    failure = failure_of(server, missing_header("quill"))
    fix = server.api("POST", "fixes", {"for": failure, "text": "Install quill-dev.", "standing": "suggested"})
    assert (fix["standing"], fix["failure"]) == ("suggested", failure)
    assert server.api("POST", f"fixes/{fix['id']}/confirm")["standing"] == "confirmed"
    assert server.api("POST", f"fixes/{fix['id']}/reject")["rejections"] == 1
    server.api("PATCH", f"fixes/{fix['id']}", {"text": "Install libquill-dev."})
    assert [each["text"] for each in server.api("GET", f"show/{failure}")["fixes"]] == ["Install libquill-dev."]
    assert server.api("DELETE", f"fixes/{fix['id']}")["removed"]
    assert server.api("GET", f"show/{failure}")["fixes"] == []


def test_a_fix_may_bring_its_log(server):
    server.api("POST", "fixes", **form(("fix", b'{"text": "Vendor it."}'), ("log", missing_header("quill").encode())))
    assert server.api("POST", "match", missing_header("quill"))["matches"][0]["fixes"][0]["text"] == "Vendor it."


def test_merge_and_split(server):
    logs = [missing_header("quill"), missing_header("inkwell")]
    reports = [server.api("POST", "import", log)["report"] for log in logs]
    failures = [failure_of(server, log) for log in logs]
    merged = server.api("POST", "merge", {"failures": failures})
    assert (merged["id"], merged["count"]) == (failures[0], 2)
    split = server.api("POST", "split", {"failure": merged["id"], "reports": reports[1:]})
    assert [report["id"] for report in split["reports"]] == reports[1:]


def test_bad_requests_get_json_that_names_the_cause(server):
    cases = [
        ("GET", "nowhere", {}, 404, "no such route"),
        ("GET", "match", {}, 405, "POST"),
        ("GET", "show/F99", {}, 404, "F99"),
        ("GET", "search", {"q": "a", "limit": "ten"}, 400, "limit must be"),
        ("GET", "search", {"q": "a", "state": "done"}, 400, "open or closed"),
        ("GET", "top", {"since": "soon"}, 400, "since must be a date"),
        ("GET", "top", {"projekt": "a"}, 400, "unknown parameter 'projekt'"),
        ("POST", "match", {"body": b""}, 400, "empty"),
        ("POST", "match", {"body": gzip.compress(b"error: x\n" * 999)[:-20]}, 400, "cut short"),
        ("POST", "match", {"body": b"x", "headers": {"Content-Encoding": "br"}}, 415, "gzip"),
        ("POST", "match", form(("file", b"x")), 400, "no form part named 'file'"),
        ("POST", "match", form(("log", b"x"), ("log", b"y")), 400, "more than one"),
        ("POST", "match", {**form(), "body": form(("log", b"x" * 99))["body"][:-30]}, 400, "cut short"),
        ("POST", "import", {"body": b"x", "meta": "branch"}, 400, "KEY=VALUE"),
        ("POST", "fixes", {"body": "{"}, 400, "invalid JSON"),
        ("POST", "fixes", {"body": "[]"}, 400, "JSON object"),
        ("POST", "fixes", {"body": {"for": "F1", "text": 5}}, 400, '"text" must be a string'),
        ("POST", "fixes", {"body": {"for": "F1", "text": "a", "standing": "great"}}, 400, "standing"),
        ("POST", "merge", {"body": {"failures": ["F1"]}}, 400, "2 or more"),
    ]
    for method, route, request, status, cause in cases:
        assert cause in server.api(method, route, status=status, **request)["error"]
    assert server.request("GET", "/api/v1/fixes/X1").headers["Allow"] == "PATCH, DELETE"


def test_the_page_and_the_description_are_embedded(server):
    described = server.request("GET", "/api/v1/openapi.json")
    search = described.json["paths"]["/api/v1/search"]["get"]["parameters"]
    assert {"type": "integer", "minimum": 1} in [each["schema"] for each in search if each["name"] == "limit"]
    unchanged = {"If-None-Match": described.headers["ETag"]}
    assert server.request("GET", "/api/v1/openapi.json", headers=unchanged).status == 304
    page = server.request("GET", "/")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert server.request("GET", "/", headers={"If-None-Match": page.headers["ETag"]}).status == 304
    for path in re.findall(r'(?:src|href)="(web/[^"]+)"', page.body.decode()):
        assert server.request("GET", f"/{path}").body == (ROOT / "src/server" / path).read_bytes()
    assert server.request("GET", "/web/missing.js").status == 404


def test_health_metrics_and_the_access_log(server):
    assert server.request("GET", "/healthz").body == b"ok\n"
    assert server.request("HEAD", "/healthz").status == 200
    server.api("POST", "import", missing_header("quill"))
    server.api("POST", "match", missing_header("quill"))
    server.api("GET", "search", q="private words")
    server.request("GET", "/a%0Astatus=200%1B[2J")
    wait_until(lambda: server.log.read_text().count("\n") == 6)

    metrics = server.request("GET", "/metrics").body.decode().splitlines()
    labels = 'method="POST",route="/api/v1/match"'
    assert f'dejafail_requests_total{{{labels},status="200"}} 1' in metrics
    assert f'dejafail_request_duration_seconds_bucket{{{labels},le="+Inf"}} 1' in metrics
    assert 'dejafail_requests_total{method="other",route="other",status="404"} 1' in metrics
    assert {'dejafail_verdicts_total{verdict="known"} 1', "dejafail_reports 1"} <= set(metrics)

    log = server.log.read_text()
    assert re.search(
        r"^time=\S+Z client=127.0.0.1 token=- method=POST path=/api/v1/match status=200 in=\d+ ", log, re.M
    )
    assert "path=/a%0Astatus%3D200%1B[2J status=404" in log
    assert "private" not in log
