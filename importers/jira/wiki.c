/* Only what a diagnosis or a fix depends on is converted: code, quotes, headings and links. */
#include "importers/jira/jira.h"
#include "importers/jira/markdown_writer.h"

enum { LONGEST_MARK = 500 };

/* The length of "{NAME}" or "{NAME:OPTIONS}" at the start of the text, or 0. */
static size_t macro_length(dj_str text, const char *name) {
    dj_str inner = dj_str_slice(text, 1, LONGEST_MARK);
    dj_str after = dj_str_from(inner, strlen(name));
    if (!dj_str_starts_nocase(inner, name) || (!dj_str_starts(after, "}") && !dj_str_starts(after, ":"))) {
        return 0;
    }
    size_t close = dj_str_find_char(inner, '}');
    return close == DJ_ABSENT ? 0 : close + 2;
}

/* Each of these returns how much of `rest` it used, or 0 if its mark is not there. */
static size_t convert_block(dj_markdown *out, dj_str rest, const char *name, dj_str end) {
    size_t open = macro_length(rest, name);
    if (!open) {
        return 0;
    }
    dj_str code = dj_str_from(rest, open);
    code = dj_str_slice(code, 0, dj_str_find_nocase(code, end));
    dj_markdown_add_code(out, code);
    return rest.len - dj_str_trim_start(dj_str_from(rest, open + code.len + end.len)).len;
}

static size_t convert_macro(dj_markdown *out, dj_str rest) {
    size_t used = convert_block(out, rest, "code", DJ_STR("{code}"));
    used = used ? used : convert_block(out, rest, "noformat", DJ_STR("{noformat}"));
    used = used ? used : macro_length(rest, "color");
    used = used ? used : macro_length(rest, "panel");
    if (!used && macro_length(rest, "quote")) {
        dj_markdown_set_quoted(out, !out->quoted);
        return rest.len - dj_str_trim_start(dj_str_from(rest, macro_length(rest, "quote"))).len;
    }
    size_t close =
        dj_str_starts(rest, "{{") ? dj_str_find(dj_str_slice(rest, 0, LONGEST_MARK), DJ_STR("}}")) : DJ_ABSENT;
    if (!used && close != DJ_ABSENT && !dj_str_has(dj_str_slice(rest, 0, close), "\n")) {
        dj_markdown_add(out, DJ_STR("`"));
        dj_markdown_add(out, dj_str_slice(rest, 2, close));
        dj_markdown_add(out, DJ_STR("`"));
        return close + 2;
    }
    return used;
}

static size_t convert_link(dj_markdown *out, dj_str rest) {
    dj_str inner = dj_str_slice(rest, 1, LONGEST_MARK);
    size_t close = dj_str_find_char(inner, ']');
    inner = dj_str_slice(inner, 0, close == DJ_ABSENT ? 0 : close);
    size_t bar = dj_str_find_char(inner, '|');
    dj_str url = bar == DJ_ABSENT ? inner : dj_str_from(inner, bar + 1);
    if (!dj_str_starts(url, "http://") && !dj_str_starts(url, "https://")) {
        return 0;
    }
    dj_markdown_add_link(out, dj_str_slice(inner, 0, bar), dj_str_slice(url, 0, dj_str_find_char(url, '|')));
    return close + 2;
}

static size_t convert_line_start(dj_markdown *out, dj_str rest) {
    if (dj_str_starts(rest, "bq. ")) {
        dj_markdown_add(out, DJ_STR("> "));
        return strlen("bq. ");
    }
    if (dj_str_starts(rest, "# ")) {
        dj_markdown_add(out, DJ_STR("1. "));
        return strlen("# ");
    }
    if (rest.len > 3 && rest.ptr[0] == 'h' && rest.ptr[1] >= '1' && rest.ptr[1] <= '6' && rest.ptr[2] == '.') {
        dj_markdown_add(out, dj_str_from(DJ_STR("###### "), (size_t)('6' - rest.ptr[1])));
        return 3 + (rest.ptr[3] == ' ');
    }
    return 0;
}

dj_str dj_jira_from_wiki(dj_arena *arena, dj_str text) {
    dj_markdown out = {0};
    for (size_t at = 0, used = 0; at < text.len; at += used) {
        dj_str rest = dj_str_from(text, at);
        used = at == 0 || text.ptr[at - 1] == '\n' ? convert_line_start(&out, rest) : 0;
        used = used ? used : rest.ptr[0] == '{' ? convert_macro(&out, rest) : 0;
        used = used ? used : rest.ptr[0] == '[' ? convert_link(&out, rest) : 0;
        if (!used) {
            do {
                used++;
            } while (used < rest.len && rest.ptr[used - 1] != '\n' && rest.ptr[used] != '{' && rest.ptr[used] != '[');
            dj_markdown_add(&out, dj_str_slice(rest, 0, used));
        }
    }
    return dj_markdown_finish(&out, arena);
}
