/* Copying a store to a file, which appears whole or not at all. Private to src/store. */
#ifndef DJ_STORE_COPY_H
#define DJ_STORE_COPY_H

#include "store/sql.h"

/* Call it outside a transaction. The copy holds no trace of erased rows. The message names the path. */
dj_status dj_copy_store(dj_store *store, const char *path, unsigned permissions, dj_error *error);

#endif
