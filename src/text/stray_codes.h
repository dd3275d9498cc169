/* Colour codes that were left as text when their escape character was lost or spelled out, and invisible characters. */
#ifndef DJ_TEXT_STRAY_CODES_H
#define DJ_TEXT_STRAY_CODES_H

#include "text/line_list.h"

/* The text is not empty. */
bool dj_starts_with_stray_code(dj_str text);
/* Takes them out in place. */
void dj_remove_stray_codes(dj_line *line);

#endif
