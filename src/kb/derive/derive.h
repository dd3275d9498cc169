/* Derives a report's causes, fixes, links, versions and search words. Pure, so it may run on any thread. */
#ifndef DJ_KB_DERIVE_DERIVE_H
#define DJ_KB_DERIVE_DERIVE_H

#include "diagnose/diagnose.h"
#include "fixes/mine.h"
#include "match/document.h"
#include "model/stored.h"

typedef struct {
    dj_stored_causes causes; /* with a part and a line, and no failure yet */
    dj_fixes fixes;          /* with no ids yet */
    dj_mined mined;
    dj_pairs environment;
    dj_document document;
} dj_derived;

/* The results live in the arena and may borrow from the report. */
dj_status dj_derive(dj_rules *rules, dj_miner *miner, const dj_report *report, dj_arena *arena, dj_derived *derived,
                    dj_error *error);
dj_status dj_derive_causes(dj_rules *rules, const dj_report *report, dj_arena *arena, dj_stored_causes *causes,
                           dj_error *error);

#endif
