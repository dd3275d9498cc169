"""The tables that lead from an undefined symbol to the library to link."""

import re
from collections import Counter
from pathlib import Path

from .debian import Release, output
from .names import Judge
from .table import Row, Table, chosen

INTERNAL = re.compile(r"sqlite3[A-Za-z]|fgh?[A-Z_]|avpriv_|mc_|jinit_")
FAMILY = 5  # so many symbols with one prefix show that it is the library's
WINDOWS_PACKAGE = "mingw-w64-x86-64-dev"


def exported(release: Release, package: str, file: str) -> set[str]:
    """The C names that a new program can link to. One with a single @ is kept only for old programs."""
    path = min(release.unpacked(package).rglob(f"{file}*"))
    lines = output("nm", "--dynamic", "--defined-only", path)
    return set(re.findall(r"^\w+ [TWiDBRV] ([A-Za-z]\w*)(?:@@\S+)?$", lines, re.MULTILINE))


def prefix(symbol: str) -> str:
    found = re.match(
        r"[A-Za-z0-9]+_(?=.)|[a-z]+(?=[A-Z])|[A-Z][a-z]+(?=[A-Z])|X(?=[A-Z])|[A-Z]{2,}(?=[A-Z][a-z]|[a-z])", symbol
    )
    return found[0] if found else ""


def telling(symbols: set[str], flag: str, judge: Judge) -> set[str]:
    """Leaves out what a project could have named a function of its own."""
    if flag == "-lm":
        return {name for name in symbols if not re.search(r"f(?:32|64|128)|^[jy][01n][fl]?$|^gamma$|^finite$", name)}
    families = Counter(map(prefix, symbols))

    def is_telling(name: str) -> bool:
        start = prefix(name).rstrip("_")
        if not start:
            return len(name) >= 6 and not judge.is_generic(name)
        return families[prefix(name)] >= FAMILY and (not judge.is_word(start) or start.lower() in flag.lower()[2:])

    return {name for name in symbols if is_telling(name) and not INTERNAL.match(name)}


def without_shared(rows: list[Row], found: list[set[str]]) -> list[Row]:
    """Adds to each row the symbols that no other row has."""
    owners = Counter(name for row, names in zip(rows, found, strict=True) for name in names | row.names["symbols"])
    for row, names in zip(rows, found, strict=True):
        row.names["symbols"] |= {name for name in names if owners[name] == 1}
    return rows


def titles(flag: str) -> set[str]:
    """What people call the library in a search: `curl` or `libcurl` for `-lcurl`. Two letters are too few."""
    found = re.match(r"-l([\w+]+)|-(pthread)", flag)
    name = (found[1] or found[2]).lower() if found else ""
    return {title for title in (name, f"lib{name}") if name and len(title) > 2}


def unix(release: Release, judge: Judge) -> Table:
    rows = chosen("symbols")
    always_linked = exported(release, "libc6", "libc.so.6")
    found = [
        telling(exported(release, row.values["package"], row.values["file"]) - always_linked, row.values["flag"], judge)
        if "file" in row.values
        else set()
        for row in rows
    ]
    for row in rows:
        row.names["titles"] = titles(row.values["flag"])
    return Table("the libraries' dynamic symbols", "library flag titles[nocase] symbols[]", without_shared(rows, found))


def imported(folder: Path, library: str) -> set[str]:
    lines = output("nm", "--defined-only", folder / f"usr/x86_64-w64-mingw32/lib/lib{library}.a")
    return set(re.findall(r" I __imp_([A-Za-z]\w+)$", lines, re.MULTILINE))


def windows(release: Release, judge: Judge) -> Table:
    """Only the functions that a header declares count, since a DLL exports many that nobody can call."""
    folder = release.unpacked(WINDOWS_PACKAGE)
    declared: set[str] = set()
    for header in release.unpacked("mingw-w64-common").glob("usr/share/mingw-w64/include/**/*.h"):
        declared.update(re.findall(r"(\w+) ?\(", header.read_text(encoding="utf-8", errors="replace")))
    wanted = declared - imported(folder, "kernel32")
    rows = chosen("windows-libraries")
    found = [
        {name for name in imported(folder, row.values["library"]) & wanted if not judge.is_word(name)}
        if row.values["library"] != "ntdll"  # which also exports much of the C library
        else set()
        for row in rows
    ]
    return Table("MinGW-w64's import libraries", "library symbols[]", without_shared(rows, found))
