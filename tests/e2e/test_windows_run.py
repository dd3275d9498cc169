"""`dejafail run` on Windows."""

import os
import shutil
import subprocess

import pytest
from serving import missing_header, wait_until
from terminal import Terminal
from wine import LAUNCHER, PROBE, only_under_wine, run_in_wine, windows_exe, windows_path

pytestmark = only_under_wine

TEXTS = [
    *("plain", "", "two words", "tab\there", "-DA=b,c;d", "Ünï 日本語 🙂", "*.exe", "(x86)"),
    *("a&echo injected", "a|b", "a^b", "^", "<in", ">out", "%PATH%", "100%", "%%", "%1", "!PATH!", "!"),
    *("ends\\", "two words\\", "ends twice\\\\", 'quote"', '"&echo_injected&"', 'back\\"slash'),
]


def arguments_seen(dejafail, *command, **options):
    return dejafail.run("run", "--", *command, **options).stdout.split("\0")[:-1]


def status_of(dejafail, *args, exe=None, **options):
    done = run_in_wine(dejafail, PROBE, "status", exe or windows_exe(), *args, **options)
    return int(done.stdout.split()[-1], 16), done.stderr.decode()


def test_a_program_gets_its_arguments_unchanged(dejafail):
    texts = [*TEXTS, "line\nbreak", 'say "two words" twice', "x" * 20000]
    assert arguments_seen(dejafail, PROBE, "arguments", *texts) == texts


def test_a_program_gets_its_line_as_it_was_typed(dejafail):
    line = f'{windows_path(PROBE)} line /p:Name="a b" "c"d'
    dejafail.write("typed.bat", f"@{windows_exe()} run -- {line}\r\n")
    assert run_in_wine(dejafail, "cmd", "/c", "typed.bat").stdout.decode() == line


@pytest.mark.parametrize("script", ["pass.bat", "pass.CMD", "a (1) & b/pass.bat"])
def test_arguments_stay_text_through_a_script(dejafail, script):
    dejafail.write(script, f"@{windows_path(PROBE)} arguments %*\r\n")
    # Unlike Windows' cmd, Wine's expands a line twice, so tests/windows/test_command_line.c checks the percent sign.
    texts = [text for text in TEXTS if "%" not in text]
    assert arguments_seen(dejafail, script, *texts) == texts
    assert not (dejafail.folder / "out").exists()


def test_a_script_sees_no_quotes_that_were_not_needed(dejafail):
    dejafail.write("show.bat", "@echo %1 %2 %~3\r\n")
    assert dejafail.run("run", "show", "clean", "C:\\src\\", "a b").stdout == "clean C:\\src\\ a b\r\n"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("a\nb", "line break"), ("a\rb", "line break"), ("x" * 9000, "8191")],
    ids=["LF", "CR", "long"],
)
def test_what_cmd_cannot_carry_is_refused(dejafail, text, complaint):
    dejafail.write("build.bat", "@echo ran\r\n")
    done = dejafail.run("run", "--", "build.bat", text, status=126)
    assert complaint in done.stderr and done.stdout == ""


def test_a_command_is_found_as_cmd_finds_it(dejafail):
    def found(name, **env):
        path = f'{windows_path(dejafail.folder)}\\first;;"{windows_path(dejafail.folder)}\\se;cond"'
        return dejafail.run("run", name, env={"WINEPATH": path, **env}).stdout.strip()

    dejafail.write("first/tool", "#!/bin/sh\n")
    dejafail.write("first/tool.exe/a-folder", "")
    dejafail.write("se;cond/tool.cmd", "@echo second\r\n")
    assert found("tool") == "second"
    dejafail.write("first/tool.cmd", "@echo first cmd\r\n")
    dejafail.write("first/tool.bat", "@echo first bat\r\n")
    dejafail.write("first/tool3.11.bat", "@echo dotted\r\n")
    assert [found(name) for name in ("TOOL", "tool.cmd", "tool3.11")] == ["first bat", "first cmd", "dotted"]
    assert found("tool", PATHEXT=".CMD;.BAT") == "first cmd"
    dejafail.write("tool.cmd", "@echo here\r\n")
    assert found("tool") == found(".\\tool") == "here"
    assert found("tool", NoDefaultCurrentDirectoryInExePath="1") == "first bat"


