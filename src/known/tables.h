/* The tables of data/known/tables, which lead from a name in a log, such as a header, to the values that a fix needs.
 */
#ifndef DJ_KNOWN_TABLES_H
#define DJ_KNOWN_TABLES_H

#include "known/key_index.h"
#include "model/report.h"

/* Texts are offsets in `dj_tables.text`. */
typedef struct {
    uint32_t column;
    uint32_t value;     /* of a list, one of its items */
    uint32_t row_start; /* the first cell of its row */
    uint32_t row_end;
} dj_table_cell;

typedef struct {
    const char *text;
    const dj_table_cell *cells;
    dj_key_index index; /* from dj_table_key, alone and continued with a listed name, to cells */
} dj_tables;

extern const dj_tables dj_shipped_tables;

uint32_t dj_table_key(dj_str table, dj_str column);
/* Whether the table has that column, with lists of names in it. */
bool dj_tables_have(const dj_tables *tables, dj_str table, dj_str column);
/* The first row that lists the name in that column, or DJ_ABSENT. A listed name may end with `*`. */
size_t dj_tables_find_row(const dj_tables *tables, dj_str table, dj_str column, dj_str name);
/* Appends each column of the row with its value. */
void dj_tables_add_values(const dj_tables *tables, size_t row, dj_arena *arena, dj_pairs *values);
/* Of a list, the first item; empty if the row is DJ_ABSENT or lacks the column. */
dj_str dj_tables_value(const dj_tables *tables, size_t row, dj_str column);

#endif
