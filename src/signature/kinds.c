#include "signature/kinds.h"

dj_kind dj_kind_named(const dj_kinds *user_kinds, dj_str name) {
    for (size_t i = 0; user_kinds && i < user_kinds->count; i++) {
        if (dj_str_equal(name, user_kinds->items[i].name)) {
            return user_kinds->items[i];
        }
    }
    for (size_t i = 0; name.len && i < dj_builtin_kind_count; i++) {
        const dj_builtin_kind *kind = &dj_builtin_kinds[i];
        if (name.ptr[0] == kind->name[0] && dj_str_is(name, kind->name)) {
            return (dj_kind){.name = name, .identity = kind->identity, .noun = dj_str_of(kind->noun)};
        }
    }
    return (dj_kind){.name = name, .identity = DJ_BY_TEXT};
}
