#include "text/line_list.h"

#include <stdlib.h>

bool dj_lines_grow(dj_lines *lines) {
    size_t capacity = lines->capacity ? 2 * lines->capacity : 32;
    dj_line *items = realloc(lines->items, capacity * sizeof *items);
    if (!items) {
        lines->failed = true;
        return false;
    }
    lines->items = items;
    lines->capacity = capacity;
    return true;
}

void dj_lines_add_part(dj_lines *lines, const dj_line *line, size_t start, size_t end) {
    if (dj_str_trim(dj_str_slice(dj_line_str(line), start, end)).len) {
        dj_lines_add(lines, (dj_line){line->ptr + start, (uint32_t)(end - start), line->flags, line->number});
    }
}

void dj_lines_free(dj_lines *lines) {
    free(lines->items);
    *lines = (dj_lines){0};
}
