"""The address of a verdict, in a real browser. test_share.py has the choice of its lines."""

import base64
import gzip
import json

import pytest
from selenium.webdriver import Keys
from serving import missing_header
from web_samples import FIX, LOG, TWO_CAUSES, fixes_of, store

pytest_plugins = ["serve_fixture", "web_fixture"]

UNEXPLAINED_TARGETS = "".join("ok\n" * 40 + f"make: *** [Makefile:8: part{n}.o] Error 1\n" for n in range(60))


def pasted(page, log):
    """Gives the verdict's address."""
    page.open()
    page.paste(log)
    page.find(".verdict")
    return page.browser.current_url


def shown(page):
    page.find(".verdict")
    return [
        page.texts(part)
        for part in ("h1", ".cause h2", ".marked", ".fix .prose", "main > .note", ".fix-column summary")
    ]


def packed(text):
    return base64.urlsafe_b64encode(gzip.compress(text.encode())).decode().rstrip("=")


def test_the_link_to_a_verdict_carries_its_lines_and_no_secret(page, server):
    store(server, LOG, FIX)
    page.open()
    page.paste("far from the cause\n" + "ok\n" * 500 + "export DB_PASSWORD=c0rrect-h0rse-42\n" + LOG)
    page.expect("h1", "Seen before")
    page.click("Copy link")
    page.expect("#toast", "Link copied")
    link = page.clipboard()
    carried = gzip.decompress(base64.urlsafe_b64decode(link.split("lines=")[1] + "==")).decode()
    assert "DB_PASSWORD" in carried
    assert "c0rrect" not in carried
    assert "far from" not in carried
    page.open(link)
    assert (page.texts("h1"), page.texts(".marked .number")) == (["Seen before"], ["504"])
    assert server.api("GET", "stats")["reports"] == 1


@pytest.mark.parametrize(
    ("log", "title"),
    [
        pytest.param(json.dumps({"output": LOG}), "Seen before", id="in JSON"),
        pytest.param("ok\n" * 2000 + TWO_CAUSES, "Partly seen before", id="two causes"),
        pytest.param(LOG + UNEXPLAINED_TARGETS, "Partly seen before", id="unlisted failures"),
    ],
)
def test_a_reload_back_and_the_link_show_what_the_sender_saw(page, server, log, title):
    store(server, LOG, FIX)
    link = pasted(page, log)
    seen = shown(page)
    assert seen[0] == [title]
    assert seen[-1].count("Add a fix") == len(seen[1])
    page.click("Failures")
    page.find(".failure")
    page.browser.back()
    assert shown(page) == seen
    page.browser.refresh()
    assert shown(page) == seen
    page.open(link)
    assert shown(page) == seen


@pytest.mark.parametrize("through_link", [False, True])
def test_a_fix_is_added_to_a_new_cause_that_is_not_the_first(page, server, through_link):
    link = pasted(page, TWO_CAUSES)
    if through_link:
        page.open(link)
    page.all(".fix-column summary")[1].click()
    page.find("details[open] textarea").send_keys("Vendor inkwell.", Keys.CONTROL, Keys.ENTER)
    page.expect(".verdict", "Only 1 of the 2 causes has a fix.")
    causes = server.api("POST", "match", TWO_CAUSES)["causes"]
    assert [fixes_of(server, cause["failure"]) for cause in causes] == [[], ["Vendor inkwell."]]
    page.open(link)
    assert page.texts(".cause + .cause .fix .prose") == ["Vendor inkwell."]


@pytest.mark.parametrize("stored", [False, True])
def test_a_fix_for_a_common_message_shows_through_the_link(page, server, stored):
    log = "".join(f"step {n}\n" for n in range(50)) + "Segmentation fault (core dumped)\n"
    if stored:
        store(server, log)
    link = pasted(page, log)
    page.open(link)
    page.click("Add a fix")
    page.find("details[open] textarea").send_keys("Raise the stack limit.", Keys.CONTROL, Keys.ENTER)
    page.expect(".fix .prose", "Raise the stack limit.")
    page.open(link)
    assert page.texts(".fix .prose") == ["Raise the stack limit."]
    assert server.api("GET", "stats")["reports"] == 1


def test_a_link_of_the_first_release_opens(page, server):
    store(server, LOG, FIX)
    page.open("match?lines=" + packed("\n" * 500 + LOG))
    assert (page.texts("h1"), page.texts(".marked .number")) == (["Seen before"], ["502"])


def test_a_link_that_is_cut_short_says_so(page):
    page.open(pasted(page, LOG)[:-12])
    assert "damaged or cut short" in page.texts("main")[0]


def test_a_made_up_link_shows_no_fix(page, server):
    store(server, LOG, FIX)
    answer = json.dumps(server.api("POST", "match", LOG)["matches"][0]["fixes"])
    page.open(f"match?key=R1&lines={packed(missing_header('inkwell') + answer)}")
    page.find(".verdict")
    assert page.all(".fix") == []
    assert page.texts(".cause .badge") == ["New"]
