/* Writes Markdown a piece at a time, keeping track of lines, quotes and fences. */
#ifndef DJ_IMPORTERS_JIRA_MARKDOWN_WRITER_H
#define DJ_IMPORTERS_JIRA_MARKDOWN_WRITER_H

#include "base/arena.h"

/* Start from {0}. */
typedef struct {
    dj_buf text;
    bool quoted;
} dj_markdown;

void dj_markdown_add(dj_markdown *out, dj_str text);
/* Makes the text so far end with at least this many line feeds, unless it is empty. */
void dj_markdown_break(dj_markdown *out, size_t feeds);
void dj_markdown_add_code(dj_markdown *out, dj_str code);
void dj_markdown_add_link(dj_markdown *out, dj_str label, dj_str url);
void dj_markdown_set_quoted(dj_markdown *out, bool quoted);
dj_str dj_markdown_finish(dj_markdown *out, dj_arena *arena);

#endif
