/* What the columns of a table of issues mean, by the names that trackers and people give them. */
#ifndef DJ_IMPORTERS_CSV_COLUMNS_H
#define DJ_IMPORTERS_CSV_COLUMNS_H

#include "base/arena.h"

typedef enum {
    DJ_COLUMN_OTHER,
    /* Of several columns with one of these meanings, the one whose name ranks highest is used. */
    DJ_COLUMN_TITLE,
    DJ_COLUMN_BODY,
    DJ_COLUMN_KEY,
    DJ_COLUMN_URL,
    DJ_COLUMN_PROJECT,
    DJ_COLUMN_AUTHOR,
    DJ_COLUMN_AUTHOR_ID,
    DJ_COLUMN_ASSIGNEE,
    DJ_COLUMN_ASSIGNEE_ID,
    DJ_COLUMN_STATUS,
    DJ_COLUMN_CATEGORY,
    DJ_COLUMN_RESOLUTION,
    DJ_COLUMN_ENVIRONMENT,
    DJ_COLUMN_CREATED,
    DJ_COLUMN_UPDATED,
    DJ_COLUMN_CLOSED,
    /* These may repeat. */
    DJ_COLUMN_LABELS,
    DJ_COLUMN_COMMENT,
    DJ_COLUMN_OUTWARD,
    DJ_COLUMN_INWARD,
    DJ_COLUMN_KINDS
} dj_column;

typedef struct {
    DJ_LIST(dj_column) meanings;
    size_t places[DJ_COLUMN_KINDS]; /* of the best column, or DJ_ABSENT */
    bool is_jira;
} dj_columns;

/* False unless the cells name a title, and a description or else a key and a status. */
bool dj_columns_read(dj_arena *arena, dj_strs header, dj_columns *columns);

#endif
