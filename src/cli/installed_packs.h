/* The packs that the user added for good. Each is NAME.pack in one folder, beside NAME.source, which says where it came
 * from. */
#ifndef DJ_CLI_INSTALLED_PACKS_H
#define DJ_CLI_INSTALLED_PACKS_H

#include "kb/kb.h"

typedef struct {
    dj_str name; /* in lower case, as letter case does not tell packs apart */
    dj_str path;
    dj_str source_path;
} dj_installed_pack;

typedef DJ_LIST(dj_installed_pack) dj_installed_packs;

/* In order of name. */
dj_status dj_installed_packs_list(dj_arena *arena, dj_installed_packs *packs, dj_error *error);
dj_status dj_installed_pack_find(dj_str name, dj_arena *arena, dj_installed_pack *pack, dj_error *error);
/* An address or an absolute path; empty if the pack was copied into the folder by hand. */
dj_str dj_installed_pack_source(const dj_installed_pack *pack, dj_arena *arena);

/*
 * Copies or downloads a pack, checks all of it, and only then puts it in place. With `replaces`, it must have that
 * pack's name. Without, it may replace only a pack from the same source.
 */
dj_status dj_pack_install(dj_str source, const dj_installed_pack *replaces, dj_arena *arena,
                          dj_installed_pack *installed, dj_error *error);
dj_status dj_pack_uninstall(const dj_installed_pack *pack, dj_error *error);

#endif
