/* Pieces that several screens share. Labels stand in a margin, and what they label to the right of it. */
#ifndef DJ_RENDER_PARTS_H
#define DJ_RENDER_PARTS_H

#include "base/json.h"
#include "render/screen.h"

enum { DJ_MARGIN = 9 };

/* Starts a block: an empty line, then the label. */
void dj_part_label(dj_screen *screen, dj_style style, const char *label);
/* A block of one paragraph, if there is any text. */
void dj_part_note(dj_screen *screen, const char *label, dj_str text);
/* A faint line in the margin, not wrapped, so that an address or a command in it can be copied. */
void dj_part_aside(dj_screen *screen, const char *format, ...) DJ_PRINTF(2, 3);
/* The first lines of a message or a body. True if some was left out. */
bool dj_part_excerpt(dj_screen *screen, dj_style style, dj_str text, size_t lines);
/* A cause's message, then where it is and what it is. */
void dj_part_cause(dj_screen *screen, const cJSON *cause, size_t lines);
/* A block: the fix's text, when it applies, and its source. `first` says that no other was offered before it. */
void dj_part_fix(dj_screen *screen, const cJSON *fix, bool first);
/* Says so if redaction changed the text that a person entered. */
void dj_part_redacted(dj_screen *screen, const cJSON *document);
/* One line: the id and title. */
void dj_part_title(dj_screen *screen, size_t indent, const cJSON *report);
/* One line, if there is anything to say: the address, project, state and date. */
void dj_part_source(dj_screen *screen, size_t indent, const cJSON *report);
/* A bar for each count of `trend`. */
void dj_part_trend(dj_screen *screen, const cJSON *failure);

#endif
