#include "importers/json/object_end.h"

#include "base/wordlist.h"
#include "importers/source.h"

enum { LOOKAHEAD = 256 };

/* Release 0.1.0 exported a report with all its occurrences as one line, of up to 256 MiB. */
enum { EXPORTED_RECORD_LIMIT = 256 << 20, EXPORTED_VALUE_LIMIT = 16 << 20 };

typedef struct {
    dj_json_extent result;
    bool done;
    size_t at;
    size_t indent; /* of the record, if it starts its line */
    size_t depth;
    char open[DJ_JSON_DEPTH_LIMIT];
    size_t excess_depth;
    bool too_deep;
    char previous; /* the last token's last byte */
    size_t values;
    bool in_string;
    size_t string_start;
    bool is_record;    /* has a key that records have */
    bool is_named;     /* has one that only records have */
    bool holds_record; /* a nested object has such a key */
    bool is_exported;
    bool at_list_key;
    bool too_large;
} scanner;

static void note_key(scanner *s, dj_str key) {
    static const char naming_keys[] = "number iid key dejafail";
    static const char record_keys[] = "id number title body summary key iid issue pull payload bug_id dejafail";
    if (s->depth == 1 && !s->is_named) {
        s->is_exported = dj_str_is(key, "dejafail");
        s->is_named = dj_is_listed(key, naming_keys);
        s->is_record = s->is_record || dj_is_listed(key, record_keys);
        s->at_list_key = dj_is_listed(key, "issues items bugs data results");
    } else if (!s->is_record && !s->holds_record) {
        s->holds_record = dj_is_listed(key, record_keys);
    }
}

static void stop(scanner *s, dj_json_outcome outcome) {
    s->result.outcome = outcome;
    s->done = true;
}

/* Whether the line after the feed at `at` opens an object where the record itself did. */
static bool next_line_starts_record(const scanner *s, dj_str text) {
    dj_str line = dj_str_slice(text, s->at + 1, s->at + LOOKAHEAD);
    return s->indent < line.len && line.ptr[s->indent] == '{' &&
           dj_str_trim_start(dj_str_slice(line, 0, s->indent)).len == 0;
}

static void scan_line_feed(scanner *s, dj_str text) {
    if (s->excess_depth) {
        stop(s, DJ_JSON_BROKEN);
        return;
    }
    if (next_line_starts_record(s, text)) {
        if (s->in_string && dj_str_starts(dj_str_from(text, s->at + 1 + s->indent), "{\"")) {
            stop(s, DJ_JSON_BROKEN);
            return;
        }
        s->result.resume = s->result.resume || s->in_string ? s->result.resume : s->at;
    }
    s->at++;
}

/* A quote ends a string only before punctuation, so that one missing quote does not invert all later strings. */
static void scan_quote(scanner *s, dj_str text) {
    size_t next = s->at + 1;
    while (next < text.len && next < s->at + LOOKAHEAD - 1 && (text.ptr[next] == ' ' || text.ptr[next] == '\t')) {
        next++;
    }
    char after = (char)(next < text.len ? text.ptr[next] : '\n');
    if (after == ':' && !s->too_large) {
        note_key(s, dj_str_slice(text, s->string_start, s->at));
    }
    s->in_string = !(after == ':' || after == ',' || after == '}' || after == ']' || dj_is_space(after));
    s->at++;
}

static void scan_string(scanner *s, dj_str text, size_t end) {
    s->at += strcspn(text.ptr + s->at, "\"\\\n");
    if (s->at >= end) {
        s->at = s->at < text.len ? s->at : text.len;
    } else if (text.ptr[s->at] == '"') {
        scan_quote(s, text);
    } else if (text.ptr[s->at] == '\n') {
        scan_line_feed(s, text);
    } else {
        s->result.needs_mending |= dj_str_starts(dj_str_from(text, s->at), "\\u0000");
        s->at += s->at + 1 < text.len && text.ptr[s->at + 1] != '\n' ? 2 : 1;
    }
}

static void scan_opening(scanner *s, char c) {
    if (s->depth == DJ_JSON_DEPTH_LIMIT) {
        s->too_deep = true;
        s->excess_depth++;
        s->at++;
    } else if (s->depth && s->open[s->depth - 1] == '{' && s->previous != ':') {
        stop(s, DJ_JSON_BROKEN); /* a brace was lost, and this starts the next record */
    } else if (s->depth == 1 && s->at_list_key && (c == '[' || !s->is_record)) {
        stop(s, DJ_JSON_WRAPPER);
    } else {
        s->open[s->depth++] = c;
        s->at++;
    }
}

static void scan_closing(scanner *s, char c) {
    if (s->excess_depth) {
        s->excess_depth--;
        s->at++;
        return;
    }
    if (c == ']' && s->depth == 1) {
        stop(s, DJ_JSON_BROKEN);
        return;
    }
    while (c == '}' && s->open[s->depth - 1] == '[') {
        s->depth--;
    }
    s->depth -= c == '}' || s->open[s->depth - 1] == '[';
    s->at++;
    if (s->depth == 0) {
        stop(s, DJ_JSON_WHOLE);
    }
}

static void scan_token(scanner *s, dj_str text) {
    char c = text.ptr[s->at];
    if (c == '\n') {
        scan_line_feed(s, text);
    } else if (c == '{' || c == '[') {
        scan_opening(s, c);
    } else if (c == '}' || c == ']') {
        scan_closing(s, c);
    } else {
        s->in_string = c == '"';
        s->string_start = ++s->at;
    }
    s->values += c == ',' || c == '{' || c == '[';
    if (!dj_is_space(c)) {
        s->previous = c;
    }
}

static bool is_wrapper(const scanner *s) {
    return s->holds_record && !s->is_record && !s->too_large && !s->too_deep;
}

static bool is_past_limit(const scanner *s) {
    return s->is_exported ? s->at > EXPORTED_RECORD_LIMIT || s->values > EXPORTED_VALUE_LIMIT
                          : s->at > DJ_RECORD_LIMIT || s->values > DJ_JSON_VALUE_LIMIT;
}

dj_json_extent dj_json_find_object_end(dj_unread *unread) {
    scanner s = {.indent = unread->line_begun ? SIZE_MAX : unread->column};
    unread->held.limit = (size_t)3 * EXPORTED_RECORD_LIMIT; /* what was read before may not be dropped yet */
    while (!s.done) {
        dj_str text = dj_unread_peek(unread, s.at + 2 * LOOKAHEAD);
        size_t end = unread->ended ? text.len : text.len - LOOKAHEAD;
        while (!s.done && s.at < end) {
            if (s.in_string) {
                scan_string(&s, text, end);
            } else {
                scan_token(&s, text);
            }
        }
        if (s.too_large || is_past_limit(&s)) {
            if (is_wrapper(&s)) {
                break;
            }
            s.too_large = true;
            dj_unread_drop(unread, s.at);
            s.at = 0;
        }
        if (!s.done && unread->ended && s.at >= dj_unread_text(unread).len) {
            stop(&s, DJ_JSON_CUT);
        }
    }
    s.result.len = s.at;
    s.result.resume = s.result.resume && !s.too_large ? s.result.resume : s.at;
    s.result.outcome = s.too_deep ? DJ_JSON_TOO_DEEP : s.result.outcome;
    s.result.outcome = s.too_large ? DJ_JSON_TOO_LARGE : is_wrapper(&s) ? DJ_JSON_WRAPPER : s.result.outcome;
    return s.result;
}
