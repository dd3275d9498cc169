#include "text/unescape.h"

#include "text/phrase_list.h"
#include "text/terminal_codes.h"

enum { MAX_NESTING = 3, MAX_LEAD = 200 };

extern const dj_phrase_list dj_list_words_before_data, dj_list_words_in_quoted_log;

typedef struct {
    size_t start; /* of the opening quote, or its b */
    size_t content;
    size_t end; /* of the content: the closing quote, or the end of a line that was cut */
    size_t line_feeds;
    bool is_bytes;
    bool has_valid_escapes; /* every backslash starts a valid escape, so it is not a Windows path */
} literal;

static literal measure(dj_str text, size_t content, char quote) {
    literal found = {.content = content, .has_valid_escapes = true};
    size_t at = content;
    for (; at < text.len && text.ptr[at] != quote; at++) {
        if (text.ptr[at] == '\\' && at + 1 < text.len) {
            at++;
            found.line_feeds += text.ptr[at] == 'n';
            found.has_valid_escapes &= strchr("\\nrt'\"/xu0bef", text.ptr[at]) != NULL;
        }
    }
    found.end = at;
    return found;
}

/* The first literal from `at` on that holds a line feed. */
static bool find_literal(dj_str text, size_t at, literal *found) {
    for (; at < text.len; at++) {
        char quote = text.ptr[at];
        if (quote != '"' && quote != '\'') {
            continue;
        }
        bool is_bytes = at > 0 && text.ptr[at - 1] == 'b';
        size_t start = at - is_bytes;
        if (start > 0 && dj_is_alnum(text.ptr[start - 1])) {
            continue;
        }
        *found = measure(text, at + 1, quote);
        found->start = start;
        found->is_bytes = is_bytes;
        if (found->line_feeds && found->has_valid_escapes) {
            return true;
        }
        at = found->end;
    }
    return false;
}

/* A heuristic: a string that a test compares or a script prints is data, and stays in its line. */
static bool holds_log(dj_str lead, dj_str content, const literal *found) {
    lead = dj_str_from(lead, lead.len > MAX_LEAD ? lead.len - MAX_LEAD : 0);
    if (dj_list_match(&dj_list_words_before_data, lead)) {
        return false;
    }
    return (found->is_bytes && dj_str_trim(lead).len == 0) ||
           ((found->is_bytes || found->line_feeds > 1) && dj_list_match(&dj_list_words_in_quoted_log, content));
}

static size_t read_hex(dj_str text, size_t digits, uint32_t *value) {
    *value = 0;
    for (size_t i = 0; i < digits; i++) {
        if (i >= text.len || !dj_is_hex(text.ptr[i])) {
            return 0;
        }
        *value =
            *value << 4 | (uint32_t)(dj_is_digit(text.ptr[i]) ? text.ptr[i] - '0' : (text.ptr[i] | ' ') - 'a' + 10);
    }
    return digits;
}

/* Writes what a \u escape stands for, and returns how much it read after the u. Rust writes \u{1b}. */
static size_t decode_unicode(dj_str text, char **out) {
    uint32_t code = 0;
    size_t close = dj_str_starts(text, "{") ? dj_str_find_char(dj_str_slice(text, 0, 6), '}') : DJ_ABSENT;
    size_t used = close == DJ_ABSENT ? read_hex(text, 4, &code) : read_hex(dj_str_from(text, 1), close - 1, &code);
    if (!used || (code >= 0xD800 && code < 0xE000)) {
        *(*out)++ = '?';
        return used;
    }
    if (code >= 0x800) {
        *(*out)++ = (char)(0xE0 | code >> 12);
        *(*out)++ = (char)(0x80 | (code >> 6 & 0x3F));
    } else if (code >= 0x80) {
        *(*out)++ = (char)(0xC0 | code >> 6);
    }
    *(*out)++ = (char)(code >= 0x80 ? 0x80 | (code & 0x3F) : code);
    return close == DJ_ABSENT ? used : close + 1;
}

/* In place. Returns the new length. */
static size_t decode(char *text, size_t len) {
    static const char letters[] = "nrt0bef";
    static const char meanings[] = "\n\r\t\0\b\x1B\f";
    char *out = text;
    for (size_t at = 0; at < len;) {
        char c = text[at++];
        if (c != '\\' || at == len) {
            *out++ = c;
            continue;
        }
        c = text[at++];
        dj_str rest = {text + at, len - at};
        const char *letter = strchr(letters, c);
        uint32_t byte = 0;
        if (c == 'u') {
            at += decode_unicode(rest, &out);
        } else if (c == 'x' && read_hex(rest, 2, &byte)) {
            *out++ = (char)byte;
            at += 2;
        } else {
            *out++ = (char)(letter ? meanings[letter - letters] : c);
        }
    }
    return (size_t)(out - text);
}

static void add_unescaped(dj_lines *lines, dj_line line, int depth);

static void add_content(dj_lines *lines, const dj_line *line, const literal *found, int depth) {
    char *content = line->ptr + found->content;
    dj_str rest = {content, decode(content, found->end - found->content)};
    for (dj_str piece; rest.len;) {
        if (lines->count >= DJ_LINES_MAX) {
            piece = rest;
            rest.len = 0;
        } else {
            dj_str_next_line(&rest, &piece);
        }
        size_t first = lines->count;
        dj_terminal_add(lines, (dj_line){piece.len ? content + (piece.ptr - content) : content, (uint32_t)piece.len, 0,
                                         line->number});
        if (lines->count > first) {
            lines->items[lines->count - 1].flags |= line->flags & DJ_LINE_FENCED;
            add_unescaped(lines, lines->items[--lines->count], depth + 1);
        }
    }
}

static void add_unescaped(dj_lines *lines, dj_line line, int depth) {
    dj_str text = dj_line_str(&line);
    size_t done = 0;
    literal found;
    if (depth < MAX_NESTING && dj_unescape_applies(&line)) {
        /* Of a JSON log record, or a part of an enormous line, only the text matters. */
        bool is_record = dj_str_starts(text, "{\"") && dj_str_ends(text, "}");
        found = measure(text, 0, '\0');
        if (text.len > DJ_LINE_MAX && found.has_valid_escapes && found.line_feeds > 2 &&
            !find_literal(dj_str_slice(text, 0, MAX_LEAD), 0, &(literal){0})) {
            add_content(lines, &line, &found, depth);
            return;
        }
        for (size_t at = 0; find_literal(text, at, &found); at = found.end + 1) {
            dj_str content = dj_str_slice(text, found.content, found.end);
            if (is_record || holds_log(dj_str_slice(text, done, found.start), content, &found)) {
                dj_lines_add_part(lines, &line, done, is_record ? done : found.start);
                add_content(lines, &line, &found, depth);
                done = found.end < text.len ? found.end + 1 : text.len;
            }
        }
        done = is_record && done ? text.len : done;
    }
    if (done) {
        dj_lines_add_part(lines, &line, done, text.len);
    } else {
        dj_lines_add(lines, line);
    }
}

void dj_unescape_add(dj_lines *lines, dj_line line) {
    add_unescaped(lines, line, 0);
}
