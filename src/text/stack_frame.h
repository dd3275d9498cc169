/* Heuristics for the lines of a stack trace. Each takes a line without its indentation. */
#ifndef DJ_TEXT_STACK_FRAME_H
#define DJ_TEXT_STACK_FRAME_H

#include "base/str.h"

/* A frame of Java, .NET, JavaScript, Ruby, Python, PHP or a sanitizer, or a note such as "... 12 more". */
bool dj_is_stack_frame(dj_str line);
/* What stands between "at " and the bracket in a frame such as "at Cart.total(Cart.java:12)". Otherwise empty. */
dj_str dj_frame_function(dj_str line);
/* What follows the opening quote in a frame such as `File "cart.py", line 12`. Otherwise empty. */
dj_str dj_python_frame_position(dj_str line);

#endif
