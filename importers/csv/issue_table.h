/* Turns the rows of a table of issues into reports. */
#ifndef DJ_IMPORTERS_CSV_ISSUE_TABLE_H
#define DJ_IMPORTERS_CSV_ISSUE_TABLE_H

#include "importers/csv/columns.h"
#include "importers/csv/rows.h"
#include "importers/source.h"

typedef struct {
    dj_source *source;
    dj_columns columns;
    dj_date_order order;
    bool warned_of_dates; /* unreadable dates are reported once for each table */
} dj_table;

/* Learns from the row's dates whether the table puts the day or the month first. */
void dj_table_learn_date_order(dj_table *table, const dj_row *row);
dj_status dj_table_read_row(dj_table *table, const dj_row *row, dj_error *error);

#endif
