"""Small logs and threads for the tests of the knowledge base."""

import json


def missing_header(header, source="src/main.c"):
    return (
        f"cc -c {source} -o out.o\n"
        f"{source}:3:10: fatal error: {header}: No such file or directory\n"
        "compilation terminated.\n"
        "make: *** [Makefile:4: out.o] Error 1\n"
    )


def comment(number, index, author, body, **fields):
    return {
        "html_url": f"https://github.com/acme/engine/issues/{number}#issuecomment-{index}",
        "user": {"login": author},
        "created_at": f"2025-03-{index + 2:02}T12:00:00Z",
        "body": body,
        **fields,
    }


def issue(number, body, *replies, **fields):
    """A GitHub issue by `reporter`. Each reply is an author and a text."""
    return {
        "number": number,
        "html_url": f"https://github.com/acme/engine/issues/{number}",
        "title": f"Build trouble {number}",
        "user": {"login": "reporter"},
        "state": "closed",
        "created_at": "2025-03-01T12:00:00Z",
        "updated_at": "2025-04-01T12:00:00Z",
        "body": body,
        "comments": [comment(number, index, *reply) for index, reply in enumerate(replies)],
        **fields,
    }


def fenced(log):
    return f"The build stops here:\n\n```\n{log}```\n"


def solved_issue(number, header, package, **fields):
    advice = ("maintainer", f"Install the headers with `apt install {package}`.")
    return issue(number, fenced(missing_header(header)), advice, ("reporter", "That fixed it, thanks!"), **fields)


def dump(*issues):
    return "".join(json.dumps(one) + "\n" for one in issues)


def store(dejafail, *issues):
    return dejafail.json("import", dejafail.write("issues.jsonl", dump(*issues)))


def store_log(dejafail, log, *options):
    """Returns the report's id."""
    return dejafail.json("import", "-", *options, stdin=log)["report"]


def match(dejafail, log, *options):
    return dejafail.json("match", "-", "--no-builtin", *options, stdin=log, status=(0, 1))


def same(answer):
    return [found["id"] for found in answer["matches"] if found["relation"] == "same"]


def fixes(answer):
    return [fix["text"] for fix in answer["matches"][0]["fixes"]]


def fix_texts(answer):
    return [fix["text"] for found in answer["matches"] for fix in found["fixes"]]


def votes(fix):
    return fix["standing"], fix.get("confirmations", 0), fix.get("rejections", 0)


def counts(result):
    return result["added"], result["updated"], result["unchanged"]


def failure_of(dejafail, report):
    return dejafail.json("show", report)["causes"][0]["failure"]


def ids(items):
    return [item["id"] for item in items]


def shown_fixes(dejafail, owner, *options):
    return [fix["text"] for fix in dejafail.json("show", owner, *options)["fixes"]]


def two_failures(first, second):
    """A log with two independent causes."""
    return missing_header(first, "one.c") + missing_header(second, "two.c")


def stored_bytes(dejafail):
    """The database with its journals."""
    files = dejafail.db.parent.glob(f"{dejafail.db.name}*")
    return b"".join(path.read_bytes() for path in files if not path.name.endswith("-shm"))


def is_sound(dejafail):
    return {check["status"] for check in dejafail.json("doctor")["checks"]} == {"ok"}
