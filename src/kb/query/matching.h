/* The state of one match, shared by its steps. Private to src/kb. */
#ifndef DJ_KB_QUERY_MATCHING_H
#define DJ_KB_QUERY_MATCHING_H

#include "kb/derive/read_log.h"
#include "kb/query/related.h"
#include "match/patterns.h"
#include "model/stored.h"

/* A stored report that is the same as one of the log's causes. */
typedef struct {
    int64_t report;
    double score;
    dj_strs why;
    dj_stored_causes causes; /* the report's */
    size_t twin;             /* the one of those that is the same, or DJ_ABSENT for a known pattern */
    int64_t failure;         /* whose fixes apply, or 0 */
    bool proven;             /* all of them do; if not, only those that people gave it */
} dj_same_report;

typedef struct {
    DJ_LIST(dj_same_report) reports; /* best first, once all are found */
    cJSON *builtin;                  /* matches from the shipped knowledge */
    int64_t failure;
} dj_answer;

typedef struct {
    dj_kb *kb;
    dj_arena arena;
    dj_str project;
    size_t limit;
    dj_read_log log;
    dj_pattern_hits hits;
    dj_pairs environment;
    dj_related_list related;
    dj_answer *answers; /* one for each of the diagnosis's causes */
} dj_matching;

/* The patterns of the stored known failures; NULL if there are none. */
dj_status dj_matching_load_patterns(dj_matching *match, dj_patterns **patterns, dj_error *error);
/* Makes each pattern's hit an independent cause, adding one where no cause lies. Call it before answers exist. */
void dj_matching_promote_hits(dj_matching *match);
dj_status dj_matching_answer_hits(dj_matching *match, dj_error *error);

/* Finds the reports with the same fingerprints. May add to the related ones. */
dj_status dj_matching_find_same(dj_matching *match, dj_error *error);

/* Whether one of the logs that people marked as mismatches is this one, or has this cause (DJ_ABSENT: its first). */
dj_status dj_matching_is_refused(dj_matching *match, const dj_pairs *marked, size_t cause, bool *refused,
                                 dj_error *error);

/* Writes the object of `match`. */
dj_status dj_matching_write(dj_matching *match, dj_str input, bool why, cJSON *document, dj_error *error);

#endif