def test_a_command_that_cannot_start_is_named(dejafail):
    assert "no-such-tool: command not found" in dejafail.run("run", "no-such-tool", status=127).stderr
    dejafail.write("broken.exe", b"MZ" + bytes(200))
    assert "broken: " in dejafail.run("run", "broken", status=126).stderr


def test_input_and_output_pass_byte_for_byte(dejafail):
    sent = b"lf\ncrlf\r\n\x1a\0" + os.urandom(300_000)
    done = run_in_wine(dejafail, windows_exe(), "run", PROBE, "copy", stdin=sent)
    assert (done.returncode, done.stdout, done.stderr) == (0, sent, sent)


def test_outputs_that_share_a_handle_keep_their_order(dejafail):
    done = run_in_wine(dejafail, PROBE, "shared", windows_exe(), "run", PROBE, "turns")
    assert done.stdout.decode().split()[:200] == [str(number) for number in range(200)]


@pytest.mark.parametrize("code", [0, 1, 256, 259, 0x80070005, 0xC000013A, 0xFFFFFFFF])
def test_all_of_the_exit_code_is_kept(dejafail, code):
    assert status_of(dejafail, "run", PROBE, "exit", code)[0] == code


def test_a_failed_script_keeps_its_code_and_is_explained(dejafail):
    dejafail.write("build.log", missing_header("gauge"))
    dejafail.write("build.cmd", "@type build.log\r\n@exit /b 70000\r\n")
    code, messages = status_of(dejafail, "run", "build")
    assert code == 70000 and "gauge.h" in messages
    assert dejafail.json("last", status=(0, 1))["causes"][0]["subject"] == "gauge.h"


@pytest.mark.parametrize(("code", "name"), [(0xC0000005, "ACCESS_VIOLATION"), (0xC0000135, "DLL_NOT_FOUND")])
def test_a_silent_crash_is_named(dejafail, code, name):
    status, messages = status_of(dejafail, "run", PROBE, "exit", code)
    assert status == code and name in messages
    assert ("which DLL it lacks" in messages) == (name == "DLL_NOT_FOUND")


@pytest.mark.parametrize("crash", ["exception", "abort"])
def test_a_crash_while_explaining_leaves_the_result(dejafail, crash):
    exe = windows_exe("tests/dejafail_crashing")
    code, messages = status_of(dejafail, "run", PROBE, "exit", 70000, "error: no\n", exe=exe, env={"CRASH": crash})
    assert code == 70000 and "The command's result stands" in messages


def test_ctrl_c_reaches_the_command_whose_code_is_kept(dejafail):
    dejafail.exe = LAUNCHER
    terminal = Terminal(dejafail, PROBE, "console", windows_exe(), "run", "--retry", 2, PROBE, "wait", 7)
    terminal.expect(b"ready")
    terminal.type(b"\x03")
    terminal.finish()
    screen = (dejafail.folder / "screen").read_text()
    assert screen.split() == ["ready", "cleaned", "up", "status", "0x7"]


def test_the_command_ends_when_dejafail_is_killed(dejafail):
    def is_running():
        return b"doomed.exe" in run_in_wine(dejafail, "wmic", "process", "get", "name").stdout.replace(b"\0", b"")

    shutil.copy(PROBE, dejafail.folder / "doomed.exe")
    with dejafail.start("run", "doomed", "wait", 0, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ready\n" and is_running()
        process.kill()
    wait_until(lambda: not is_running(), seconds=60)


def test_a_daemon_neither_delays_the_end_nor_loses_its_output(dejafail):
    with dejafail.start("run", PROBE, "daemon", stdout=subprocess.PIPE) as process:
        assert process.wait(100) == 1
        dejafail.write("go", "")
        assert process.stdout.read() == b"late\n"


def test_git_is_not_taken_from_the_working_folder(dejafail, team):
    checkout = team.clone()
    shutil.copy(PROBE.with_name("dejafail_crashing.exe"), checkout / "git.exe")
    (checkout / "git.bat").write_text("@echo planted > planted\r\n")
    path = f".;;{windows_path(PROBE.parents[1] / 'bridges')}"
    command = ("run", "--record", "--json", PROBE, "exit", 1, missing_header("gauge"))
    dejafail.run(*command, cwd=checkout, env={"WINEPATH": path}, status=1)
    assert dejafail.run("export").stdout.count(team.first) >= 2
    assert not (checkout / "planted").exists()
