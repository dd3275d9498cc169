#include "text/terminal_codes.h"

#include "base/lanes.h"
#include "base/wordlist.h"
#include "text/stray_codes.h"

enum { ESCAPE = 0x1B, BELL = 0x07, SAME_START = 6 };

void dj_terminal_start(dj_terminal *terminal, char *text, size_t len) {
    terminal->text = text;
    terminal->len = len;
    terminal->read = terminal->lines_with_controls = terminal->first_block = terminal->blocks = 0;
    terminal->is_one_line = false;
}

static void scan_from(dj_terminal *t, size_t block) {
    size_t start = block * DJ_SCAN_BLOCK;
    size_t whole = start < t->len ? (t->len - start - 1) / DJ_SCAN_BLOCK : 0;
    char last[DJ_SCAN_BLOCK + 1] = {0}; /* the NULs make the text's end a stop */
    if (!whole) {
        memcpy(last, t->text + start, t->len - start);
    }
    t->first_block = block;
    t->blocks = whole > DJ_TERMINAL_BLOCKS ? DJ_TERMINAL_BLOCKS : whole ? whole : 1;
    dj_scanner_best()->mark_stops(whole ? t->text + start : last, t->blocks, t->stops);
}

/* The first offset from `at` on that the scanner marks, or the text's length. */
static inline size_t next_stop(dj_terminal *t, size_t at) {
    for (;; at = (at | (DJ_SCAN_BLOCK - 1)) + 1) {
        if (at / DJ_SCAN_BLOCK - t->first_block >= t->blocks) {
            scan_from(t, at / DJ_SCAN_BLOCK);
        }
        uint64_t stops = t->stops[at / DJ_SCAN_BLOCK - t->first_block] >> at % DJ_SCAN_BLOCK;
        if (stops) {
            return at + (size_t)__builtin_ctzll(stops);
        }
    }
}

static dj_str text_from(const dj_terminal *t, size_t at) {
    return (dj_str){t->text + at, t->len - at};
}

static size_t string_length(dj_str text) {
    size_t at = 1;
    while (at < text.len && text.ptr[at] != BELL && text.ptr[at] != ESCAPE && text.ptr[at] != '\r' &&
           text.ptr[at] != '\n') {
        at++;
    }
    return at;
}

static inline size_t control_sequence_length(dj_str text) {
    size_t at = 2;
    if (text.len >= at + DJ_LANES) { /* avoids a loop whose last branch is mispredicted */
        dj_lanes bytes = dj_lanes_at(text.ptr + at);
        at += (size_t)__builtin_ctz(dj_lanes_bits((bytes < ' ') | (bytes >= '@')) | 1U << DJ_LANES);
    }
    for (; at < text.len && (signed char)text.ptr[at] >= ' '; at++) {
        if (text.ptr[at] >= '@') {
            return at + 1;
        }
    }
    return at;
}

/* `text` starts with the escape character. A sequence never includes a line end. */
static inline size_t sequence_length(dj_str text) {
    if (text.len < 2) {
        return text.len;
    }
    if (text.ptr[1] == '[') { /* Jenkins hides its notes in the text */
        return dj_str_starts(text, "\x1B[8mha:") ? string_length(text) : control_sequence_length(text);
    }
    if (text.ptr[1] == ']') {
        return string_length(text);
    }
    if (text.ptr[1] == '(' || text.ptr[1] == ')') {
        return 2 + (text.len > 2 && (signed char)text.ptr[2] >= ' ');
    }
    return dj_is_one_of(text.ptr[1], "78=>cDEM\\") ? 2 : 1;
}

static bool is_line_end(const dj_terminal *t, size_t at) {
    return at == t->len || (t->text[at] == '\n' && !t->is_one_line);
}

/* Moves bytes back to the end of the line, closing the gap that removed codes left. */
static inline void keep(dj_line *line, char *bytes, size_t count) {
    if (line->len == 0) {
        line->ptr = bytes;
    } else if (count) {
        memmove(line->ptr + line->len, bytes, count);
    }
    line->len += (uint32_t)count;
}

