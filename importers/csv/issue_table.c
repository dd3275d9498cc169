#include "importers/csv/issue_table.h"

#include "base/wordlist.h"
#include "importers/issue_address.h"
#include "importers/jira/jira.h"
#include "importers/json/fields.h"

static dj_str cell(const dj_table *table, const dj_row *row, dj_column meaning) {
    size_t place = table->columns.places[meaning];
    return place < row->cells.count ? dj_str_trim(row->cells.items[place]) : DJ_STR("");
}

void dj_table_learn_date_order(dj_table *table, const dj_row *row) {
    for (dj_column meaning = DJ_COLUMN_CREATED; meaning <= DJ_COLUMN_CLOSED; meaning++) {
        dj_time ignored;
        dj_time_parse_ordered(cell(table, row, meaning), &table->order, &ignored);
    }
}

/* Seconds or milliseconds since 1970, or a spreadsheet's days since 1899, for the years 1982 to 2100. */
static dj_time counted_time(dj_str text) {
    enum { DAYS_TO_1970 = 25569 };
    size_t point = dj_str_find_char(text, dj_str_has(text, ",") ? ',' : '.');
    dj_str decimals = point == DJ_ABSENT ? DJ_STR("0") : dj_str_slice(text, point + 1, point + 10);
    int64_t whole = 0;
    int64_t fraction = 0;
    if (!dj_str_to_int(dj_str_slice(text, 0, point), &whole) || !dj_str_to_int(decimals, &fraction)) {
        return 0;
    }
    if (whole > 30000 && whole < 73000) {
        int64_t scale = 1;
        for (size_t i = 0; i < decimals.len; i++) {
            scale *= 10;
        }
        return (whole - DAYS_TO_1970) * DJ_DAY + (fraction * DJ_DAY + scale / 2) / scale;
    }
    whole = whole > 400000000000 ? whole / 1000 : whole;
    return whole > 400000000 && whole < 4100000000 ? whole : 0;
}

static dj_time time_of(dj_table *table, const dj_row *row, dj_column meaning) {
    dj_str text = cell(table, row, meaning);
    dj_time time = 0;
    dj_date_outcome outcome = dj_time_parse_ordered(text, &table->order, &time);
    time = outcome == DJ_DATE_READ ? time : counted_time(text);
    bool is_blank = !text.len || dj_is_listed(text, "- -- n/a na nan nat null none true false yes no 0 1");
    if (!time && !is_blank && !table->warned_of_dates) {
        table->warned_of_dates = true;
        dj_str reason = dj_arena_printf(
            &table->source->arena,
            "'%.*s' %s, so such dates are left out and their issues kept; write them as 2026-01-31",
            DJ_FMT(dj_str_clip(text, 60)),
            outcome == DJ_DATE_AMBIGUOUS ? "may have the day or the month first" : "is not a date that we can read");
        dj_emit_rejection(table->source, (dj_position){.line = row->line}, reason.ptr);
    }
    return time;
}

static dj_str markdown_of(const dj_table *table, dj_str text) {
    if (table->columns.is_jira || dj_str_has(text, "{code") || dj_str_has(text, "{noformat}")) {
        return dj_jira_from_wiki(&table->source->arena, text);
    }
    bool is_html = dj_str_starts(text, "<div>") || dj_str_starts(text, "<div ") || dj_str_starts(text, "<p>");
    return is_html ? dj_jira_from_html(&table->source->arena, text) : text;
}

/* Jira writes "DATE;AUTHOR;TEXT". */
static void add_comment(dj_table *table, dj_report *report, dj_str text) {
    dj_comment comment = {0};
    dj_str rest = text;
    dj_str date;
    int64_t count = 0;
    if (dj_str_to_int(text, &count)) {
        return; /* a column that only counts them */
    }
    if (dj_str_next(&rest, ';', &date) &&
        dj_time_parse_ordered(date, &table->order, &comment.created) != DJ_DATE_UNREADABLE &&
        dj_str_next(&rest, ';', &comment.author)) {
        text = rest;
    }
    comment.author = dj_str_trim(comment.author);
    comment.body = markdown_of(table, dj_str_trim(text));
    DJ_PUSH(&table->source->arena, &report->comments, comment);
}

static void read_repeated(dj_table *table, const dj_row *row, dj_report *report, dj_jira_links *links) {
    for (size_t i = 0; i < row->cells.count && i < table->columns.meanings.count; i++) {
        dj_str text = dj_str_trim(row->cells.items[i]);
        dj_column meaning = text.len ? table->columns.meanings.items[i] : DJ_COLUMN_OTHER;
        if (meaning == DJ_COLUMN_LABELS) {
            for (dj_str part; dj_str_next(&text, ';', &part);) {
                dj_source_add_labels(table->source, report, part);
            }
        } else if (meaning == DJ_COLUMN_COMMENT) {
            add_comment(table, report, text);
        } else if (meaning == DJ_COLUMN_OUTWARD || meaning == DJ_COLUMN_INWARD) {
            dj_strs *keys = meaning == DJ_COLUMN_OUTWARD ? &links->outward : &links->inward;
            DJ_PUSH(&table->source->arena, keys, text);
        }
    }
}

