#include "text/redact/decoded_view.h"

#include "base/lanes.h"
#include "text/html_entity.h"

enum { LONGEST_COLOUR_CODE = 48 };

/* `length` bytes of source that stand for one character, or for none. */
typedef struct {
    size_t length;
    char character;
} escape;

static void add_piece(dj_view *view, dj_arena *arena, dj_str text, dj_range source) {
    if (text.len) {
        DJ_PUSH(arena, &view->pieces, (dj_view_piece){view->text.len, source});
        dj_buf_add(&view->text, text);
    }
}

void dj_view_copy(dj_view *view, dj_arena *arena, dj_str source, dj_range range) {
    add_piece(view, arena, dj_str_slice(source, range.start, range.end), range);
}

/* The printable ASCII character that two hex digits name, or 0. */
static char hex_character(dj_str text) {
    if (text.len < 2 || !dj_is_hex(text.ptr[0]) || !dj_is_hex(text.ptr[1])) {
        return 0;
    }
    int value = 0;
    for (size_t i = 0; i < 2; i++) {
        value = value * 16 + (dj_is_digit(text.ptr[i]) ? text.ptr[i] - '0' : dj_to_lower(text.ptr[i]) - 'a' + 10);
    }
    return (char)((value >= ' ' && value <= '~') || value == '\n' ? value : 0);
}

/* `lead` bytes spell the escape character. */
static escape colour_code(dj_str text, size_t lead) {
    dj_str rest = dj_str_slice(text, lead, LONGEST_COLOUR_CODE);
    if (dj_str_starts(rest, "(B")) {
        return (escape){lead + 2, 0};
    }
    if (!dj_str_starts(rest, "[")) {
        return (escape){0};
    }
    size_t end = 1;
    while (end < rest.len && rest.ptr[end] >= '0' && rest.ptr[end] <= '?') {
        end++;
    }
    return (escape){end < rest.len && dj_is_alpha(rest.ptr[end]) ? lead + end + 1 : 0, 0};
}

static escape percent_escape(dj_str text) {
    size_t digits = dj_str_starts(text, "%25") && hex_character(dj_str_from(text, 3)) ? 3 : 1; /* encoded twice */
    char character = hex_character(dj_str_from(text, digits));
    return (escape){character ? digits + 2 : 0, character};
}

/* Leaves \n, \r and \t alone, since Windows paths hold them too, as in C:\new. */
static escape backslash_escape(dj_str text) {
    static const char *const spellings_of_esc[] = {"x1b", "u001b", "033", "u{1b}", "e"};
    size_t run = 1;
    while (run < text.len && text.ptr[run] == '\\') {
        run++;
    }
    dj_str rest = dj_str_from(text, run);
    for (size_t i = 0; i < DJ_COUNT(spellings_of_esc); i++) {
        if (rest.len && dj_to_lower(rest.ptr[0]) == spellings_of_esc[i][0] &&
            dj_str_starts_nocase(rest, spellings_of_esc[i])) {
            escape colour = colour_code(rest, strlen(spellings_of_esc[i]));
            if (colour.length) {
                return (escape){run + colour.length, 0};
            }
        }
    }
    if (rest.len && (rest.ptr[0] == '/' || rest.ptr[0] == '"' || rest.ptr[0] == '\'')) {
        return (escape){run + 1, rest.ptr[0]};
    }
    size_t lead = dj_str_starts(rest, "u00") ? 3 : dj_str_starts(rest, "x");
    char character = hex_character(dj_str_from(rest, lead));
    if (lead && character && (lead == 3 || !dj_is_alnum(character))) { /* \x64 is a folder */
        return (escape){run + lead + 2, character};
    }
    return (escape){run > 1 ? run : 0, '\\'};
}

static escape html_escape(dj_str text) {
    dj_html_entity entity = dj_html_entity_at(text);
    return (escape){dj_html_entity_is_printable_ascii(entity) ? entity.length : 0, (char)entity.character};
}

static escape escape_at(dj_str text) {
    switch (text.ptr[0]) {
    case '\033':
        return colour_code(text, 1);
    case '^':
        return dj_str_starts(text, "^[") ? colour_code(text, 2) : (escape){0};
    case '%':
        return percent_escape(text);
    case '\\':
        return backslash_escape(text);
    case '&':
        return html_escape(text);
    case '\r':
        return (escape){dj_str_starts(text, "\r\n"), 0};
    default:
        return (escape){1, 0}; /* a NUL, as UTF-16 leaves between letters */
    }
}

/* The next byte that may start an escape. */
static size_t next_candidate(dj_str source, size_t at) {
    for (; at + DJ_LANES <= source.len; at += DJ_LANES) {
        dj_lanes c = dj_lanes_at(source.ptr + at);
        unsigned found = dj_lanes_bits((c == '\0') | (c == '\033') | (c == '^') | (c == '%') | (c == '\\') |
                                       (c == '&') | (c == '\r'));
        if (found) {
            return at + (size_t)__builtin_ctz(found);
        }
    }
    static const bool marks[256] = {['\0'] = 1, ['\033'] = 1, ['^'] = 1, ['%'] = 1, ['\\'] = 1, ['&'] = 1, ['\r'] = 1};
    while (at < source.len && !marks[(unsigned char)source.ptr[at]]) {
        at++;
    }
    return at;
}

void dj_view_decode(dj_view *view, dj_arena *arena, dj_str source) {
    size_t copied = 0;
    dj_buf_reserve(&view->text, source.len);
    for (size_t at = next_candidate(source, 0); at < source.len; at = next_candidate(source, at + 1)) {
        escape found = escape_at(dj_str_from(source, at));
        if (found.length) {
            dj_view_copy(view, arena, source, (dj_range){copied, at});
            copied = at + found.length;
            add_piece(view, arena, (dj_str){&found.character, found.character != 0}, (dj_range){at, copied});
            at = copied - 1;
        }
    }
    dj_view_copy(view, arena, source, (dj_range){copied, source.len});
}

size_t dj_view_piece_at(const dj_view *view, size_t offset) {
    size_t low = 0;
    size_t high = view->pieces.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (view->pieces.items[middle].offset <= offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

static dj_range source_of_byte(const dj_view *view, size_t offset) {
    size_t index = dj_view_piece_at(view, offset);
    const dj_view_piece *piece = &view->pieces.items[index];
    size_t end = index + 1 < view->pieces.count ? piece[1].offset : view->text.len;
    size_t start = piece->source.start + (offset - piece->offset);
    return (dj_range){start, offset + 1 == end ? piece->source.end : start + 1};
}

dj_range dj_view_source(const dj_view *view, dj_range range) {
    return (dj_range){source_of_byte(view, range.start).start, source_of_byte(view, range.end - 1).end};
}

bool dj_view_is_escaped(const dj_view *view, size_t offset) {
    dj_range source = source_of_byte(view, offset);
    return source.end - source.start > 1;
}
