#include "render/escape.h"

#include "base/utf8.h"
#include "render/scratch.h"

static bool is_control(uint32_t c) {
    return c < 0x20 || (c >= 0x7F && c <= 0x9F);
}

/* Invisible characters and direction marks, which could disguise a command. */
static bool is_invisible(uint32_t c) {
    return c == 0xAD || c == 0x61C || (c >= 0x200B && c <= 0x200F) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2060 && c <= 0x206F) || c == 0xFEFF;
}

static void escape(dj_buf *out, dj_str text, bool keep_layout) {
    for (size_t at = 0, length = 0; at < text.len; at += length) {
        uint32_t c = 0;
        length = dj_utf8_decode(dj_str_from(text, at), &c);
        if (length == 0) {
            length = 1;
            dj_utf8_encode(out, DJ_REPLACEMENT_CHARACTER);
        } else if (c == '\n' || c == '\t') {
            dj_buf_putc(out, (char)(keep_layout ? c : ' '));
        } else if (is_invisible(c) || dj_str_starts(dj_str_from(text, at), "\r\n")) {
            continue;
        } else if (is_control(c)) {
            dj_buf_printf(out, "\\x%02x", c);
        } else {
            dj_buf_add(out, dj_str_slice(text, at, at + length));
        }
    }
}

void dj_escape_line(dj_buf *out, dj_str text) {
    escape(out, text, false);
}

void dj_escape_lines(dj_buf *out, dj_str text) {
    escape(out, text, true);
}

/* GitHub obeys ##[NAME], Azure Pipelines ##vso[NAME] and TeamCity ##teamcity[NAME]. */
static bool starts_hash_command(dj_str text) {
    return text.ptr[0] == '#' && (dj_str_starts(text, "##[") || dj_str_starts_nocase(text, "##vso[") ||
                                  dj_str_starts_nocase(text, "##teamcity["));
}

/* The runner trims Unicode spaces too, so only visible ASCII counts. */
static bool follows_blank_start(dj_str text, size_t at) {
    while (at > 0 && text.ptr[at - 1] != '\n' && (text.ptr[at - 1] <= ' ' || text.ptr[at - 1] > '~')) {
        at--;
    }
    return at == 0 || text.ptr[at - 1] == '\n';
}

/* Puts a space after the first byte of each `pair` that starts a command. */
static void break_commands(dj_buf *text, const char *pair) {
    dj_str whole = dj_buf_str(text);
    dj_buf safe = {0};
    size_t done = 0;
    for (size_t at = 0, skipped = 0; (skipped = dj_str_find(dj_str_from(whole, at), dj_str_of(pair))) != DJ_ABSENT;
         at++) {
        at += skipped;
        if (pair[0] == '#' ? starts_hash_command(dj_str_from(whole, at)) : follows_blank_start(whole, at)) {
            dj_buf_add(&safe, dj_str_slice(whole, done, at + 1));
            dj_buf_putc(&safe, ' ');
            done = at + 1;
        }
    }
    if (done && text->status == DJ_OK) {
        dj_buf_add(&safe, dj_str_from(whole, done));
        dj_buf_free(text);
        *text = safe;
    } else {
        dj_buf_free(&safe);
    }
}

void dj_escape_workflow_commands(dj_buf *text) {
    break_commands(text, "##");
    break_commands(text, "::");
}

void dj_escape_json(dj_buf *out, const cJSON *document) {
    dj_buf printed = {0};
    dj_json_print(&printed, document);
    dj_str text = dj_buf_str(&printed);
    size_t done = 0;
    for (size_t at = 0; at < text.len; at++) {
        if (text.ptr[at] > '#' && text.ptr[at] <= '~') {
            continue;
        }
        dj_str rest = dj_str_from(text, at);
        uint32_t c = (unsigned char)rest.ptr[0];
        size_t length = c < 0x80 ? 1 : dj_utf8_decode(rest, &c);
        if (length == 0) {
            dj_buf_add(out, dj_str_slice(text, done, at));
            dj_utf8_encode(out, DJ_REPLACEMENT_CHARACTER);
            done = at + 1;
        } else if (c != '\n' && (is_control(c) || is_invisible(c) || starts_hash_command(rest))) {
            dj_buf_add(out, dj_str_slice(text, done, at));
            dj_buf_printf(out, "\\u%04x", c);
            done = at + length;
        }
        at += length ? length - 1 : 0;
    }
    dj_buf_add(out, dj_str_from(text, done));
    dj_release_into(out, &printed);
}
