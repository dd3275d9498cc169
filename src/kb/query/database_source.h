/* The sources that consist of stored reports: the user's own database, and a pack. */
#ifndef DJ_KB_QUERY_DATABASE_SOURCE_H
#define DJ_KB_QUERY_DATABASE_SOURCE_H

#include "kb/query/source.h"

dj_status dj_own_source_open(dj_kb *kb, dj_source **source, dj_error *error);
/* The message names the file. */
dj_status dj_pack_source_open(dj_kb *kb, const dj_pack_file *file, dj_source **source, dj_error *error);

#endif
