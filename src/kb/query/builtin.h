/* The shipped knowledge, in the shapes of docs/json.md. */
#ifndef DJ_KB_QUERY_BUILTIN_H
#define DJ_KB_QUERY_BUILTIN_H

#include "diagnose/diagnose.h"
#include "kb/kb.h"

/* Loads its data on first use. */
typedef struct dj_builtin dj_builtin;

dj_status dj_builtin_open(dj_builtin **builtin, dj_error *error);
void dj_builtin_close(dj_builtin *builtin);

/* Appends a `same` match for each entry that recognises the independent cause at `index`, best first. */
dj_status dj_builtin_match(dj_builtin *builtin, const dj_diagnosis *diagnosis, size_t index,
                           const dj_pairs *environment, cJSON *matches, dj_error *error);
/* Adds `advice` to a cause's object if there is any for its kind. */
dj_status dj_builtin_advise(dj_builtin *builtin, const dj_cause *cause, cJSON *object, dj_error *error);
/* Appends search results for the entries that hold all the words, best first. */
dj_status dj_builtin_search(dj_builtin *builtin, dj_str words, const dj_filter *filter, cJSON *results,
                            dj_error *error);
/* Fills the document of `show`. `id` comes without "builtin:". */
dj_status dj_builtin_show(dj_builtin *builtin, dj_str id, cJSON *document, dj_error *error);

#endif
