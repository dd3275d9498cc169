"""The libraries that load on first use, or are linked with the build option DEJAFAIL_LINK_LIBRARIES.

test_remote.py runs libcurl and libmicrohttpd in both kinds of build.
"""

import lzma
import os
import subprocess

import pytest
from conftest import EXE

LINKED = os.environ.get("DEJAFAIL_LINK_LIBRARIES") == "1"
ERROR = "main.c:3:10: fatal error: zlib.h: Нет такого файла или каталога"
LOG = f"Сборка проекта началась, проверяются зависимости и заголовочные файлы\n{ERROR}\nкомпиляция прервана.\n"


@pytest.mark.parametrize("library", ["libarchive", "libcurl", "libmicrohttpd", "libuchardet"])
def test_start_up_loads_a_library_only_if_the_build_links_it(library):
    loaded = subprocess.run(["ldd", EXE], capture_output=True, text=True, check=True).stdout
    assert "libsqlite3" in loaded
    assert (library in loaded) == LINKED


def test_libarchive_unpacks_a_log(dejafail):
    log = dejafail.write("build.log.xz", lzma.compress(LOG.encode()))
    assert dejafail.json("explain", log)["causes"][0]["text"] == ERROR


def test_uchardet_finds_the_encoding_of_a_log(dejafail):
    log = dejafail.write("build.log", LOG.encode("cp1251"))
    assert dejafail.json("explain", log)["causes"][0]["text"] == ERROR
