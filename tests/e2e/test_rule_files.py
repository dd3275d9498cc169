"""Rule files: the kinds that a user's file declares, and the index that the build makes of the built-in ones."""

import json
import subprocess
from pathlib import Path

import pytest

DATA = Path(__file__).parents[2] / "data"
RULE = {
    "id": "kiln.cracked",
    "role": "cause",
    "kind": "cracked-pot",
    "literal": "cracked",
    "pattern": "^kiln: (?<pot>\\S+) cracked",
    "subject": ["pot"],
    "examples": ["kiln: pot-7 cracked"],
}
KIND = {"name": "cracked-pot", "identified_by": "exact", "noun": "broken pot"}


def write_rules(dejafail, name="kiln.json", **fields):
    return dejafail.write(name, json.dumps({"tool": "kiln", "rules": [RULE], **fields}))


def cause(dejafail, log):
    return dejafail.json("explain", "-", "--rules", "kiln.json", stdin=log)["causes"][0]


@pytest.mark.parametrize(
    ("kinds", "failures"),
    [([], 2), ([KIND], 3), ([{"name": "cracked-pot", "identified_by": "kind"}], 1)],
    ids=["undeclared, so by its words", "exact", "kind"],
)
def test_a_kind_decides_which_failures_are_the_same(dejafail, kinds, failures):
    write_rules(dejafail, kinds=kinds)
    causes = [cause(dejafail, f"kiln: {pot} cracked\n") for pot in ("blue-pot-7", "blue-pot-8", "tall-vase-7")]
    assert {found["kind"] for found in causes} == {"cracked-pot"}
    assert len({found["fingerprint"] for found in causes}) == failures


def test_symbols_of_a_users_kind_form_one_group(dejafail):
    write_rules(dejafail, kinds=[{**KIND, "identified_by": "symbol"}])
    assert cause(dejafail, "kiln: bake() cracked\nkiln: cool() cracked\n")["subject"] == "bake, cool"


def test_a_stored_kind_identifies_later_failures(dejafail):
    write_rules(dejafail, kinds=[KIND])
    dejafail.run("import", dejafail.write("old.log", "kiln: blue-pot-7 cracked\n"), "--rules", "kiln.json")
    assert dejafail.json("match", "-", stdin="firing\nkiln: blue-pot-7 cracked again\n")["verdict"] == "known"
    assert "same broken pot: blue-pot-7" in dejafail.run("match", "-", stdin="kiln: blue-pot-7 cracked\n").stdout
    assert dejafail.json("match", "-", stdin="kiln: blue-pot-8 cracked\n", status=1)["verdict"] != "known"


def test_a_users_kind_replaces_a_builtin_one(dejafail):
    dejafail.write("kiln.json", json.dumps({"kinds": [{"name": "missing-header", "identified_by": "kind"}]}))
    logs = [f"a.c:1:10: fatal error: {header}: No such file or directory\n" for header in ("lzma.h", "zstd.h")]
    assert len({cause(dejafail, log)["fingerprint"] for log in logs}) == 1


@pytest.mark.parametrize(
    ("kinds", "message"),
    [
        (KIND, '"kinds" must be a list'),
        (["cracked-pot"], "kind number 1: it must be an object"),
        ([{"identified_by": "text"}], 'kind number 1: "name" is missing'),
        ([{"name": "cracked-pot"}], 'kind cracked-pot: "identified_by" is missing'),
        ([{**KIND, "identified_by": "colour"}], 'kind cracked-pot: "identified_by" must be text, sentence, '),
        ([{**KIND, "nuon": "pot"}], 'kind cracked-pot: unknown field "nuon"'),
        ([{**KIND, "noun": "two\nlines"}], 'kind cracked-pot: "noun" must be one line of text'),
    ],
)
def test_a_bad_kind_is_named(dejafail, kinds, message):
    write_rules(dejafail, kinds=kinds)
    assert f"kiln.json: {message}" in dejafail.run("rules", "list", "--rules", "kiln.json", status=2).stderr


def test_files_may_share_a_kind_if_they_agree(dejafail):
    write_rules(dejafail, "team/a.json", kinds=[KIND])
    write_rules(dejafail, "team/b.json", kinds=[KIND], rules=[])
    dejafail.run("rules", "test", "--rules", "team")
    write_rules(dejafail, "team/b.json", kinds=[{**KIND, "identified_by": "file"}], rules=[])
    said = dejafail.run("rules", "test", "--rules", "team", status=2).stderr
    assert "b.json: kind cracked-pot: team/a.json declares this kind differently" in said


def test_the_index_holds_every_builtin_rule(dejafail):
    expected = []
    for path in sorted((DATA / "rules").glob("*.json")):
        file = json.loads(path.read_text(encoding="utf-8"))
        for rule in file["rules"]:
            literals = [rule["literal"]] if isinstance(rule["literal"], str) else rule["literal"]
            expected.append((rule["id"], rule.get("tool", file.get("tool", "")), literals, rule["pattern"]))
    listed = dejafail.json("rules", "list")["rules"]
    assert [(rule["id"], rule["tool"], rule["literal"], rule["pattern"]) for rule in listed] == expected


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pattern": "(cracked"}, '"pattern": missing closing parenthesis'),
        ({"wieght": 3}, 'unknown field "wieght"'),
        ({}, 'data/diagnose/kinds.json has no kind "cracked-pot"'),
    ],
)
def test_a_malformed_builtin_rule_stops_the_build(dejafail, change, message):
    indexer = Path(dejafail.exe).with_name("dejafail_index_rules")
    if not indexer.exists():
        pytest.skip("the program is not in its build folder")
    output = dejafail.folder / "rules.c"
    inputs = [DATA / "diagnose/kinds.json", write_rules(dejafail, rules=[{**RULE, **change}])]
    done = subprocess.run([indexer, output, *inputs], capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert f"kiln.json: rule kiln.cracked: {message}" in done.stderr
    assert not output.exists()
