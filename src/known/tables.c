#include "known/tables.h"

uint32_t dj_table_key(dj_str table, dj_str column) {
    return dj_key_add_byte(dj_key_add(dj_key_add_byte(dj_key_add(1, table), '/'), column), '/');
}

bool dj_tables_have(const dj_tables *tables, dj_str table, dj_str column) {
    return dj_key_index_find(&tables->index, dj_table_key(table, column)).count > 0;
}

static dj_str text_at(const dj_tables *tables, uint32_t offset) {
    return dj_str_of(tables->text + offset);
}

/* The earlier of `row` and the first one that lists the name, or with `as_prefix` the name and a star. */
static size_t earlier_row(const dj_tables *tables, uint32_t key, dj_str name, bool as_prefix, size_t row) {
    dj_found_postings found = dj_key_index_find(&tables->index, as_prefix ? dj_key_add_byte(key, '*') : key);
    for (size_t i = 0; i < found.count; i++) {
        const dj_table_cell *cell = &tables->cells[found.items[i].value];
        dj_str listed = text_at(tables, cell->value);
        if (cell->row_start < row && dj_str_equal(dj_str_slice(listed, 0, listed.len - as_prefix), name)) {
            row = cell->row_start;
        }
    }
    return row;
}

size_t dj_tables_find_row(const dj_tables *tables, dj_str table, dj_str column, dj_str name) {
    uint32_t key = dj_table_key(table, column);
    size_t row = DJ_ABSENT;
    for (size_t i = 0; i < name.len; i++) {
        key = dj_key_add_byte(key, name.ptr[i]);
        row = earlier_row(tables, key, dj_str_slice(name, 0, i + 1), true, row);
    }
    return name.len ? earlier_row(tables, key, name, false, row) : DJ_ABSENT;
}

void dj_tables_add_values(const dj_tables *tables, size_t row, dj_arena *arena, dj_pairs *values) {
    const dj_table_cell *cells = tables->cells;
    for (size_t i = row; i < cells[row].row_end; i++) {
        if (i == row || cells[i].column != cells[i - 1].column) {
            DJ_PUSH(arena, values, (dj_pair){text_at(tables, cells[i].column), text_at(tables, cells[i].value)});
        }
    }
}

dj_str dj_tables_value(const dj_tables *tables, size_t row, dj_str column) {
    for (size_t i = row; row != DJ_ABSENT && i < tables->cells[row].row_end; i++) {
        if (dj_str_equal(text_at(tables, tables->cells[i].column), column)) {
            return text_at(tables, tables->cells[i].value);
        }
    }
    return DJ_STR("");
}
