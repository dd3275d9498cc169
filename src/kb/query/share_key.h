/* A link holds only some lines of a log. If the whole log is stored, the link's key, its report's id, says so. */
#ifndef DJ_KB_QUERY_SHARE_KEY_H
#define DJ_KB_QUERY_SHARE_KEY_H

#include "kb/query/source.h"

/* Empty if the question's log is not stored. */
dj_status dj_make_share_key(dj_question *question, dj_str *key, dj_error *error);
/* Lets the question's lines count as the stored log that the key names, if they show its causes. */
dj_status dj_adopt_share_key(dj_question *question, dj_str key, dj_error *error);

#endif