/* Cleans up to a carriage return or the line's end. */
static dj_line read_segment(dj_terminal *t, int64_t number) {
    const dj_str text = {t->text, t->len};
    dj_line line = {.number = number};
    bool has_stray_codes = false;
    size_t at = t->read;
    for (size_t done = at;;) {
        at = next_stop(t, at);
        char c = (char)(at < text.len ? text.ptr[at] : '\r');
        if ((unsigned char)c >= ' ') {
            line.flags |= c == '\\' ? DJ_LINE_BACKSLASH : c == '[' ? 0 : DJ_LINE_NON_ASCII;
            has_stray_codes = has_stray_codes || dj_starts_with_stray_code(text_from(t, at));
            at++;
            continue;
        }
        keep(&line, t->text + done, at - done);
        if (c == ESCAPE) {
            do {
                at += sequence_length((dj_str){text.ptr + at, text.len - at});
            } while (at < text.len && text.ptr[at] == ESCAPE);
        } else if (c == '\r' || is_line_end(t, at)) {
            break;
        } else {
            at++;
            while (c == '\b' && line.len && (line.ptr[--line.len] & 0xC0) == 0x80) {
            }
        }
        done = at;
    }
    t->lost_controls |= line.len < at - t->read;
    t->read = at;
    if (has_stray_codes) {
        dj_remove_stray_codes(&line);
    }
    return line;
}

/* The first offset from `at` on where something is printed or the line ends. */
static size_t skip_blank(const dj_terminal *t, size_t at) {
    while (!is_line_end(t, at) && (dj_is_space(t->text[at]) || t->text[at] == ESCAPE)) {
        at += t->text[at] == ESCAPE ? sequence_length(text_from(t, at)) : 1;
    }
    return at;
}

/* Moves past a run of carriage returns, and any spaces between them. */
static void skip_returns(dj_terminal *t) {
    for (size_t at = t->read; at < t->len && (t->text[at] == '\r' || t->text[at] == ' '); at++) {
        t->read = t->text[at] == '\r' ? at + 1 : t->read;
    }
}

/* Heuristic: whether a segment is progress that `next` overwrites. `opening` is its start before cleaning. */
static bool is_progress(dj_str opening, dj_str segment, dj_str next) {
    if (dj_str_starts(next, "\x1B[K") || dj_str_starts(next, "\x1B[0K") || dj_str_starts(next, "\x1B[2K") ||
        dj_str_find_char(segment, '%') != DJ_ABSENT) {
        return true;
    }
    return dj_str_equal(opening, dj_str_slice(next, 0, SAME_START)) && !dj_str_has(segment, "rror");
}

static void repair_line(dj_terminal *t, dj_lines *lines, int64_t number) {
    for (t->lost_controls = false;; t->lost_controls = true) {
        char opening[SAME_START] = {0};
        size_t from = t->read;
        if (t->len - from >= SAME_START) {
            memcpy(opening, t->text + from, SAME_START);
        }
        dj_line part = read_segment(t, number);
        size_t end = skip_blank(t, t->read + dj_str_starts(text_from(t, t->read), "\r"));
        if (is_line_end(t, end)) {
            dj_lines_add(lines, part);
            t->lines_with_controls += t->lost_controls || end > t->read + 1;
            t->read = end + (end < t->len);
            return;
        }
        dj_str began = dj_str_slice((dj_str){opening, SAME_START}, 0, t->read - from);
        skip_returns(t);
        if (!is_progress(began, dj_line_str(&part), text_from(t, t->read)) && lines->count < DJ_LINES_MAX) {
            dj_lines_add_part(lines, &part, 0, part.len);
        }
    }
}

void dj_terminal_read(dj_terminal *terminal, dj_lines *lines, char pause) {
    char *text = terminal->text;
    size_t len = terminal->len;
    size_t start = terminal->read;
    do {
        size_t stop = next_stop(terminal, start);
        size_t feed = stop + (stop < len && text[stop] == '\r');
        if (feed < len && text[feed] == '\n') {
            dj_lines_add(lines, (dj_line){text + start, (uint32_t)(stop - start), 0, lines->next_number++});
            start = feed + 1;
        } else {
            terminal->read = start;
            repair_line(terminal, lines, lines->next_number++);
            start = terminal->read;
        }
    } while (start < len && text[start] != pause);
    terminal->read = start;
}

void dj_terminal_add(dj_lines *lines, dj_line line) {
    dj_terminal terminal;
    dj_terminal_start(&terminal, line.ptr, line.len);
    terminal.is_one_line = true;
    repair_line(&terminal, lines, line.number);
}
