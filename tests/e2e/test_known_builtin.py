"""The shipped knowledge, as a user with no database meets it."""

import pytest
from samples import fix_texts

NO_ZLIB = "pack.c:1:10: fatal error: zlib.h: No such file or directory\n"


def match(dejafail, log, *options):
    return dejafail.json("match", *options, "-", stdin=log, status=(0, 1))


def undefined(*symbols):
    lines = [f"/usr/bin/ld: a.c:(.text+0x1): undefined reference to `{symbol}'" for symbol in symbols]
    return "\n".join([*lines, "collect2: error: ld returned 1 exit status\n"])


def found_ids(dejafail, *arguments):
    return [result["id"] for result in dejafail.json("search", *arguments, status=(0, 1))["results"]]


def test_a_table_makes_the_fix_specific(dejafail):
    answer = match(dejafail, NO_ZLIB)
    assert answer["verdict"] == "known"
    assert [found["ref"] for found in answer["matches"]] == ["builtin:missing-header"]
    assert "apt-get install zlib1g-dev" in fix_texts(answer)[0]


def test_it_can_be_left_out(dejafail):
    answer = match(dejafail, NO_ZLIB, "--no-builtin")
    assert (answer["verdict"], answer["matches"]) == ("new", [])


def test_advice_does_not_make_a_failure_known(dejafail):
    answer = match(dejafail, NO_ZLIB.replace("zlib.h", "our_codec.h"))
    assert (answer["verdict"], answer["matches"]) == ("new", [])
    assert answer["causes"][0]["advice"]


def test_a_missing_dll_is_not_blamed_for_the_next_commands_error(dejafail):
    log = 'FAILED: [code=3221225781] gen.h\ncmd.exe /C "gen.exe"\nFAILED: [code=1] b.h\nerror: b.fbs has no root\n'
    [cause] = [cause for cause in match(dejafail, log)["causes"] if "b.fbs" in cause["text"]]
    assert "DLL" not in cause.get("advice", "")


@pytest.mark.parametrize("symbols", [["sqrt", "pow"], ["sqrt", "pow", "sin", "cos", "tan"]])
def test_symbols_of_one_library_give_its_flag(dejafail, symbols):
    assert "`-lm`" in fix_texts(match(dejafail, undefined(*symbols)))[0]


@pytest.mark.parametrize("symbols", [["sqrt", "our_root"], ["sqrt", "dlopen"], ["main", "our_root"]])
def test_a_group_that_one_fix_does_not_mend_is_not_known(dejafail, symbols):
    assert match(dejafail, undefined(*symbols))["verdict"] == "new"


@pytest.mark.parametrize(("config", "shown"), [("cuda", "cuda"), ("a;b", "CONFIG"), ("/home/mira/a", "CONFIG")])
def test_only_plain_words_of_a_log_enter_a_fix(dejafail, config, shown):
    answer = match(dejafail, f"ERROR: Config value '{config}' is not defined in any .rc file\n")
    assert f"build:{shown}" in fix_texts(answer)[0]


def test_your_own_fix_comes_first(dejafail):
    dejafail.run("known", "add", "--literal", "zlib.h: No such file", "Use the build image.")
    fixes = fix_texts(match(dejafail, NO_ZLIB))
    assert fixes[0] == "Use the build image."
    assert "zlib1g-dev" in fixes[1]


def test_the_fix_for_the_logs_system_comes_first(dejafail):
    error = "CMake Error at CMakeLists.txt:2 (project):\n  No CMAKE_CXX_COMPILER could be found.\n"
    windows = "-- Selecting Windows SDK version 10.0.22621.0 to target Windows 10.0.22631.\nC:\\work\\ring>cmake .\n"
    assert "apt-get" in fix_texts(match(dejafail, error))[0]
    assert "Visual Studio" in fix_texts(match(dejafail, windows + error))[0]


def test_search_needs_every_word(dejafail):
    assert found_ids(dejafail, "C1128")[0] == "builtin:msvc-bigobj"
    assert found_ids(dejafail, "C1128", "gfortran") == []


def test_search_knows_the_names_in_tables(dejafail):
    assert "builtin:missing-header" in found_ids(dejafail, "sqlite3.h")


@pytest.mark.parametrize(
    ("words", "entry", "shown"),
    [
        ("openssl header not found", "missing-header", "apt-get install libssl-dev"),
        ("why are my SQLite3 headers missing?", "missing-header", "apt-get install libsqlite3-dev"),
        ("zlib.h: No such file or directory", "missing-header", "apt-get install zlib1g-dev"),
        ("undefined reference to pthread", "link-library-flag", "Add `-pthread`"),
        ("libcurl undefined reference", "link-library-flag", "Add `-lcurl`"),
        ("gradle out of memory", "jvm-heap", "JVM"),
        ("node-gyp cannot find python", "node-gyp-python", "needs Python"),
        ("how to fix npm peer dependencies conflicting", "npm-peer-conflict", "peer"),
    ],
)
def test_search_takes_a_question_in_plain_words(dejafail, words, entry, shown):
    first = dejafail.json("search", words)["results"][0]
    assert first["id"] == f"builtin:{entry}"
    assert shown in first["snippet"]


