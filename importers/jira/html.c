/* The HTML that Jira renders from wiki text. Anything that is not one of its tags stays as text. */
#include "base/utf8.h"
#include "base/wordlist.h"
#include "importers/jira/jira.h"
#include "importers/jira/markdown_writer.h"
#include "text/html_entity.h"

typedef struct {
    dj_markdown out;
    dj_buf pending; /* text since the last tag that mattered */
    bool in_code;
    dj_str link;
    size_t quotes;
} conversion;

typedef struct {
    dj_str whole;
    dj_str name;
    bool closes;
} tag;

static bool read_tag(dj_str rest, tag *found) {
    enum { LONGEST_TAG = 2000 };
    found->closes = dj_str_starts(rest, "</");
    size_t start = 1 + found->closes;
    size_t end = start;
    while (end < rest.len && dj_is_alnum(rest.ptr[end])) {
        end++;
    }
    found->name = dj_str_slice(rest, start, end);
    if (end == rest.len || !dj_is_one_of(rest.ptr[end], " />") ||
        !dj_is_listed(found->name, "p br span a div pre tt code li ul ol b i u em strong del ins sub sup cite font img "
                                   "hr blockquote h1 h2 h3 h4 h5 h6 table tbody thead tr td th")) {
        return false;
    }
    size_t close = dj_str_find_char(dj_str_slice(rest, 0, LONGEST_TAG), '>');
    found->whole = dj_str_slice(rest, 0, close + 1);
    return close != DJ_ABSENT;
}

static void decode_entities(dj_buf *out, dj_str text) {
    for (size_t at; (at = dj_str_find_char(text, '&')) != DJ_ABSENT;) {
        dj_html_entity entity = dj_html_entity_at(dj_str_from(text, at));
        dj_buf_add(out, dj_str_slice(text, 0, at));
        dj_utf8_encode(out, entity.character ? entity.character : '&');
        text = dj_str_from(text, at + (entity.character ? entity.length : 1));
    }
    dj_buf_add(out, text);
}

static void flush(conversion *c) {
    dj_buf plain = {0};
    decode_entities(&plain, dj_buf_str(&c->pending));
    dj_str text = dj_buf_str(&plain);
    if (c->in_code) {
        dj_markdown_add_code(&c->out, text);
    } else if (c->link.len) {
        dj_markdown_add_link(&c->out, text, c->link);
    } else {
        bool at_line_start = dj_str_ends(dj_buf_str(&c->out.text), "\n");
        dj_markdown_add(&c->out, at_line_start ? dj_str_trim_start(text) : text);
    }
    c->out.text.status = plain.status != DJ_OK ? plain.status : c->out.text.status;
    c->link = DJ_STR("");
    dj_buf_free(&plain);
    dj_buf_truncate(&c->pending, 0);
}

/* Jira's own links to issues and people are left as the key or the name. */
static dj_str link_target(dj_str anchor) {
    size_t start = dj_str_find(anchor, DJ_STR("href=\"http"));
    if (start == DJ_ABSENT || dj_str_has(anchor, "issue-link") || dj_str_has(anchor, "user-hover")) {
        return DJ_STR("");
    }
    dj_str url = dj_str_from(anchor, start + strlen("href=\""));
    return dj_str_slice(url, 0, dj_str_find_char(url, '"'));
}

static void apply_tag(conversion *c, const tag *t) {
    if (c->in_code && !dj_is_listed(t->name, "pre")) {
        dj_buf_puts(&c->pending, dj_is_listed(t->name, "br") ? "\n" : "");
        return;
    }
    flush(c);
    if (dj_is_listed(t->name, "pre")) {
        c->in_code = !t->closes;
    } else if (dj_is_listed(t->name, "a")) {
        c->link = link_target(t->whole);
    } else if (dj_is_listed(t->name, "tt code")) {
        dj_markdown_add(&c->out, DJ_STR("`"));
    } else if (dj_is_listed(t->name, "blockquote")) {
        c->quotes = t->closes ? c->quotes - (c->quotes > 0) : c->quotes + 1;
        dj_markdown_set_quoted(&c->out, c->quotes > 0);
    } else if (dj_is_listed(t->name, "br li tr")) {
        dj_markdown_break(&c->out, 1);
        dj_markdown_add(&c->out, dj_str_of(dj_is_listed(t->name, "li") && !t->closes ? "* " : ""));
    } else if (dj_is_listed(t->name, "p ul ol table hr h1 h2 h3 h4 h5 h6")) {
        dj_markdown_break(&c->out, 2);
        bool is_heading = t->name.len == 2 && dj_is_digit(t->name.ptr[1]) && !t->closes;
        dj_markdown_add(&c->out,
                        is_heading ? dj_str_from(DJ_STR("###### "), (size_t)('6' - t->name.ptr[1])) : DJ_STR(""));
    } else if (dj_is_listed(t->name, "td th") && t->closes) {
        dj_markdown_add(&c->out, DJ_STR(" "));
    }
}

dj_str dj_jira_from_html(dj_arena *arena, dj_str html) {
    conversion c = {0};
    while (html.len) {
        tag found;
        if (html.ptr[0] == '<' && read_tag(html, &found)) {
            apply_tag(&c, &found);
            html = dj_str_from(html, found.whole.len);
        } else {
            size_t next = dj_str_find_char(dj_str_from(html, 1), '<');
            dj_str text = next == DJ_ABSENT ? html : dj_str_slice(html, 0, next + 1);
            dj_buf_add(&c.pending, text);
            html = dj_str_from(html, text.len);
        }
    }
    flush(&c);
    arena->failed |= c.pending.status != DJ_OK;
    dj_buf_free(&c.pending);
    return dj_markdown_finish(&c.out, arena);
}
