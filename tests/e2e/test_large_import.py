"""An import of several batches runs on several threads, and must end as if it had not."""

import sqlite3
from contextlib import closing

from samples import comment, counts, dump, solved_issue

ISSUES = 900
PADDING = "".join(f"{'Building the engine ' * 10}step {step}\n" for step in range(100))


def records():
    for number in range(1, ISSUES + 1):
        issue = solved_issue(number, f"part{number % 9}.h", f"libpart{number}-dev")
        issue["body"] += PADDING
        if number % 3 == 0:
            pull = {"number": ISSUES + number, "html_url": f"https://github.com/acme/engine/pull/{ISSUES + number}"}
            merged = {"merged_at": "2025-03-20T12:00:00Z"}
            yield {**pull, "title": "Find the header", "body": f"Fixes #{number}", "pull_request": merged}
        yield issue
        if number % 5 == 0:
            later = comment(number, 2, "visitor", f"For me `export PART{number}_HOME=/opt` fixed it.")
            yield {**issue, "updated_at": "2025-05-01T12:00:00Z", "comments": [*issue["comments"], later]}


def derived(dejafail):
    queries = (
        "SELECT * FROM causes ORDER BY report, position",
        "SELECT report, cause, failure, standing, score, text FROM shown_fixes ORDER BY report, text",
        "SELECT * FROM word_counts",
    )
    with closing(sqlite3.connect(dejafail.db)) as db:
        return [db.execute(query).fetchall() for query in queries]


def test_it_derives_what_a_reindex_does(dejafail):
    assert counts(dejafail.json("import", dejafail.write("large.jsonl", dump(*records())))) == (ISSUES, 0, 0)
    imported = derived(dejafail)
    texts = [fix[-1] for fix in imported[1]]
    assert sum("Find the header" in text for text in texts) == ISSUES // 3
    assert sum("_HOME" in text for text in texts) == ISSUES // 5
    dejafail.run("reindex")
    assert derived(dejafail) == imported
