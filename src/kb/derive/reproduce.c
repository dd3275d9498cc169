#include "kb/derive/reproduce.h"

dj_status dj_reproduces_cause(dj_kb *kb, dj_str text, uint64_t fingerprint, bool *reproduces, dj_error *error) {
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
