"""A cause keeps its identity in any code page, even one that uchardet misreads, as it does CP850."""

import pytest

WESTERN = ["cp1252", "cp850"]
HEADER = "a.c(3): fatal error C1083: "
SYMBOL = "a.obj : error LNK2019: "


def identity(dejafail, log):
    cause = dejafail.json("explain", "-", stdin=log)["causes"][0]
    return cause.get("subject"), cause["fingerprint"]


@pytest.mark.parametrize(
    ("line", "subject", "code_pages"),
    [
        (HEADER + 'Datei (Include) kann nicht geöffnet werden: "zlib.h": No such file', "zlib.h", WESTERN),
        (HEADER + "Impossible d'ouvrir le fichier include\xa0: 'zlib.h'\xa0: No such file", "zlib.h", WESTERN),
        (SYMBOL + 'Verweis auf nicht aufgelöstes externes Symbol "deflate" in Funktion "main".', "deflate", WESTERN),
        (SYMBOL + "símbolo externo não resolvido, deflate, referenciado na função main", "deflate", WESTERN),
        (SYMBOL + "ссылка на неразрешенный внешний символ deflate в функции main.", "deflate", ["cp1251", "cp866"]),
        (SYMBOL + "未解決の外部シンボル deflate が関数 main で参照されました", "deflate", ["cp932"]),
        ("LINK : fatal error LNK1561: le point d'entrée doit être défini", None, WESTERN),
    ],
)
def test_the_code_page_changes_no_identity(dejafail, line, subject, code_pages):
    expected = identity(dejafail, f"{line}\n".encode())
    assert expected[0] == subject
    for code_page in code_pages:
        assert identity(dejafail, f"{line}\r\n".encode(code_page)) == expected, code_page


def test_chinese_words_beside_a_latin_name_still_count(dejafail):
    cannot_connect, cannot_start = (f"error: 无法{verb}Redis\n".encode() for verb in ("连接", "启动"))
    assert identity(dejafail, cannot_connect) != identity(dejafail, cannot_start)
