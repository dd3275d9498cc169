/* Linked in place of dj_derive_early, for the program that `./dev bench early` compares dejafail with. */
#include "kb/import/derive_early.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap dictates the name */
__typeof__(dj_derive_early) __wrap_dj_derive_early;

const dj_derive_task *__wrap_dj_derive_early(dj_early_deriver *deriver, const dj_record *record, dj_arena *arena) {
    (void)deriver;
    (void)record;
    (void)arena;
    return NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */
