"""Fixes that are learned from the commits between a red run and a green one."""

import json

import pytest
from samples import is_sound, missing_header, stored_bytes
from serving import Server
from team import BROKEN, FLAKE, OTHER, failing_test, learned
from upheavals import NEW_RULES, export_and_import


def texts(answer):
    return [fix["text"] for fix in learned(answer)]


def break_and_fix(team, subject="Use batch_size", **options):
    team.push("Rename batch", {"engine.c": BROKEN}, **options)
    return team.push(subject, {"engine.c": "int batch_size;\n"}, **options)


def test_the_commit_that_touches_the_file_comes_first(team):
    team.push("Rename batch", {"engine.c": BROKEN})
    before = team.commit("Tidy up")
    commit = team.commit("Use batch_size (#12)", {"engine.c": "int batch_size;\n"})
    after = team.push("Fix a typo")
    [fix] = learned(team.match(BROKEN))
    assert (fix["text"], fix["standing"]) == (f"Last time, {commit[:7]} fixed it: Use batch_size (#12)", "suggested")
    assert [each["id"] for each in fix["commits"]] == [commit, after, before]
    first = fix["commits"][0]
    assert (first["change"], first["files"], "+int batch_size;" in first["diff"]) == ("12", ["engine.c"], True)
    for form, named in (("text", commit[:7]), ("markdown", f"`{commit[:7]}`")):
        shown = team.dejafail.run("match", "-", "--format", form, stdin=BROKEN).stdout
        assert all(words in shown for words in (f"Last time, {named} fixed it", "+int batch_size;", "Tidy up"))
    assert is_sound(team.dejafail)


@pytest.mark.parametrize("subject", ["Make test_total round up", "Fix CI", "Unbreak the build"])
def test_a_subject_that_names_the_test_or_the_build_comes_first(team, subject):
    log = failing_test("assert 3 == 4")
    team.push("Go on", outage=log)
    commit = team.commit(subject)
    team.push("Fix a typo in the cart")
    assert texts(team.match(log)) == [f"Last time, {commit[:7]} fixed it: {subject}"]


def test_a_fix_that_nothing_sets_apart_says_so(team):
    team.push("Go on", outage=BROKEN)
    team.commit("One")
    last = team.push("Two")
    assert texts(team.match(BROKEN)) == [f"Last time, {last[:7]} or 1 other commit fixed it: Two"]


def test_a_shallow_clone_gives_what_it_has(team):
    commit = break_and_fix(team, depth=1)
    [fix] = learned(team.match(BROKEN))
    assert fix["text"] == f"Last time, {commit[:7]} fixed it: Use batch_size"
    assert "files" not in fix["commits"][0]


def test_a_shallow_clone_owns_up_to_commits_that_it_lacks(team):
    broke = team.push("Rename batch", {"engine.c": BROKEN}, depth=1)
    team.commit("Use batch_size", {"engine.c": ""})
    last = team.push("Tidy up", depth=1)
    [text] = texts(team.match(BROKEN))
    assert text.startswith(f"Last time, {last[:7]} or another commit since {broke[:7]} fixed it")


def test_a_change_learns_from_its_own_commits(team):
    team.commit("Guilty", {"engine.c": BROKEN}, on="work", start="main")
    team.propose("work", depth=2, merged=True)
    commit = team.commit("Use batch_size", {"engine.c": ""}, on="work")
    team.propose("work", depth=2, merged=True)
    assert texts(team.match(BROKEN)) == [f"Last time, {commit[:7]} fixed it: Use batch_size"]


def test_a_change_that_went_green_with_its_base_learns_nothing(team):
    team.push("Rename batch", {"engine.c": BROKEN})
    team.commit("Innocent", on="docs", start="main")
    team.propose("docs", merged=True)
    commit = team.push("Use batch_size", {"engine.c": ""})
    team.commit("More docs", on="docs")
    assert team.propose("docs", merged=True) is None
    assert texts(team.match(BROKEN)) == [f"Last time, {commit[:7]} fixed it: Use batch_size"]


