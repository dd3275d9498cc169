#include "kb/derive/reproduce.h"

static dj_status try_form(dj_kb *kb, dj_str text, uint64_t fingerprint, bool *reproduces, dj_error *error) {
    dj_rules *rules = NULL;
    DJ_TRY(dj_kb_rules(kb, &rules, error));
    dj_memory_reader reader = dj_memory_reader_of(text);
    dj_diagnosis diagnosis = {0};
    dj_status status = dj_diagnose(rules, &reader.reader, &(dj_diagnose_options){0}, &diagnosis, error);
    const dj_cause *first = status == DJ_OK && diagnosis.causes.count ? diagnosis.causes.items : NULL;
    *reproduces = first && first->fingerprint == fingerprint && !first->vague;
    dj_diagnosis_free(&diagnosis);
    return status;
}

dj_status dj_reproduce_cause(dj_kb *kb, dj_str text, uint64_t fingerprint, dj_arena *arena, dj_str *form,
                             dj_error *error) {
    /* A cause's text has lost its CI mark, which may be all that made the line an error. */
    dj_str forms[] = {text, dj_arena_printf(arena, "##[error]%.*s", DJ_FMT(text))};
    bool reproduces = false;
    for (size_t i = 0; i < DJ_COUNT(forms) && !reproduces; i++) {
        DJ_TRY(try_form(kb, forms[i], fingerprint, &reproduces, error));
        *form = reproduces ? forms[i] : DJ_STR("");
    }
    return dj_arena_check(arena, error);
}
