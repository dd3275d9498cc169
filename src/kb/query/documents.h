/* The parts of docs/json.md that several use cases share. */
#ifndef DJ_KB_QUERY_DOCUMENTS_H
#define DJ_KB_QUERY_DOCUMENTS_H

#include "kb/handle.h"
#include "model/stored.h"

/* Fills the object of `explain`, and gives its array of causes. */
cJSON *dj_add_diagnosis(cJSON *document, dj_str input, const dj_diagnosis *diagnosis, bool why);
void dj_add_header(cJSON *object, int64_t id, const dj_report *report);
void dj_add_fix(dj_kb *kb, cJSON *object, const dj_fix *fix);
void dj_add_fixes(dj_kb *kb, cJSON *object, const dj_fixes *fixes);
/* Adds text, tool, kind and subject. */
void dj_add_stored_cause(cJSON *object, const dj_stored_cause *cause);

/* The index of the first cause that belongs to the failure, or DJ_ABSENT. */
size_t dj_cause_in_failure(const dj_stored_causes *causes, int64_t failure);

/* Each of these finds a stored thing by its id, or says that there is none. A failure's id follows merges. */
dj_status dj_find_failure(dj_kb *kb, dj_str id, int64_t *failure, dj_error *error);
dj_status dj_find_report(dj_kb *kb, dj_str id, int64_t *report, dj_error *error);
dj_status dj_find_fix(dj_kb *kb, dj_str id, dj_arena *arena, dj_fix *fix, dj_error *error);

#endif
