/* A CSV file: finds its separator and its header, and reads the rows below. */
#include "importers/csv/issue_table.h"
#include "importers/formats.h"

enum { MOST_ROWS_ABOVE = 12 }; /* a title, notes, or Excel's "sep=;" */

typedef struct {
    dj_table table;
    dj_arena arena;
    size_t rows_above;
    bool has_header;
    uint64_t header_hash;
    bool dates_only; /* only looks at dates */
} reading;

static uint64_t hash_row(const dj_row *row) {
    uint64_t hash = 0;
    for (size_t i = 0; i < row->cells.count && i < 4; i++) {
        hash = dj_str_hash(row->cells.items[i], hash);
    }
    return hash;
}

static dj_status visit_row(void *context, const dj_row *row, dj_error *error) {
    reading *r = context;
    if (!r->has_header) {
        r->has_header = dj_columns_read(&r->arena, row->cells, &r->table.columns);
        r->header_hash = hash_row(row);
        return r->has_header || ++r->rows_above <= MOST_ROWS_ABOVE ? dj_arena_check(&r->arena, error) : DJ_NOT_FOUND;
    }
    if (r->dates_only) {
        dj_table_learn_date_order(&r->table, row);
        return DJ_OK;
    }
    if (row->cells.count == 1 &&
        (dj_str_starts(row->cells.items[0], "```") || dj_str_starts(row->cells.items[0], "# "))) {
        return DJ_OK; /* the end of a Markdown fence, or a comment */
    }
    if (hash_row(row) == r->header_hash) { /* another export was appended, whose columns may differ */
        dj_arena_free(&r->arena);
        r->has_header = false;
        return visit_row(r, row, error);
    }
    dj_status status = dj_table_read_row(&r->table, row, error);
    return dj_source_end_record(r->table.source, (dj_position){.line = row->line}, status, error);
}

/* The first separator that gives a header row in the file's start, or NUL. Also learns the order of dates. */
static char find_separator(dj_str head, dj_date_order *order) {
    for (const char *separator = ",;\t|"; *separator; separator++) {
        reading r = {.dates_only = true};
        dj_memory_reader memory = dj_memory_reader_of(head);
        dj_error ignored;
        dj_csv_read(&memory.reader, *separator, visit_row, &r, &ignored);
        dj_arena_free(&r.arena);
        bool is_markdown_table =
            *separator == '|' && (dj_str_has(head, "|--") || dj_str_has(head, "--|") || dj_str_has(head, "-- |"));
        if (r.has_header && !is_markdown_table) {
            *order = r.table.order;
            return *separator;
        }
    }
    return '\0';
}

static bool detect_csv(const dj_source *source, dj_str head) {
    dj_date_order order;
    return dj_source_has_extension(source, "csv tsv") ||
           (!dj_source_has_extension(source, "log") && find_separator(head, &order));
}

static dj_status read_csv(dj_source *source, dj_str head, dj_reader *text, dj_error *error) {
    reading r = {.table.source = source};
    char separator = find_separator(head, &r.table.order);
    if (!separator) {
        return DJ_FAIL(error, DJ_NOT_FOUND,
                       "is a table of an unknown shape; expected a header with a title column (Title or Summary) and a "
                       "description column (Description or Body)");
    }
    dj_status status = dj_csv_read(text, separator, visit_row, &r, error);
    dj_arena_free(&r.arena);
    return dj_source_end_record(source, (dj_position){0}, status, error);
}

const dj_format dj_format_csv = {detect_csv, read_csv};