@pytest.mark.parametrize("depth", [None, 20])
def test_what_a_rebase_brings_is_not_the_fix(team, depth):
    work = [("Fix the batch", {"engine.c": "int batch;\n"}), ("Guilty", {"config.c": BROKEN})]
    for start, (subject, files) in zip(("main", None), work, strict=True):
        team.commit(subject, files, on="work", start=start)
    team.propose("work", depth=depth, start=depth and team.first)
    newer = team.push("Fix the engine's batch", {"engine.h": "int batch;\n"})
    for start, (subject, files) in zip(("main", None), work, strict=True):
        team.commit(subject, files, on="work", start=start)
    commit = team.commit("Oops", {"config.c": ""}, on="work")
    team.propose("work", depth=depth, start=depth and newer)
    [fix] = learned(team.match(BROKEN))
    assert fix["text"] == f"Last time, {commit[:7]} fixed it: Oops"
    assert team.first not in [each["id"] for each in fix["commits"]]


def test_a_change_that_mends_an_old_break_of_its_own_learns_that(team):
    on_main = break_and_fix(team)
    team.commit("Bring it back", {"parser.c": BROKEN}, on="work", start="main")
    team.propose("work")
    own = team.commit("Take it out", {"parser.c": ""}, on="work")
    team.propose("work")
    assert [fix["commits"][0]["id"] for fix in learned(team.match(BROKEN))] == [on_main, own]


def test_a_diff_is_redacted_and_a_long_one_left_out(team):
    secret = "ghp_" + "a1B2" * 9
    team.push("Rename batch", {"engine.c": BROKEN})
    team.push(f"Use {secret}", {"engine.c": f'char *token = "{secret}";\n'})
    team.push("Drop token_t", {"parser.c": OTHER})
    team.push("Rewrite the parser", {"parser.c": "int line;\n" * 500})
    assert "char *token" in learned(team.match(BROKEN))[0]["commits"][0]["diff"]
    assert "diff" not in learned(team.match(OTHER))[0]["commits"][0]
    assert secret not in team.dejafail.run("export").stdout


def test_a_flake_gets_no_fix(team):
    team.push("Drain the pool", flakes=1)
    team.push("Unrelated")
    team.make_flaky()
    team.push("Drain it again", flakes=1)
    team.push("Unrelated too")
    assert texts(team.match(FLAKE)) == []


def test_another_assertion_of_a_flaky_test_gets_its_fix(team):
    team.make_flaky()
    log = FLAKE.replace("worker still busy", "the pool is closed")
    team.push("Guilty", {"test_cart.py": log})
    commit = team.push("Keep it open", {"test_cart.py": ""})
    assert texts(team.match(log)) == [f"Last time, {commit[:7]} fixed it: Keep it open"]


def test_a_change_from_a_green_start_learns_its_fix_though_the_base_moved(team):
    on_main = break_and_fix(team)
    team.commit("Bring it back", {"parser.c": BROKEN}, on="work", start="main")
    team.propose("work", merged=True)
    team.push("Go on")
    own = team.commit("Take it out", {"parser.c": ""}, on="work")
    team.propose("work", merged=True)
    assert [fix["commits"][0]["id"] for fix in learned(team.match(BROKEN))] == [on_main, own]


def test_an_outage_gets_no_fix(team):
    outage = "curl: (6) Could not resolve host: example.com"
    team.push("Go on", outage=outage)
    team.push("Unrelated")
    assert texts(team.match(outage)) == []


def test_a_mark_withdraws_a_fix(team):
    break_and_fix(team)
    failure = team.match(BROKEN)["causes"][0]["failure"]
    team.dejafail.run("mark", failure, "retryable")
    assert texts(team.match(BROKEN)) == []
    team.dejafail.run("mark", failure, "unmarked")
    assert len(texts(team.match(BROKEN))) == 1


