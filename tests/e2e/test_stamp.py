"""The stamp changes whenever derived data would, and not for layout or examples."""

import json
import subprocess
from pathlib import Path

import golden
import pytest
from conftest import EXE
from golden import Case, Recording

RULE = {"id": "kiln.cold", "pattern": "kiln is cold", "examples": ["kiln is cold"], "near_misses": ["kiln is hot"]}
RECORDED = Recording("aaaa", {"logs/a.log": Case("11111111", "0f\n  cause cc"), "rules/b": Case("22222222", "1e")})


def test_one_stamp_derives_one_output(tmp_path):
    recorded, current = golden.from_text(golden.GOLDEN.read_text("utf-8")), golden.derive(EXE, tmp_path)
    if recorded.stamp != current.stamp:
        pytest.fail("The data or its version has changed. Run `./dev golden`, and commit the result.", pytrace=False)
    if message := golden.unstamped_change(recorded, current):
        pytest.fail(message, pytrace=False)
    assert len(golden.comparable(recorded, current)) > 0.9 * len(current.cases), "Many new inputs: run `./dev golden`."


@pytest.mark.parametrize(
    ("stamp", "case", "refused"),
    [
        ("aaaa", Case("11111111", "0f\n  cause ld"), True),
        ("bbbb", Case("11111111", "0f\n  cause ld"), False),
        ("aaaa", Case("33333333", "0f\n  cause ld"), False),
    ],
)
def test_recording_refuses_only_a_new_output_for_the_same_input_and_stamp(tmp_path, stamp, case, refused):
    path = tmp_path / "derived.txt"
    path.write_text(golden.to_text(RECORDED))
    current = Recording(stamp, RECORDED.cases | {"logs/a.log": case})
    if refused:
        with pytest.raises(SystemExit, match="raise the version in data/derivation"):
            golden.record(current, path)
    else:
        golden.record(current, path)
    assert golden.from_text(path.read_text()) == (RECORDED if refused else current)


def test_the_stamp_ignores_layout_and_examples(tmp_path):
    def stamp(text):
        (tmp_path / "rules.json").write_bytes(text.encode())
        subprocess.run([Path(EXE).with_name("dejafail_index_stamp"), "stamp.c", "rules.json"], cwd=tmp_path, check=True)
        return (tmp_path / "stamp.c").read_text()

    plain = stamp(json.dumps({"rules": [RULE]}))
    assert stamp(json.dumps({"rules": [RULE]}, indent=4).replace("\n", "\r\n")) == plain
    assert stamp(json.dumps({"about": "Kilns", "rules": [RULE | {"examples": [], "near_misses": ["x"]}]})) == plain
    assert stamp(json.dumps({"rules": [RULE | {"pattern": "kiln is  cold"}]})) != plain
