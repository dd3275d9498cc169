/* Finds the entries of a catalog whose matchers accept a cause. */
#ifndef DJ_KNOWN_RECOGNISE_H
#define DJ_KNOWN_RECOGNISE_H

#include "base/map.h"
#include "base/regex.h"
#include "diagnose/diagnose.h"
#include "known/catalog.h"
#include "known/tables.h"

/* Start from {catalog, tables, untrusted}. It keeps compiled patterns, so it belongs to one thread at a time. */
typedef struct {
    const dj_catalog *catalog;
    const dj_tables *tables;
    bool untrusted; /* its patterns get a fixed number of steps for each log */
    dj_arena arena;
    DJ_LIST(dj_regex *) regexes;
    dj_map regex_positions; /* from a pattern's offset in the catalog */

    /* For the current log. */
    dj_rules *rules;
    int64_t steps_taken;
    dj_map too_slow;       /* the indexes of the entries that ran out of steps, and are not tried again */
    dj_map example_causes; /* the entries whose examples were diagnosed, and each with a fingerprint that it gave */
} dj_recogniser;

typedef struct {
    const dj_entry *entry;
    dj_str why;
    dj_pairs values; /* for placeholders: the pattern's captures, `name`, then the columns of the table's row */
} dj_entry_hit;

typedef DJ_LIST(dj_entry_hit) dj_entry_hits;

/* Call it before the causes of each log, with the rules that found them. */
void dj_recogniser_start_log(dj_recogniser *self, dj_rules *rules);
/* Appends a hit for each entry that recognises the cause, in the catalog's order. */
dj_status dj_recognise(dj_recogniser *self, const dj_cause *cause, dj_arena *arena, dj_entry_hits *hits,
                       dj_error *error);
void dj_recogniser_free(dj_recogniser *self);

/* `example` is an index of the catalog's examples. Free the diagnosis whatever the status. */
dj_status dj_diagnose_example(dj_rules *rules, const dj_catalog *catalog, size_t example, dj_diagnosis *diagnosis,
                              dj_error *error);

#endif
