/* Joins the lines that a console broke at its right edge, whatever its width. */
#ifndef DJ_TEXT_UNWRAP_H
#define DJ_TEXT_UNWRAP_H

#include "text/line_list.h"

/* A heuristic. The lines must lie in order in one buffer. A joined line has the number of its first part. */
void dj_unwrap(dj_lines *lines);

#endif
