"""A pack and a repository's entries, for the tests of the server, its client and its page."""

import json

from serving import issue, missing_header

PACK_LOG = missing_header("quill")
PACK_FIX = "Run `apt install libquill-dev`."
ENTRY_LOG = missing_header("inkwell")
ENTRY_FIX = "Run scripts/fetch-inkwell.sh first."


def write_pack(dejafail, name="engine-1.2"):
    """A pack whose one failure has two reports and a fix. Gives its path."""
    dump = issue(1, "Walrus fails", PACK_LOG, PACK_FIX, "That fixed it, thanks!") + issue(2, "Walrus again", PACK_LOG)
    dejafail.run("import", dejafail.write("tracker.jsonl", dump), "--db", "tracker.db")
    dejafail.run("pack", f"{name}.pack", "--db", "tracker.db")
    return dejafail.folder / f"{name}.pack"


def write_entry(dejafail, name="inkwell", fix=ENTRY_FIX, encoding="utf-8"):
    """Makes the working folder a checkout, with an entry for the missing header NAME.h. Gives the entry's path."""
    (dejafail.folder / ".git").mkdir(exist_ok=True)
    entry = {
        "id": name,
        "title": f"The {name} headers were not fetched",
        "match": [{"same_as_example": True}],
        "fixes": [{"text": fix, "standing": "confirmed"}],
        "examples": [missing_header(name).splitlines()[1]],
    }
    return dejafail.write(f".dejafail/known/{name}.json", json.dumps([entry], ensure_ascii=False).encode(encoding))
