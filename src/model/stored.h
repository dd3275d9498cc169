/* What the knowledge base keeps about a report, beside the report itself. */
#ifndef DJ_MODEL_STORED_H
#define DJ_MODEL_STORED_H

#include "model/report.h"

/* Ties a failure's id to a place in a report. */
typedef struct {
    dj_str part; /* empty for the body; else as dj_report_parts names it */
    int64_t line;
    int64_t premerge_id; /* its failure before merges */
    int64_t failure;     /* and after */
    bool split;          /* a person put it there, whatever its fingerprint */
} dj_membership;

typedef DJ_LIST(dj_membership) dj_memberships;

/* One independent cause of a report. */
typedef struct {
    dj_membership place;
    uint64_t fingerprint;
    uint64_t detail;
    dj_str tool;
    dj_str kind;
    dj_str subject;
    dj_str text;
    bool in_thread; /* for storing: its report may hold fixes, or link to some */
} dj_stored_cause;

typedef DJ_LIST(dj_stored_cause) dj_stored_causes;

/* A fix that a person added has a part that starts with this. */
#define DJ_PERSON_PART "person:"

/* Whom a fix or a mismatch was given to, if not to a failure. An export of release 0.1.0 does not say. */
enum { DJ_GIVEN_TO_REPORT = 0, DJ_GIVEN_TO_UNKNOWN = -1 };

typedef struct {
    dj_str voter;
    bool confirms;
} dj_vote;

typedef DJ_LIST(dj_vote) dj_votes;

typedef struct {
    int64_t id;
    int64_t report;   /* its thread, or where it is kept */
    int64_t given_to; /* a failure before merges, or DJ_GIVEN_TO_REPORT to go where its cause goes */
    int64_t failure;  /* the one that has it now */
    int64_t cause;    /* an index of the report's causes */
    dj_str part;
    dj_str text;
    dj_standing standing;
    double score;
    dj_str author;
    dj_str url;
    dj_time created;
    int64_t confirmations;
    int64_t rejections;
    dj_votes votes; /* in an export: those of the votes whose voter is known */
    bool removed;
    bool edited; /* a person rewrote what was mined */
} dj_fix;

static inline bool dj_fix_is_added(const dj_fix *fix) {
    return dj_str_starts(fix->part, DJ_PERSON_PART);
}

typedef DJ_LIST(dj_fix) dj_fixes;

/* A log that a person said is not some failure or report. */
typedef struct {
    dj_str key;
    dj_str text;
    int64_t given_to; /* as for a fix */
} dj_mismatch;

typedef DJ_LIST(dj_mismatch) dj_mismatches;

typedef struct {
    dj_occurrence where;
    int64_t report;
    uint64_t key; /* a hash of what the user said of it, which tells a repeat from a second import; 0 if nothing */
} dj_stored_occurrence;

typedef DJ_LIST(dj_stored_occurrence) dj_occurrences;
typedef DJ_LIST(dj_duplicate) dj_duplicates;

typedef struct {
    dj_str area;
    dj_str name;
    dj_str value;
} dj_setting;

typedef DJ_LIST(dj_setting) dj_settings;

/* The highest ids ever given out. */
typedef struct {
    int64_t report;
    int64_t failure;
    int64_t fix;
} dj_last_ids;

#endif
