/* A pack: a read-only file with a database's tables, which holds only what may be published. */
#ifndef DJ_STORE_PACK_H
#define DJ_STORE_PACK_H

#include "base/date.h"
#include "store/store.h"

enum { DJ_LONGEST_PACK_NAME = 64 };

/* A name is part of ids and of a file's name: letters, digits, `.`, `_` and `-`, starting with a letter or digit. */
bool dj_is_pack_name(dj_str name);
/* Fails, naming the file, if the pack has no such name. */
dj_status dj_store_pack_name(dj_store *pack, dj_arena *arena, dj_str *name, dj_error *error);
dj_time dj_store_pack_created(dj_store *pack);

/* Fails unless the path is free, or holds an earlier pack. */
dj_status dj_store_check_pack_path(const char *path, dj_error *error);
/* Turns a temporary store into a pack, which appears whole or not at all. Call it outside a transaction. */
dj_status dj_store_write_pack(dj_store *store, const char *path, dj_str name, dj_time now, dj_error *error);

#endif
