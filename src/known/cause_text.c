#include "known/cause_text.h"

#include "base/utf8.h"
#include "base/wordlist.h"

static bool is_single_quote(uint32_t c) {
    return c == '`' || c == 0x2018 || c == 0x2019;
}

dj_str dj_flatten_literal(dj_arena *arena, dj_str text) {
    dj_buf out = {0};
    while (text.len) {
        size_t plain = 0;
        while (plain < text.len && (signed char)text.ptr[plain] > ' ' && text.ptr[plain] != '`') {
            plain++;
        }
        if (plain) {
            dj_buf_add(&out, dj_str_slice(text, 0, plain));
            text = dj_str_from(text, plain);
            continue;
        }
        uint32_t c = 0;
        size_t length = dj_utf8_decode(text, &c);
        dj_str rest = dj_str_from(text, length ? length : 1);
        if (dj_is_space(text.ptr[0])) {
            dj_buf_putc(&out, ' ');
            rest = dj_str_trim_start(rest);
        } else if (length && is_single_quote(c)) {
            dj_buf_putc(&out, '\'');
        } else {
            dj_buf_add(&out, dj_str_slice(text, 0, text.len - rest.len));
        }
        text = rest;
    }
    return dj_arena_take(arena, &out);
}

dj_str dj_flatten_cause(dj_arena *arena, dj_str text) {
    return dj_flatten_literal(arena, dj_str_trim(text));
}

/* Whether it has the margin of a compiler's source listing: "12 | code", or "| ^~~" below it. */
static bool has_margin(dj_str line) {
    size_t at = 0;
    while (at < line.len && (line.ptr[at] == ' ' || dj_is_digit(line.ptr[at]))) {
        at++;
    }
    return dj_str_starts(dj_str_from(line, at), "| ");
}

/* Whether the first line only points at the line above, as "    ^~~" does. */
static bool starts_with_pointer(dj_str text) {
    dj_str line = {0};
    dj_str_next_line(&text, &line);
    for (size_t i = 0; i < line.len; i++) {
        if (!dj_is_one_of(line.ptr[i], " \t^~")) {
            return false;
        }
    }
    return dj_str_has(line, "^");
}

dj_str dj_unquoted_cause(dj_arena *arena, dj_str text) {
    dj_buf out = {0};
    for (dj_str line; dj_str_next_line(&text, &line);) {
        bool is_source = out.len && (has_margin(line) || starts_with_pointer(text));
        size_t comparison = dj_str_has(line, " == ") ? dj_str_find(line, DJ_STR(" assert ")) : DJ_ABSENT;
        dj_buf_add(&out, dj_str_slice(line, 0, is_source ? 0 : comparison));
        dj_buf_putc(&out, '\n');
    }
    return dj_flatten_cause(arena, dj_arena_take(arena, &out));
}
