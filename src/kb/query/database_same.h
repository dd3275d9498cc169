/* Finds the reports of one database that are the same as a log's causes. */
#ifndef DJ_KB_QUERY_DATABASE_SAME_H
#define DJ_KB_QUERY_DATABASE_SAME_H

#include "kb/query/related.h"
#include "kb/query/source.h"

typedef struct {
    int64_t report;
    double score;
    dj_strs why;
    dj_stored_causes causes; /* the report's */
    size_t same_cause;       /* the index of the one that is the same, or DJ_ABSENT for a known pattern */
    int64_t failure;         /* that the log's cause is, or 0 */
    bool refused;            /* a person said that it is not, so none of the failure's fixes apply */
    bool proven;             /* all of them apply; if not, only those that people gave it */
} dj_same_report;

typedef DJ_LIST(dj_same_report) dj_same_reports;

typedef struct {
    dj_question *question;
    dj_kb *database;
    dj_str project; /* that the reports must be in; empty for any */
    dj_related_list related;
    dj_same_reports *same; /* one list for each of the log's causes */
} dj_database_answer;

/* Appends the reports with the same fingerprints. Takes the related ones as candidates, and may add to them. */
dj_status dj_find_same_reports(dj_database_answer *answer, dj_error *error);

#endif
