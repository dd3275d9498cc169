#include "importers/jira/markdown_writer.h"

void dj_markdown_add(dj_markdown *out, dj_str text) {
    while (text.len) {
        size_t feed = dj_str_find_char(text, '\n');
        dj_str line = feed == DJ_ABSENT ? text : dj_str_slice(text, 0, feed + 1);
        bool at_start = !out->text.len || dj_str_ends(dj_buf_str(&out->text), "\n");
        dj_buf_puts(&out->text, out->quoted && at_start && dj_str_trim(line).len ? "> " : "");
        dj_buf_add(&out->text, line);
        text = dj_str_from(text, line.len);
    }
}

void dj_markdown_break(dj_markdown *out, size_t feeds) {
    dj_str text = dj_buf_str(&out->text);
    size_t kept = text.len;
    size_t present = 0;
    while (kept && present < feeds && dj_is_space(text.ptr[kept - 1])) {
        present += text.ptr[--kept] == '\n';
    }
    dj_buf_truncate(&out->text, kept);
    for (size_t i = 0; kept && i < feeds; i++) {
        dj_buf_putc(&out->text, '\n');
    }
}

void dj_markdown_add_code(dj_markdown *out, dj_str code) {
    while (dj_str_starts(code, "\n") || dj_str_starts(code, "\r")) {
        code = dj_str_from(code, 1);
    }
    dj_str fence = dj_str_has(code, "```") ? DJ_STR("~~~~\n") : DJ_STR("```\n");
    dj_markdown_break(out, 2);
    dj_markdown_add(out, fence);
    dj_markdown_add(out, dj_str_trim_end(code));
    dj_markdown_break(out, 1);
    dj_markdown_add(out, fence);
    dj_markdown_break(out, 2);
}

void dj_markdown_add_link(dj_markdown *out, dj_str label, dj_str url) {
    if (!label.len || !url.len || dj_str_equal(label, url)) {
        dj_markdown_add(out, dj_str_or(label, url));
        return;
    }
    const dj_str parts[] = {DJ_STR("["), label, DJ_STR("]("), url, DJ_STR(")")};
    for (size_t i = 0; i < DJ_COUNT(parts); i++) {
        dj_markdown_add(out, parts[i]);
    }
}

void dj_markdown_set_quoted(dj_markdown *out, bool quoted) {
    dj_markdown_break(out, 2);
    out->quoted = quoted;
}

dj_str dj_markdown_finish(dj_markdown *out, dj_arena *arena) {
    return dj_str_trim(dj_arena_take(arena, &out->text));
}
