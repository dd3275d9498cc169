/* The file's format version. Private to src/store. */
#ifndef DJ_STORE_MIGRATE_H
#define DJ_STORE_MIGRATE_H

#include "store/sql.h"

enum {
    DJ_DATABASE_APPLICATION_ID = 0x44454A41, /* "DEJA" */
    DJ_PACK_APPLICATION_ID = 0x44454A50,     /* "DEJP" */
};

/* 0 for an empty file. Fails the store for one that is foreign or newer. */
int64_t dj_migrate_version(dj_store *store);
/* Applies the missing migrations, all or none. */
void dj_migrate(dj_store *store);
/* Gives an empty temporary database their result at once. */
void dj_migrate_temporary(dj_store *store);

#endif
