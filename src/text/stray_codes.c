#include "text/stray_codes.h"
#include "text/phrase_list.h"

#define NO_BREAK_SPACE "\xC2\xA0"

extern const dj_phrase_list dj_list_escape_spellings;

/* A line being cleaned in place. */
typedef struct {
    char *text;
    size_t len;
    size_t read;
    size_t written;
    bool coloured; /* the line had a colour code, so an ambiguous "[1m" counts as one too */
} cleaner;

static dj_str unread(const cleaner *c) {
    return (dj_str){c->text + c->read, c->len - c->read};
}

/* The length of the colour code that starts the text, from its bracket on, or 0. */
static size_t code_length(dj_str text) {
    size_t end = 1;
    while (end < text.len && (dj_is_digit(text.ptr[end]) || text.ptr[end] == ';')) {
        end++;
    }
    return end < text.len && (text.ptr[end] == 'm' || text.ptr[end] == 'K') ? end + 1 : 0;
}

/* Drops a colour code whose escape character was lost or spelled out. */
static bool skip_code_left_as_text(cleaner *c) {
    dj_str rest = unread(c);
    size_t end = code_length(rest);
    if (end-- == 0) {
        return false;
    }
    size_t spelled = dj_list_match(&dj_list_escape_spellings, (dj_str){c->text, c->written});
    dj_str after = dj_str_from(rest, end + 1);
    bool is_duration = dj_str_starts(after, "]") || dj_str_starts(after, "s]") ||
                       (after.len > 1 && dj_is_digit(after.ptr[after.ptr[0] == ' ']) && rest.ptr[1] != '0' && end < 3);
    bool is_word = end == 1 && rest.ptr[end] == 'm' && after.len && dj_is_lower(after.ptr[0]);
    if (!spelled && (c->coloured ? is_word : end == 1 || is_duration)) {
        return false;
    }
    c->written -= spelled;
    c->read += end + 1;
    c->coloured = true;
    return true;
}

/* A byte order mark, or a picture of a carriage return. */
static bool is_unprinted(dj_str text) {
    return dj_str_starts(text, "\xEF\xBB\xBF") || dj_str_starts(text, "␍");
}

static bool skip_invisible(cleaner *c) {
    dj_str rest = unread(c);
    if (is_unprinted(rest)) {
        c->read += 3;
        return true;
    }
    if (dj_str_starts(rest, NO_BREAK_SPACE)) {
        c->read += 2;
        c->text[c->written++] = ' ';
        return true;
    }
    return false;
}

bool dj_starts_with_stray_code(dj_str text) {
    return text.ptr[0] == '[' ? code_length(text) : is_unprinted(text) || dj_str_starts(text, NO_BREAK_SPACE);
}

void dj_remove_stray_codes(dj_line *line) {
    cleaner c = {.text = line->ptr, .len = line->len};
    while (c.read < c.len) {
        char first = c.text[c.read];
        if (first == '[' ? !skip_code_left_as_text(&c) : !(first & 0x80) || !skip_invisible(&c)) {
            c.text[c.written++] = c.text[c.read++];
        }
    }
    line->len = (uint32_t)c.written;
}
