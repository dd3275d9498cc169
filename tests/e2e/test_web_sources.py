"""What the page shows of a pack and of a repository's entries, in a real browser."""

import pytest
from browsing import DESKTOP, PHONE
from source_samples import ENTRY_FIX, ENTRY_LOG, PACK_LOG, write_entry, write_pack

pytest_plugins = ["serve_fixture", "web_fixture"]

FROM_PACK = "From the pack engine-1.2"


@pytest.fixture
def server(dejafail, serve):
    write_entry(dejafail)
    return serve("--pack", write_pack(dejafail))


def controls(page):
    """All that could change something. The buttons that copy text are left out."""
    labels = page.texts("main button:not(.copy), main summary, main textarea, main input")
    return [label for label in labels if not label.startswith(("Copy", "Clear"))]


def test_a_packs_answer_names_it_and_leads_to_read_only_pages(page):
    page.open()
    page.paste(PACK_LOG)
    page.expect(".fix .badge", FROM_PACK)
    assert "It worked" not in controls(page)
    assert page.texts(".evidence .badge").count(FROM_PACK) == 2

    page.click("Walrus fails")
    page.expect("h1", "Walrus fails")
    assert FROM_PACK in page.texts("header .badge")
    assert controls(page) == []

    page.find(".columns .list .title").click()
    page.expect(".heading .badge", FROM_PACK)
    assert "pack%3Aengine-1.2%3AF1" in page.browser.current_url
    assert len(page.all(".list .title")) == 2
    assert "libquill-dev" in page.texts(".fix")[0]
    assert controls(page) == []

    page.open("show/pack:engine-1.2:X1")
    assert FROM_PACK in page.texts(".fix .badge")
    assert controls(page) == []


def test_an_entry_names_its_file_and_cannot_be_changed(page):
    page.open()
    page.paste(ENTRY_LOG)
    page.expect(".fix .badge", "From the repository")
    assert "It worked" not in controls(page)
    page.click("The inkwell headers were not fetched")
    page.expect("header code", ".dejafail/known/inkwell.json")
    assert page.texts(".fix .prose") == [ENTRY_FIX]
    assert (page.texts("main h2"), controls(page)) == (["Fixes"], [])


@pytest.mark.parametrize("log", [PACK_LOG, ENTRY_LOG], ids=["pack", "entry"])
def test_a_fix_added_under_a_read_only_answer_is_the_servers_own_and_comes_first(page, server, log):
    page.open()
    page.paste(log)
    page.click("Add a fix")
    page.find("textarea").send_keys("Use the system's copy.")
    page.click("Add fix")
    page.expect(".fix .prose", "Use the system's copy.")
    own, theirs = page.texts(".fix")[:2]
    assert "Use the system's copy." in own
    assert "It worked" in own
    assert "From the" in theirs
    assert server.api("GET", "stats")["fixes"] == 1


def test_search_results_name_their_source(page):
    page.open("search?q=walrus")
    assert page.texts(".list .badge").count(FROM_PACK) == 2
    page.open("search?q=inkwell")
    assert page.texts(".list .badge")[0] == "From the repository"


def test_the_pages_fit_a_phone_and_can_be_read(page):
    for place in ("search?q=walrus", "show/pack:engine-1.2:R1", "show/pack:engine-1.2:F1", "show/repo:inkwell"):
        for size, scheme in ((DESKTOP, "light"), (PHONE, "dark")):
            page.emulate(size, scheme)
            page.open(place)
            assert page.layout_faults() == [], (place, size)
