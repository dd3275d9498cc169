/* Holds an entry's JSON to the format of docs/knowledge.md. */
#ifndef DJ_KNOWN_ENTRY_CHECK_H
#define DJ_KNOWN_ENTRY_CHECK_H

#include "base/json.h"
#include "base/regex.h"
#include "known/tables.h"

/* The message gives the reason alone. `regex_flags` are those that its patterns will be compiled with. */
dj_status dj_entry_check(const cJSON *entry, const dj_tables *tables, unsigned regex_flags, dj_error *error);
/* Lower-case words and numbers, joined by hyphens. */
bool dj_entry_is_id(dj_str id);
/* A matcher's `subject` pattern, made to match only a whole name. */
dj_str dj_entry_whole_subject(dj_arena *arena, dj_str subject);

#endif
