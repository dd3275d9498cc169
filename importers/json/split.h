/* Splits JSON of any size into records: the objects of arrays, pages, JSON Lines, and objects that only wrap them. */
#ifndef DJ_IMPORTERS_JSON_SPLIT_H
#define DJ_IMPORTERS_JSON_SPLIT_H

#include "importers/json/object_end.h"
#include "importers/source.h"

typedef struct {
    dj_str text; /* valid until the next piece */
    dj_position position;
    const char *fault; /* NULL for an object that may parse */
    bool stray;        /* the fault is text where an object should be */
    bool needs_mending;
    int64_t list;  /* identifies the array or wrapper that holds it; 0 outside wrappers */
    int64_t owner; /* the nearest number that a wrapper is filed under, as 7 in {"7": {"comments": [...]}}; or 0 */
} dj_json_piece;

/* Start from {.unread.input = READER}, and end with dj_unread_finish. */
typedef struct {
    dj_unread unread;
    size_t depth;
    char open[DJ_JSON_DEPTH_LIMIT];
    int64_t lists[DJ_JSON_DEPTH_LIMIT];
    int64_t owners[DJ_JSON_DEPTH_LIMIT];
    int64_t key_number; /* the last key of a wrapper, if it was a number */
    int64_t list_count;
    int64_t record_count;
    size_t wrappers; /* now open */
    bool saw_list;
    bool after_fault;
    int64_t fault_line;
    dj_json_extent last;
} dj_json_splitter;

bool dj_json_next_piece(dj_json_splitter *splitter, dj_json_piece *piece);
/* Call when the last piece did not parse. Splitting then resumes inside it, in case it ran into later records. */
void dj_json_piece_failed(dj_json_splitter *splitter);

#endif