def test_a_fix_that_recurs_is_no_longer_a_suggestion(team):
    first = break_and_fix(team)
    second = break_and_fix(team, "Use batch_size again")
    fixes = learned(team.match(BROKEN))
    assert [([each["id"] for each in fix["commits"]], fix["standing"]) for fix in fixes] == [
        ([second], "reported"),
        ([first], "reported"),
    ]


def test_episodes_with_different_fixes_stay_apart(team):
    log = failing_test("assert 3 == 4")
    commits = []
    for name in ("tax.py", "discount.py"):
        team.push(f"Break {name}", {name: log})
        commits.insert(0, team.push(f"Mend {name}", {name: ""}))
    assert [(fix["commits"][0]["id"], fix["standing"]) for fix in learned(team.match(log))] == [
        (commit, "suggested") for commit in commits
    ]


@pytest.mark.parametrize(("action", "standings"), [("confirm", ["confirmed"]), ("remove", []), (None, ["suggested"])])
def test_what_a_person_did_to_a_fix_lasts(team, dejafail, action, standings):
    commit = break_and_fix(team)
    if action:
        dejafail.run("fix", action, learned(team.match(BROKEN))[0]["id"])
    team.push("Go on")
    before = learned(team.match(BROKEN))
    assert [(fix["standing"], fix["commits"][0]["id"]) for fix in before] == [(each, commit) for each in standings]
    dejafail.run("reindex")
    assert learned(team.match(BROKEN)) == before
    dejafail.run("import", "-", "--db", "copy.db", stdin=dejafail.run("export").stdout)
    assert learned(team.match(BROKEN, "--db", "copy.db")) == before
    dejafail.run("backup", "backup.db")
    assert learned(team.match(BROKEN, "--db", "backup.db")) == before
    assert is_sound(dejafail)


def test_several_jobs_learn_one_fix(team):
    for subject, text in (("Rename batch", BROKEN), ("Use batch_size", "")):
        team.commit(subject, {"engine.c": text})
        for job in ("linux", "mac"):
            team.ci(job=job)
    assert [fix["standing"] for fix in learned(team.match(BROKEN))] == ["suggested"]


def test_a_pack_has_only_confirmed_fixes_and_nothing_of_the_runs(team, dejafail):
    team.options = ("--url", "https://ci.example/private")
    break_and_fix(team)
    team.push("Drop token_t", {"parser.c": OTHER})
    team.push("Restore token_t", {"parser.c": ""})
    team.options = ()
    [fix] = learned(team.match(BROKEN))
    dejafail.run("fix", "confirm", fix["id"])
    dejafail.run("pack", "engine.pack")
    answer = dejafail.json("match", "-", "--pack", "engine.pack", stdin=BROKEN, env={"HOME": "elsewhere"})
    assert [each["text"] for each in answer["matches"][0]["fixes"]] == [fix["text"]]
    published = (dejafail.folder / "engine.pack").read_bytes()
    assert [word for word in (b"token_t", b"ci.example", b"linux", b"int batch_size") if word in published] == []


@pytest.mark.parametrize(
    ("what", "runs"), [(("--project", "acme/engine"), 3), (("--before", "2099-01-01"), 3), (("R1",), 1)]
)
def test_forget_takes_the_runs_and_their_commits(team, dejafail, what, runs):
    break_and_fix(team)
    assert dejafail.json("forget", *what, "--dry-run")["runs"] == runs
    assert dejafail.json("forget", *what) == {"forgotten": 1, "runs": runs}
    assert b"batch_size" not in stored_bytes(dejafail)
    assert (b"linux" in stored_bytes(dejafail)) == (runs == 1)
    assert is_sound(dejafail)


