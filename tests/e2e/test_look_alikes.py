"""Different failures that read alike have different fingerprints, and one failure keeps its own however it is shown."""

import sys

import pytest
from test_native_builds import build, independent

OPERANDS = "a.cc:1:9: error: invalid operands to binary expression ('Ring' and 'Ring')\nreturn a{}a;\n       ~^\n"
OVERLOAD = (
    "a.cc:9:5: error: no matching function for call to 'push'\n"
    "a.cc:2:6: note: candidate function not viable: no known conversion from '{}' to 'int' for 1st argument\n"
)
TEMPLATES = [
    ("ERROR: Job failed (system failure): {}\n", "Cannot connect to the Docker daemon", "failed to pull image"),
    ("gpg: keyserver receive failed: {}\n", "No data", "Cannot assign requested address"),
    ("E: {}\n", "Unable to locate package widget", "Version '1.0-3' for 'widget' was not found"),
    ("ERROR: unable to select packages:\n  widget{}\n", " (no such package):", "-2.1-r0:\n    breaks: world[widget=2]"),
    (
        "ERROR:  Could not find a valid gem 'widget' (>= 0){}\n",
        " in any repository",
        ", here is why:\n    Unable to download data from https://gems.example.org/ - certificate verify failed",
    ),
    ("A.java:1: error: cannot find symbol\n  symbol:   method size()\n  location: class {}\n", "Cart", "String"),
    ("/{}\n    ^\n\nSyntaxError: Unexpected token {{\n", "a/install.js:8\n} catch {", "b/install.js:2\nlet { a } = b;"),
    ("thread 'main' panicked at '\n\n{}\n", "protoc is not installed", "OpenSSL was not found"),
    (
        "ERROR: Could not open requirements file: [Errno 2] No such file or directory: '{}'\n",
        "docs/requirements.txt",
        "requirements.txt",
    ),
    ("{}: Bad address\n", "/usr/bin/bash: out/gen.exe", "tar: docs.tar: Cannot write"),
    ("{}: Bad address\n", "cp: error writing 'ring.o'", "tar: docs.tar: Cannot write"),
    ("{}: " + "very/deep/" * 30 + "ring.o: Bad address\n", "cp", "tar"),
    (OPERANDS, "<", "=="),
    (OVERLOAD, "Ring", "Layer"),
]
RUSTC = "error[E0282]:{} type annotations needed\n --> src/cart.rs:8:9\n"
DART = "lib/cart.dart:9:10: Error: Undefined name 'taxRate'.\n"
NEGATIVE = "error: size of array 'ring_slots' is negative\n    9 | int ring_slots[-1];\n"


def fingerprint(dejafail, log):
    cause = independent(dejafail, log if isinstance(log, bytes) else log.encode())[0]
    assert not cause.get("guess")
    return cause["fingerprint"]


@pytest.mark.parametrize(("template", "one", "other"), TEMPLATES)
def test_look_alikes_differ(dejafail, template, one, other):
    assert fingerprint(dejafail, template.format(one)) != fingerprint(dejafail, template.format(other))


def test_each_bare_assertion_of_a_test_is_its_own_failure(dejafail):
    def failure(total, count, option):
        test = f"def test_cart():\n    total, count = {total}, {count}\n    assert total == 4\n    assert count == 2\n"
        command = f"{sys.executable} -B -m pytest -p no:cacheprovider {option}"
        return fingerprint(dejafail, build(dejafail, command, {"test_cart.py": test}))

    totals = {failure(3, 2, ""), failure(5, 2, "--tb=short"), failure(6, 2, "--tb=native")}
    assert len(totals) == 1
    assert failure(4, 3, "") not in totals


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        (RUSTC.format(""), "``" + RUSTC.format("`")),
        (DART, "Error (Xcode): " + DART),
        ("/usr/bin/bash: line 1: out/gen.exe: Bad address\n", "bash.exe: C:/out/protoc: Bad address\n"),
        ("a.c:9:5: " + NEGATIVE, NEGATIVE),
        ("a.c:9:5: " + NEGATIVE, "**" + NEGATIVE),
        ("ld: file not found: /opt/a/libring.a\n", "Error (Xcode): File not found: /opt/b/libring.a\n"),
    ],
)
def test_a_paste_or_a_relay_keeps_the_fingerprint(dejafail, printed, shown):
    assert fingerprint(dejafail, printed) == fingerprint(dejafail, shown)
