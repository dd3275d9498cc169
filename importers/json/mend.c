#include "base/wordlist.h"
#include "importers/json/object_end.h"

/* The code unit of a \uXXXX at the start of the text, or -1. */
static long escaped_unit(dj_str text) {
    if (text.len < 6 || !dj_str_starts(text, "\\u")) {
        return -1;
    }
    long unit = 0;
    for (size_t i = 2; i < 6; i++) {
        char c = dj_to_lower(text.ptr[i]);
        if (!dj_is_hex(c)) {
            return -1;
        }
        unit = unit * 16 + (dj_is_digit(c) ? c - '0' : c - 'a' + 10);
    }
    return unit;
}

/* Both return how much of `rest` they used. */
static size_t mend_escape(dj_buf *out, dj_str rest) {
    long unit = escaped_unit(rest);
    long next = escaped_unit(dj_str_from(rest, 6));
    bool surrogate = unit >= 0xD800 && unit <= 0xDFFF;
    bool pair = surrogate && unit < 0xDC00 && next >= 0xDC00 && next <= 0xDFFF;
    if (unit == 0 || (surrogate && !pair)) {
        dj_buf_puts(out, "\\uFFFD");
        return 6;
    }
    if (unit < 0 && (rest.len < 2 || !dj_is_one_of(rest.ptr[1], "\"\\/bfnrt"))) {
        dj_buf_puts(out, "\\\\");
        return 1;
    }
    size_t len = pair ? 12 : 2;
    dj_buf_add(out, dj_str_slice(rest, 0, len));
    return len;
}

static size_t mend_token(dj_buf *out, dj_str rest) {
    static const char *const non_numbers[] = {"NaN", "Infinity", "-Infinity"};
    for (size_t i = 0; i < DJ_COUNT(non_numbers); i++) {
        if (dj_str_starts(rest, non_numbers[i])) {
            dj_buf_puts(out, "null");
            return strlen(non_numbers[i]);
        }
    }
    dj_str after = rest.ptr[0] == ',' ? dj_str_trim_start(dj_str_from(rest, 1)) : DJ_STR("");
    if (!dj_str_starts(after, "]") && !dj_str_starts(after, "}")) {
        dj_buf_putc(out, rest.ptr[0]);
    }
    return 1;
}

void dj_json_mend(dj_buf *out, dj_str text) {
    bool in_string = false;
    while (text.len) {
        size_t used = 1;
        in_string ^= text.ptr[0] == '"';
        if (!in_string) {
            used = mend_token(out, text);
        } else if (text.ptr[0] == '\\') {
            used = mend_escape(out, text);
        } else {
            dj_buf_putc(out, text.ptr[0]);
        }
        text = dj_str_from(text, used);
    }
}
