#include "text/redact/wrapped_lines.h"

#include "text/redact/secret_scan.h"

enum { NARROWEST_CONSOLE = 20, NARROWEST_EVEN_WRAP = 40, LONGEST_PREFIX = 128, RANDOM_SAMPLE = 24 };

static bool is_usual_width(size_t width) {
    static const unsigned char widths[] = {60, 64, 72, 76, 79, 80, 100, 119, 120, 132, 160, 200};
    return width <= UINT8_MAX && memchr(widths, (int)width, sizeof widths);
}

/* The length of the prefix that two lines share, ignoring digits: a time, a step's name. `next` is not the longer. */
static size_t shared_prefix(dj_str line, dj_str next) {
    size_t limit = next.len < LONGEST_PREFIX ? next.len : LONGEST_PREFIX;
    size_t end = 0;
    while (end < limit) {
        if (end + sizeof(uint64_t) <= limit && memcmp(line.ptr + end, next.ptr + end, sizeof(uint64_t)) == 0) {
            end += sizeof(uint64_t);
        } else if (line.ptr[end] == next.ptr[end] || (dj_is_digit(line.ptr[end]) && dj_is_digit(next.ptr[end]))) {
            end++;
        } else {
            break;
        }
    }
    while (end > 0 && !dj_is_one_of(next.ptr[end - 1], " \t>")) {
        end--;
    }
    return end;
}

static bool starts_at_random(dj_str text) {
    size_t end = 0;
    while (end < text.len && end < RANDOM_SAMPLE && (dj_is_word(text.ptr[end]) || dj_is_one_of(text.ptr[end], "+-"))) {
        end++;
    }
    return dj_looks_random(dj_str_slice(text, 0, end));
}

static bool is_prompt(dj_str word) {
    return dj_is_listed(word, "+ ++ +++ ++++ $");
}

/* Whether a shared start is real text, as in two `export` lines. Words before a time or a bar are a CI prefix. */
static bool is_own_text(dj_str prefix) {
    size_t end = prefix.len;
    while (end > 0 && !dj_is_one_of(prefix.ptr[end - 1], ":|]")) {
        size_t start = end - 1;
        while (start > 0 && dj_is_lower(prefix.ptr[start - 1])) {
            start--;
        }
        if (prefix.ptr[end - 1] == ' ' && end - start > 2 && (start == 0 || prefix.ptr[start - 1] == ' ')) {
            return true;
        }
        end = start;
    }
    return false;
}

/* A shell prints its prompt before each command, and never in the middle of one. */
static bool starts_command(dj_str next, size_t prefix) {
    dj_str start = dj_str_slice(next, 0, prefix + strlen("++++ "));
    if (dj_str_find_char(start, '+') == DJ_ABSENT && dj_str_find_char(start, '$') == DJ_ABSENT) {
        return false;
    }
    for (dj_str word; dj_str_next(&start, ' ', &word) && word.ptr <= next.ptr + prefix;) {
        if (is_prompt(word)) {
            return true;
        }
    }
    return false;
}

typedef struct {
    size_t from; /* where the next line carries on, or DJ_ABSENT */
    bool is_sure;
} wrap;

static wrap wrap_between(size_t console_width, size_t previous_width, dj_str line, dj_str next) {
    if (line.len < NARROWEST_CONSOLE || next.len == 0 || next.len > line.len) {
        return (wrap){DJ_ABSENT, false};
    }
    size_t prefix = shared_prefix(line, next);
    bool is_wide = line.len >= NARROWEST_EVEN_WRAP;
    bool full = (is_wide && (line.len == console_width || line.len == previous_width || line.len == next.len)) ||
                is_usual_width(line.len) || is_usual_width(line.len - prefix);
    bool carries_on = prefix < next.len && ((full && !is_own_text(dj_str_slice(next, 0, prefix))) ||
                                            starts_at_random(dj_str_from(next, prefix)));
    return (wrap){carries_on && !starts_command(next, prefix) ? prefix : DJ_ABSENT,
                  is_wide && (line.len == console_width || line.len == previous_width)};
}

/* The width of the longest line, if another is as long; else 0. */
static size_t repeated_greatest_width(dj_str text) {
    size_t greatest = 0;
    bool is_repeated = false;
    for (dj_str line; dj_str_next(&text, '\n', &line);) {
        is_repeated = line.len == greatest || (is_repeated && line.len < greatest);
        greatest = line.len > greatest ? line.len : greatest;
        /* Lines that end within that width of here are shorter. */
        text = dj_str_from(text, dj_str_find_last_char(dj_str_slice(text, 0, greatest), '\n') + 1);
    }
    return is_repeated ? greatest : 0;
}

void dj_join_wraps(dj_joined_lines *joined, dj_arena *arena, dj_str source) {
    dj_str rest = source;
    dj_str line = {0};
    size_t console_width = repeated_greatest_width(source);
    size_t previous_width = 0;
    size_t carried_from = DJ_ABSENT;
    for (bool more = dj_str_next(&rest, '\n', &line); more;) {
        dj_str next = {0};
        more = dj_str_next(&rest, '\n', &next);
        wrap after = wrap_between(console_width, previous_width, line, next);
        if (carried_from != DJ_ABSENT || after.from != DJ_ABSENT) {
            size_t start = (size_t)(line.ptr - source.ptr);
            size_t end = start + line.len + (more && after.from == DJ_ABSENT);
            start += carried_from == DJ_ABSENT ? 0 : carried_from;
            dj_view_copy(&joined->view, arena, source, (dj_range){start, end});
            DJ_PUSH(arena, &joined->is_sure, after.is_sure);
        }
        carried_from = after.from;
        previous_width = line.len;
        line = next;
    }
}

bool dj_may_start_line(const dj_joined_lines *joined, dj_range rest) {
    dj_str text = dj_buf_str(&joined->view.text);
    if (joined->is_sure.items[dj_view_piece_at(&joined->view, rest.start - 1)] ||
        dj_looks_random(dj_str_slice(text, rest.start, rest.end))) {
        return false;
    }
    text = dj_str_from(text, rest.start);
    size_t end = dj_is_alpha(text.ptr[0]);
    while (end < text.len && dj_is_alpha(text.ptr[end]) && dj_is_upper(text.ptr[end]) == dj_is_upper(text.ptr[1])) {
        end++;
    }
    if (end == 0) {
        return dj_is_one_of(text.ptr[0], "#[<`.") || dj_str_starts(text, "--");
    }
    return end > 1 && end < text.len && dj_is_one_of(text.ptr[end], " :._-([");
}
