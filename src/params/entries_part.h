/* The form part "entries" of a match, which carries a checkout's entry files as {"files": [{"name", "text"}]}. */
#ifndef DJ_PARAMS_ENTRIES_PART_H
#define DJ_PARAMS_ENTRIES_PART_H

#include "kb/kb.h"

/* Half as much again as the files may hold, for JSON's escapes. */
enum { DJ_LARGEST_ENTRIES_PART = DJ_ENTRY_FILES_TOTAL / 2 * 3 };

/* Appends the part as one line. Leaves out the files that could not be read, or are not text. */
dj_status dj_entries_part_write(const dj_entry_files *files, dj_buf *out, dj_error *error);
/* Applies the limits that a checkout's files have. The files live in the arena. */
dj_status dj_entries_part_read(const cJSON *part, dj_arena *arena, dj_entry_files *files, dj_error *error);

#endif
