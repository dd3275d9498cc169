/* Mentions of issues: #12, acme/engine#12, ENGINE-12, and their addresses in the common trackers. */
#ifndef DJ_FIXES_ISSUE_MENTIONS_H
#define DJ_FIXES_ISSUE_MENTIONS_H

#include "model/report.h"

/* Whether the word names an issue. The project stays empty if the word does not give it. `name` may be NULL. */
bool dj_issue_mention_read(dj_str word, dj_issue_name *name);
/* The issue that a word or a bare number means in this report. False for the report itself or an unknown project. */
bool dj_issue_mention_resolve(dj_str word, const dj_report *report, dj_issue_name *name);

#endif
