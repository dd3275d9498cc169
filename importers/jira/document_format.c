/* Atlassian Document Format: a tree of typed nodes. */
#include "base/wordlist.h"
#include "importers/jira/jira.h"
#include "importers/jira/markdown_writer.h"
#include "importers/json/fields.h"

static void add_text(dj_markdown *out, const cJSON *node) {
    dj_str tick = {0};
    dj_str url = {0};
    DJ_FIELD_EACH(mark, dj_field(node, "marks")) {
        tick = dj_str_is(dj_json_str(mark, "type"), "code") ? DJ_STR("`") : tick;
        url = dj_str_or(url, dj_json_str(dj_field(mark, "attrs"), "href"));
    }
    dj_markdown_add(out, tick);
    dj_markdown_add_link(out, dj_json_str(node, "text"), tick.len ? DJ_STR("") : url);
    dj_markdown_add(out, tick);
}

static void add_code(dj_markdown *out, const cJSON *node) {
    dj_buf code = {0};
    DJ_FIELD_EACH(part, dj_field(node, "content")) {
        dj_buf_add(&code, dj_str_is(dj_json_str(part, "type"), "hardBreak") ? DJ_STR("\n") : dj_json_str(part, "text"));
    }
    dj_markdown_add_code(out, dj_buf_str(&code));
    out->text.status = code.status != DJ_OK ? code.status : out->text.status;
    dj_buf_free(&code);
}

static void add_node(dj_markdown *out, const cJSON *node) {
    dj_str type = dj_json_str(node, "type");
    const cJSON *attributes = dj_field(node, "attrs");
    if (dj_str_is(type, "codeBlock")) {
        add_code(out, node);
        return;
    }
    bool opens_quote = dj_str_is(type, "blockquote") && !out->quoted;
    if (opens_quote) {
        dj_markdown_set_quoted(out, true);
    }
    dj_markdown_add(out, dj_str_of(dj_str_is(type, "hardBreak") ? "\n" : dj_str_is(type, "listItem") ? "* " : ""));
    dj_markdown_add(out, dj_str_of(dj_str_is(type, "heading") ? "### " : ""));
    if (dj_is_listed(type, "mention emoji status inlineCard blockCard embedCard")) {
        dj_markdown_add(out, dj_json_str(dj_field_either(attributes, "text", "url"), NULL));
    }
    add_text(out, node);
    DJ_FIELD_EACH(child, dj_field(node, "content")) {
        add_node(out, child);
    }
    if (opens_quote) {
        dj_markdown_set_quoted(out, false);
    } else if (dj_is_listed(type, "paragraph heading taskItem decisionItem blockCard embedCard")) {
        dj_markdown_break(out, 2);
    }
}

dj_str dj_jira_from_document(dj_arena *arena, const cJSON *document) {
    dj_markdown out = {0};
    add_node(&out, document);
    return dj_markdown_finish(&out, arena);
}
