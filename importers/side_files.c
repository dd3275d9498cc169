/* Any text could be a log, so side files, such as READMEs and source code, are recognised by name. */
#include "base/wordlist.h"
#include "importers/file.h"

bool dj_is_side_folder(dj_str name) {
    return dj_str_ends(name, ".git") || dj_is_listed(name, ".hg .svn __MACOSX node_modules");
}

static bool is_id(dj_str name) {
    for (size_t i = 0; i < name.len; i++) {
        if (!dj_is_hex(name.ptr[i]) && name.ptr[i] != '-') {
            return false;
        }
    }
    return name.len > 0;
}

/* A tracker's export keeps what people attached as attachments/ID/FILE or uploads/ID/FILE. */
static bool is_in_side_folder(dj_str folders) {
    dj_str previous = {0};
    for (dj_str name; dj_str_next(&folders, '/', &name); previous = name) {
        if (dj_is_side_folder(name) || (dj_is_listed(previous, "attachments uploads") && is_id(name))) {
            return true;
        }
    }
    return false;
}

bool dj_is_side_file(dj_str path) {
    static const char documents[] = "readme license licence copying notice authors changelog contributing version "
                                    "gitlab_version gitlab_revision manifest cmakelists cmakecache requirements "
                                    "makefile dockerfile last_update sha256sums md5sums";
    static const char extensions[] =
        "c cc cpp cxx h hpp cu cs java kt go rs py rb js ts css sh bat ps1 cmake bzl bazel "
        "gradle mk ninja d yml yaml toml ini cfg conf properties lock patch diff svg "
        "bundle cache_status runfiles_manifest sha256 md5 sum";
    dj_str name = dj_str_basename(path);
    size_t dot = dj_str_find_last_char(name, '.');
    dj_str extension = dot == DJ_ABSENT ? DJ_STR("") : dj_str_from(name, dot + 1);
    bool is_prose = !extension.len || dj_is_listed(extension, "md txt rst");
    return (dj_str_starts(name, ".") && !dj_str_ends(name, ".log")) || dj_is_listed(extension, extensions) ||
           (is_prose && dj_is_listed(dj_str_slice(name, 0, dot), documents)) ||
           is_in_side_folder(dj_str_slice(path, 0, path.len - name.len));
}
