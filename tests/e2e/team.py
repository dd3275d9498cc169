"""A scratch repository, and a CI that runs its build in fresh clones."""

import itertools
import json
import subprocess

import pytest

# It stops at a compile error, as make does, and else runs every test. Each file holds what its step prints.
BUILD = """
if [ -n "$OUTAGE" ]; then echo "$OUTAGE"; exit 1; fi
errors=$(grep -h error: *.c); if [ -n "$errors" ]; then echo "$errors"; exit 2; fi
failed=$(grep -h FAILED *.py)
if [ -e ../flakes ] && [ "$(cat ../flakes)" -gt 0 ]; then
  echo $(($(cat ../flakes) - 1)) > ../flakes
  failed="$failed
$FLAKE"
fi
echo "$failed"; [ -z "$failed" ]
"""
BROKEN = "engine.c:3:22: error: 'struct config' has no member named 'batch'\n"
OTHER = "parser.c:9:5: error: unknown type name 'token_t'\n"
FLAKE = "FAILED test_pool.py::test_drains - AssertionError: worker still busy"
CLONES = pytest.mark.parametrize(
    "clone", [{}, {"depth": 1, "merged": True}, {"depth": 1}], ids=["whole", "shallow merge", "shallow"]
)


def failing_test(reason, name="test_total"):
    return f"FAILED test_cart.py::{name} - {reason}\n"


def blames(answer):
    return [cause["blame"] for cause in answer["causes"] if cause["independent"]]


def verdict(answer):
    return blames(answer), answer["excused"]


def learned(answer):
    return [fix for match in answer["matches"] for fix in match["fixes"] if "commits" in fix]


class Team:
    def __init__(self, dejafail, *options):
        self.dejafail = dejafail
        self.options = options
        self.origin = dejafail.folder / "origin"
        self.count = itertools.count(1)
        self.origin.mkdir()
        self.git("init", "-q", "-b", "main")
        self.first = self.commit("Start", {"build.sh": BUILD, "engine.c": "", "parser.c": "", "test_cart.py": ""})

    def git(self, *args, cwd=None):
        who = ("-c", "user.name=dev", "-c", "user.email=dev@example.com")
        done = subprocess.run(
            ["git", *who, *map(str, args)], cwd=cwd or self.origin, env=self.dejafail.env, capture_output=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.decode().strip()

    def commit(self, subject, files=None, on="main", start=None):
        """With `start`, the branch begins anew there. With no files, it adds a harmless one."""
        if start or self.git("branch", "--show-current") != on:
            self.git("checkout", "-q", *(("-B", on, start) if start else (on,)))
        for name, text in (files or {f"note{next(self.count)}.txt": subject}).items():
            self.dejafail.write(f"origin/{name}", text)
        self.git("add", "-A")
        self.git("commit", "-q", "-m", subject)
        return self.git("rev-parse", "HEAD")

    def clone(self, ref="main", depth=None, merged=False):
        """With `merged`, the checkout is a temporary merge of `ref` into main, as GitHub makes for a pull request."""
        folder = self.dejafail.folder / f"clone{next(self.count)}"
        commit = self.git("rev-parse", ref)
        if merged:
            main = self.git("rev-parse", "main")
            tree = self.git("merge-tree", "--write-tree", main, commit)
            commit = self.git("commit-tree", tree, "-p", main, "-p", commit, "-m", f"Merge {commit} into {main}")
        self.git("update-ref", "refs/tested", commit)
        self.git("init", "-q", folder)
        refs = ("--depth", depth) if depth else ("+refs/heads/*:refs/remotes/origin/*",)
        self.git("fetch", "-q", self.origin, *refs, "refs/tested", cwd=folder)
        self.git("checkout", "-q", commit, cwd=folder)
        return folder

    def facts(self, **meta):
        meta = {"job": "linux", "branch": "main", **meta}
        pairs = [word for key, value in meta.items() if value for word in ("--meta", f"{key}={value}")]
        return (*self.options, "--project", "acme/engine", *pairs)

    def build(self, folder, *options, flakes=0, outage="", **meta):
        """Gives the finished `run --record`. The flaky test fails in the first `flakes` tries."""
        self.dejafail.write("flakes", str(flakes))
        command = ("run", "--record", *self.facts(**meta), *options, "--", "sh", "build.sh")
        return self.dejafail.run(*command, cwd=folder, env={"FLAKE": FLAKE, "OUTAGE": outage}, status=(0, 1, 2))

    def ci(self, ref="main", depth=None, merged=False, **options):
        """Builds a fresh clone. Gives the answer, or None for a pass."""
        output = self.dejafail.folder / f"answer{next(self.count)}.json"
        done = self.build(self.clone(ref, depth, merged), "--json", "--output", output, **options)
        assert output.exists() or not done.returncode, done.stderr
        return json.loads(output.read_text()) if done.returncode else None

    def propose(self, ref, **options):
        return self.ci(ref, **{"branch": ref, "base": "main", **options})

    def push(self, subject, files=None, **options):
        """Commits to main and runs its CI. Gives the commit."""
        commit = self.commit(subject, files)
        self.ci(**options)
        return commit

    def make_flaky(self):
        """The flaky test fails on main, and passes on a retry."""
        self.commit("Drain the pool")
        assert self.ci(flakes=1, attempt=1)
        assert not self.ci(attempt=2)

    def match(self, log, *options):
        return self.dejafail.json("match", "-", *self.options, *options, stdin=log, status=(0, 1))
