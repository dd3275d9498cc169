/* Writes scrubbed records to the store, and counts what became of each report. */
#ifndef DJ_KB_IMPORT_RECORD_WRITER_H
#define DJ_KB_IMPORT_RECORD_WRITER_H

#include "base/map.h"
#include "kb/derive/refresh.h"
#include "model/record.h"

typedef enum { DJ_UNCHANGED, DJ_UPDATED, DJ_ADDED } dj_record_writer_result;

/* Start from {.kb = kb}. */
typedef struct {
    dj_kb *kb;
    bool skip_derived;   /* for a dry run, which only counts */
    bool keeps_excerpts; /* a log that comes again does not replace its stored excerpt */
    dj_map results;      /* from each report met to its dj_record_writer_result */
    dj_map digests;      /* from each report that was stored before to its digest then */
    dj_map failures;     /* from an export's failure ids to ours */
    dj_map stale;        /* from each report that this transaction changed to its job's index */
    DJ_LIST(dj_refresh_job) jobs;
    dj_arena arena; /* of the jobs */
    int64_t last_report;
    bool last_was_added;
    int64_t orphans; /* comments whose issue never came */
} dj_record_writer;

/* Call these inside a write transaction, and dj_record_writer_settle before it commits. */
dj_status dj_record_writer_apply(dj_record_writer *intake, const dj_record *record, dj_error *error);
/* Offers what was derived from the record just applied. It is used if the stored report is that record's alone. */
void dj_record_writer_offer(dj_record_writer *intake, const dj_derive_task *ready);
/* Adds comments or changes, given as a report with only a name and those, to their stored issue. */
dj_status dj_record_writer_join(dj_record_writer *intake, const dj_report *late, dj_error *error);
dj_status dj_record_writer_settle(dj_record_writer *intake, dj_error *error);
/* Scrubs, applies and settles one report, gives its id, and frees the intake. */
dj_status dj_record_writer_one(dj_record_writer *intake, const dj_record *record, dj_arena *arena, int64_t *report,
                               dj_error *error);

int64_t dj_record_writer_count(const dj_record_writer *intake, dj_record_writer_result result);
void dj_record_writer_free(dj_record_writer *intake);

#endif