/* Without the "#" that people add, or the ".0" that spreadsheets do. */
static dj_str plain_key(dj_source *source, dj_str key) {
    dj_str digits = dj_str_from(key, dj_str_starts(key, "#"));
    digits = dj_str_slice(digits, 0, dj_str_ends(digits, ".0") ? digits.len - 2 : digits.len);
    int64_t number = 0;
    return dj_str_to_int(digits, &number) ? dj_number_text(source, number) : key;
}

static dj_issue_name name_of(const dj_table *table, const dj_row *row, const dj_report *report) {
    dj_source *source = table->source;
    dj_address address = dj_address_of(cell(table, row, DJ_COLUMN_URL));
    if (dj_address_is_issue(&address)) {
        return (dj_issue_name){address.project, dj_number_text(source, address.number)};
    }
    dj_issue_name name = dj_jira_name(plain_key(source, cell(table, row, DJ_COLUMN_KEY)));
    name.project = dj_source_project(source, dj_str_or(name.project, cell(table, row, DJ_COLUMN_PROJECT)));
    if (!name.key.len) {
        /* The key hashes the title and time, which seldom change. If there is only a date, it hashes the body too. */
        uint64_t hash = dj_str_hash(report->title, (uint64_t)report->created);
        dj_str rest = report->created % DJ_DAY ? DJ_STR("") : report->body;
        for (dj_str line; dj_str_next_line(&rest, &line);) {
            hash = dj_str_hash(line, hash);
        }
        name.key = dj_arena_printf(&source->arena, "%012llx", (unsigned long long)(hash >> 16));
    }
    return name;
}

static dj_status check_shape(const dj_table *table, const dj_row *row, dj_error *error) {
    size_t wanted = table->columns.meanings.count;
    size_t count = row->cells.count;
    while (count > wanted && !dj_str_trim(row->cells.items[count - 1]).len) {
        count--;
    }
    if (row->unclosed) {
        return DJ_FAIL(error, DJ_INVALID, "a quote is never closed: the file is cut short, or the quote is stray");
    }
    /* Some programs leave out empty cells at the end of a row. */
    if (count > wanted || (count < wanted && (row->unended || count == 1))) {
        return DJ_FAIL(error, DJ_INVALID, "the row has %zu cells, and the header has %zu", count, wanted);
    }
    if (!cell(table, row, DJ_COLUMN_TITLE).len && !cell(table, row, DJ_COLUMN_BODY).len) {
        return DJ_FAIL(error, DJ_INVALID, "the row has no title and no description");
    }
    return DJ_OK;
}

dj_status dj_table_read_row(dj_table *table, const dj_row *row, dj_error *error) {
    dj_source *source = table->source;
    DJ_TRY(check_shape(table, row, error));
    dj_table_learn_date_order(table, row);
    dj_address address = dj_address_of(cell(table, row, DJ_COLUMN_URL));
    if (dj_address_is_pull(&address)) {
        source->importer->sink->pull_request(source->importer->sink);
        return DJ_OK;
    }
    dj_report report = {
        .url = address.site.len && !address.is_api ? cell(table, row, DJ_COLUMN_URL) : DJ_STR(""),
        .title = cell(table, row, DJ_COLUMN_TITLE),
        .body = dj_jira_body(source, markdown_of(table, cell(table, row, DJ_COLUMN_BODY)),
                             markdown_of(table, cell(table, row, DJ_COLUMN_ENVIRONMENT))),
        .author = dj_str_or(cell(table, row, DJ_COLUMN_AUTHOR), cell(table, row, DJ_COLUMN_AUTHOR_ID)),
    };
    report.created = time_of(table, row, DJ_COLUMN_CREATED);
    report.updated = time_of(table, row, DJ_COLUMN_UPDATED);
    report.closed = time_of(table, row, DJ_COLUMN_CLOSED);
    report.name = name_of(table, row, &report);
    dj_jira_set_state(source, &report, cell(table, row, DJ_COLUMN_STATUS), cell(table, row, DJ_COLUMN_CATEGORY),
                      cell(table, row, DJ_COLUMN_RESOLUTION));
    dj_jira_links links = {0};
    read_repeated(table, row, &report, &links);
    dj_jira_name_account(&report, cell(table, row, DJ_COLUMN_AUTHOR_ID), report.author);
    dj_jira_name_account(&report, cell(table, row, DJ_COLUMN_ASSIGNEE_ID), cell(table, row, DJ_COLUMN_ASSIGNEE));
    return dj_jira_emit(source, &report, &links, error);
}
