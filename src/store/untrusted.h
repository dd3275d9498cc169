/* Reading an SQLite file from anyone, as https://sqlite.org/security.html advises. Private to src/store. */
#ifndef DJ_STORE_UNTRUSTED_H
#define DJ_STORE_UNTRUSTED_H

#include "store/sql.h"

/* Call it before the first statement. Turns off what could run the file's own SQL, and bounds each transaction's work.
 */
void dj_untrusted_guard(dj_store *store);
/* Fails the store if the schema holds SQL of its own. With `whole`, also if any page is damaged. */
void dj_untrusted_check(dj_store *store, bool whole);

#endif
