#include "text/html_entity.h"

#include "base/error.h"

enum { LONGEST_ENTITY = 12 }; /* room for eight hex or nine decimal digits, which cannot overflow */

/* `number` is what follows "&#". */
static dj_html_entity read_number(dj_str number, size_t length) {
    bool is_hex = dj_str_starts_nocase(number, "x");
    dj_str digits = dj_str_from(number, is_hex);
    uint32_t value = 0;
    for (size_t i = 0; i < digits.len; i++) {
        char c = digits.ptr[i];
        if (is_hex ? !dj_is_hex(c) : !dj_is_digit(c)) {
            return (dj_html_entity){0};
        }
        value = value * (is_hex ? 16 : 10) + (uint32_t)(dj_is_digit(c) ? c - '0' : dj_to_lower(c) - 'a' + 10);
    }
    return (dj_html_entity){digits.len ? length : 0, value, dj_str_starts(number, "X")};
}

dj_html_entity dj_html_entity_at(dj_str text) {
    static const struct {
        char name[5];
        char character;
        bool is_html_only;
    } named[] = {{"lt", '<', false},   {"gt", '>', false},    {"amp", '&', false},
                 {"quot", '"', false}, {"apos", '\'', false}, {"nbsp", ' ', true}};
    size_t end = dj_str_starts(text, "&") ? dj_str_find_char(dj_str_slice(text, 0, LONGEST_ENTITY), ';') : DJ_ABSENT;
    if (end == DJ_ABSENT) {
        return (dj_html_entity){0};
    }
    dj_str name = dj_str_slice(text, 1, end);
    for (size_t i = 0; i < DJ_COUNT(named); i++) {
        if (dj_str_is(name, named[i].name)) {
            return (dj_html_entity){end + 1, (uint32_t)named[i].character, named[i].is_html_only};
        }
    }
    return dj_str_starts(name, "#") ? read_number(dj_str_from(name, 1), end + 1) : (dj_html_entity){0};
}