def test_search_names_no_package_for_an_unknown_library_or_for_two(dejafail):
    assert found_ids(dejafail, "atlastiles header not found") == []
    results = dejafail.json("search", "openssl zlib header not found")["results"]
    assert "NAME" in next(result["snippet"] for result in results if result["id"] == "builtin:missing-header")


@pytest.mark.parametrize(
    "message",
    [
        '`"pkg-config" "--libs" "--cflags" "alsa"` did not exit successfully: exit status: 1\n'
        "  error: could not find system library 'alsa' required by the 'alsa-sys' crate",
        "\n  pkg-config exited with status code 1\n  > pkg-config --libs --cflags alsa\n\n"
        "  The system library `alsa` required by crate `alsa-sys` was not found.",
        '`"pkg-config" "--libs" "--cflags" "alsa"` did not exit successfully: exit code: 1\n'
        "  --- stderr\n  Package alsa was not found in the pkg-config search path.",
    ],
)
def test_a_build_script_that_panics_for_a_library_gets_its_package(dejafail, message):
    log = f"  --- stderr\n  thread 'main' panicked at build.rs:13:18:\n  {message}\n"
    assert "apt-get install libasound2-dev" in fix_texts(match(dejafail, log))[0]


def test_a_command_in_backticks_stays_in_its_message(dejafail):
    message = "`protoc --proto_path=api --out gen cart.proto shop.proto` failed with status 3"
    (cause,) = match(dejafail, f"thread 'main' panicked at build.rs:13:18:\n{message}\n")["causes"]
    assert message in cause["text"]


def test_search_filters_by_the_tool_of_the_examples(dejafail):
    assert {"builtin:msvc-bigobj", "builtin:mingw-too-many-sections"} <= set(found_ids(dejafail, "sections"))
    assert found_ids(dejafail, "sections", "--tool", "as") == ["builtin:mingw-too-many-sections"]


@pytest.mark.parametrize("name", ["builtin:link-fpic", "builtin:link-fpic#1"])
def test_show_gives_the_entry_with_its_evidence(dejafail, name):
    entry = dejafail.json("show", name)
    assert entry["id"] == "builtin:link-fpic"
    assert "reproduced" in entry["evidence"]


def test_show_names_an_unknown_id(dejafail):
    assert "builtin:no-such-entry" in dejafail.run("show", "builtin:no-such-entry", status=(1, 2)).stderr


@pytest.mark.parametrize(
    "log",
    [
        "a.c:3:5: error: expected ';' before 'puts'\n    3 |  x puts(\"No space left on device\");\n      |    ^~~~\n",
        "a.c:3:2: error: use of undeclared identifier 'warn'\n warn(\"recompile with -fPIC\");\n ^\n",
        "FAILED test_disk.py::test_full - AssertionError: assert 'ok' == 'No space left on device'\n",
    ],
)
def test_a_message_that_is_only_quoted_is_not_known(dejafail, log):
    assert match(dejafail, log)["verdict"] == "new"


def test_a_symbol_at_the_end_of_a_long_list_counts_too(dejafail):
    assert match(dejafail, undefined("sqrt", "pow", "sin", "cos"))["verdict"] == "known"
    assert match(dejafail, undefined("sqrt", "pow", "sin", "plot_axis"))["verdict"] == "new"


def test_a_symbol_is_known_however_the_linker_spells_it(dejafail):
    gnu = "/usr/bin/ld: main.o: in function `main':\nmain.c:(.text+0x1a): undefined reference to `deflate'\n"
    apple = (
        "Undefined symbols for architecture arm64:\n"
        '  "_deflate", referenced from:\n'
        "      _main in main.o\n"
        "ld: symbol(s) not found for architecture arm64\n"
    )
    dejafail.run("import", "-", stdin=gnu)
    for log, symbol in ((gnu, "deflate"), (apple, "_deflate")):
        stored, shipped = dejafail.json("match", "-", stdin=log)["matches"]
        assert "-lz" in shipped["fixes"][0]["text"]
        assert stored["why"][0] == shipped["why"][0] == f"same undefined symbol: {symbol}"


@pytest.mark.parametrize("command", ["explain", "match"])
def test_the_logs_own_advice_is_shown_as_the_logs_and_makes_nothing_known(dejafail, command):
    log = "Error: the tile index is stale\nRun `make tiles` and commit the result.\n"
    answer = dejafail.json(command, "-", stdin=log, status=(0, 1))
    assert answer["causes"][0]["suggestions"] == [{"line": 2, "text": "Run `make tiles` and commit the result."}]
    assert answer.get("verdict", "new") == "new"
    assert "Log says" in dejafail.run(command, "-", stdin=log, status=(0, 1)).stdout