def test_a_forgotten_projects_fix_leaves_a_log_that_another_shares(team, dejafail):
    break_and_fix(team)
    dejafail.run("import", "-", "--project", "other", stdin=BROKEN)
    assert dejafail.json("forget", "--project", "acme/engine") == {"forgotten": 0, "runs": 3}
    assert b"batch_size" not in stored_bytes(dejafail)
    assert is_sound(dejafail)


def test_an_old_fix_stays_while_its_failure_does(team, dejafail):
    for day, outcome, subject, text in ((2, "failed", "Rename", BROKEN), (3, "passed", "Use batch_size", "")):
        team.commit(subject, {"engine.c": text})
        when = ("--when", f"2020-01-0{day}")
        dejafail.run("record", outcome, "-", *team.facts(job="old"), *when, stdin=text, cwd=team.clone())
    team.commit("Go on")
    dejafail.run("record", "passed", *team.facts(job="old"), "--when", "2020-01-04", cwd=team.clone())
    team.push("Rename it again", {"engine.c": BROKEN.replace(":3:", ":4:")})
    before = learned(team.match(BROKEN))
    assert dejafail.json("forget", "--before", "2021-01-01")["runs"] == 1
    dejafail.run("reindex")
    assert learned(team.match(BROKEN)) == before != []


def test_a_client_of_the_api_is_asked_for_the_commits(dejafail):
    server = Server(dejafail)
    try:
        facts = {"project": "acme/engine", "meta": ["job=linux", "branch=main", "commit=a1"]}
        server.api("POST", "runs", BROKEN, outcome="failed", when="2026-01-01", **facts)
        facts["meta"][-1] = "commit=b2"
        wanted = server.api("POST", "runs", outcome="passed", **facts)["wanted_commits"]
        assert wanted == [{"project": "acme/engine", "from": "a1", "to": "b2"}]
        assert texts(server.api("POST", "match", BROKEN)) == ["Last time, b2 fixed it"]
        commit = {"dejafail": 1, "type": "commit", "project": "acme/engine", "id": "b2", "subject": "Use batch_size"}
        server.api("POST", "import", json.dumps(commit) + "\n")
        assert texts(server.api("POST", "match", BROKEN)) == ["Last time, b2 fixed it: Use batch_size"]
    finally:
        server.stop()


def test_a_fix_and_a_mark_follow_their_failure_under_new_rules(team, dejafail):
    log = missing_header("gizmo.h")
    team.push("Use gizmo", outage=log)
    team.push("Vendor gizmo.h")
    dejafail.run("mark", "F1", "not-retryable")
    before = learned(team.match(log))
    dejafail.run("reindex", "--rules", dejafail.write("rules.json", json.dumps(NEW_RULES)))
    assert team.match(log)["causes"][0]["kind"] == "missing-target"
    assert learned(team.match(log)) == before != []
    export_and_import(dejafail)
    assert learned(team.match(log)) == before
    assert dejafail.json("show", "F1")["retryable"] is False


def test_merged_failures_share_their_fixes_until_they_are_split(team, dejafail):
    break_and_fix(team)
    team.push("Drop token_t", {"parser.c": OTHER})
    team.push("Restore token_t", {"parser.c": ""})
    apart = texts(team.match(BROKEN))
    dejafail.run("merge", "F1", "F2")
    assert len(set(texts(team.match(BROKEN)))) == 2
    dejafail.run("split", "F1", "F2")
    assert texts(team.match(BROKEN)) == apart
    assert is_sound(dejafail)


@pytest.mark.parametrize("name", [".env", ".env.production", "deploy.key", "Secrets.yml", ".npmrc"])
def test_no_diff_is_kept_of_a_commit_that_changes_a_file_of_secrets(team, name):
    team.push("Rename batch", {"engine.c": BROKEN})
    team.push("Use batch_size", {"engine.c": "int batch_size;\n", name: "SIGNING=plum-orchard\n"})
    commit = learned(team.match(BROKEN))[0]["commits"][0]
    assert name in commit["files"] and "diff" not in commit
    assert "plum-orchard" not in team.dejafail.run("export").stdout
