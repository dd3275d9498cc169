/* Combining two copies of one report, so that an older or less complete copy never overwrites a better one. */
#ifndef DJ_MODEL_COMBINE_H
#define DJ_MODEL_COMBINE_H

#include "model/report.h"

/* `stored` then borrows from `incoming` and the arena. Times from `future` on come from a wrong clock. */
void dj_report_combine(dj_arena *arena, dj_report *stored, const dj_report *incoming, dj_time future);
/* Oldest first, keeping the order of equal times. Left as they are if any has no time. */
void dj_report_sort_comments(dj_arena *arena, dj_report *report);
/* A hash of everything but the name and the path that it came from. */
uint64_t dj_report_digest(const dj_report *report);

/*
 * A lasting name for each part of a thread, in the order of fixes/mine.h: "" for the body, a comment's author and
 * time, a change's name. Votes and edits refer to their comment by this name.
 */
dj_str *dj_report_parts(dj_arena *arena, const dj_report *report);

#endif
