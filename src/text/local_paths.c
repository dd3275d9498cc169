#include "text/local_paths.h"

#include "base/wordlist.h"

enum { MOST_SPACES_IN_A_FOLDER = 3 };

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

static bool ends_path(char c) {
    return dj_is_space(c) || dj_is_one_of(c, "\"'`:;,|*?()");
}

/* The length of "/", "~/", "C:\", "\\" or "file://" at the start; 0 for any other text. */
static size_t root_length(dj_str text) {
    if (dj_str_starts(text, "file://")) {
        return strlen("file://") + root_length(dj_str_from(text, strlen("file://")));
    }
    size_t slash = dj_str_starts(text, "/");
    if (text.len > slash + 2 && dj_is_alpha(text.ptr[slash]) && text.ptr[slash + 1] == ':' &&
        is_separator(text.ptr[slash + 2])) {
        return slash + 3;
    }
    if (dj_str_starts(text, "~/") || dj_str_starts(text, "\\\\")) {
        return 2;
    }
    return slash && !dj_str_starts(text, "//"); /* two start a Bazel label, a comment or the rest of a URL */
}

/* A path may follow an option with no space, as in -I/work/include. */
static bool may_start_path(dj_str before) {
    if (!before.len) {
        return true;
    }
    char last = before.ptr[before.len - 1];
    if (dj_is_alpha(last)) {
        return before.len > 1 && before.ptr[before.len - 2] == '-' && dj_is_upper(last);
    }
    return dj_is_space(last) || dj_is_one_of(last, "\"'`:;,=([{@>") || dj_str_ends(before, "‘") ||
           dj_str_ends(before, "“");
}

/* The bytes up to the next separator, if the text starts with the rest of a folder's name, as " Files (x86)\" is. */
static size_t rest_of_folder(dj_str text) {
    size_t spaces = 0;
    for (size_t i = 0; i < text.len && spaces <= MOST_SPACES_IN_A_FOLDER; i++) {
        char c = text.ptr[i];
        if (is_separator(c)) {
            return i > 0 && text.ptr[i - 1] != ' ' ? i : 0;
        }
        if ((ends_path(c) && !dj_is_one_of(c, " ()")) || dj_str_starts(dj_str_from(text, i), " -")) {
            return 0;
        }
        spaces += c == ' ';
    }
    return 0;
}

static size_t path_length(dj_str text, size_t root) {
    size_t end = root;
    for (;;) {
        while (end < text.len && !ends_path(text.ptr[end])) {
            end++;
        }
        /* A name with a dot is a file, and a lower-case word after a space is more likely the message. */
        dj_str rest = dj_str_from(text, end);
        bool may_go_on = rest.len > 1 && rest.ptr[0] == ' ' &&
                         !dj_str_has(dj_str_basename(dj_str_slice(text, 0, end)), ".") &&
                         (root > 2 || !dj_is_lower(rest.ptr[1]));
        size_t more = may_go_on ? rest_of_folder(rest) : 0;
        if (!more) {
            return end;
        }
        end += more;
    }
}

/* Whether every machine of its kind has this path. */
static bool is_system_path(dj_str path, size_t root) {
    static const char *const folders[] = {
        "usr/bin/",  "usr/include/", "usr/lib/",       "usr/lib64/",      "usr/share/",
        "usr/sbin/", "usr/libexec/", "usr/local/bin/", "usr/local/lib/",  "usr/local/include/",
        "bin/",      "sbin/",        "lib/",           "lib64/",          "dev/",
        "proc/",     "System/",      "Windows\\",      "Program Files\\", "Program Files (x86)\\"};
    for (size_t i = 0; i < DJ_COUNT(folders); i++) {
        if (path.ptr[0] != '~' && dj_str_starts_nocase(dj_str_from(path, root), folders[i])) {
            return true;
        }
    }
    return false;
}

static dj_str last_name(dj_str path) {
    while (path.len && is_separator(path.ptr[path.len - 1])) {
        path.len--;
    }
    return dj_str_basename(path);
}

dj_str dj_without_local_folders(dj_arena *arena, dj_str text) {
    dj_buf out = {0};
    for (size_t at = 0; at < text.len;) {
        dj_str rest = dj_str_from(text, at);
        size_t root = may_start_path(dj_str_slice(text, 0, at)) ? root_length(rest) : 0;
        dj_str path = dj_str_slice(rest, 0, root ? path_length(rest, root) : 1);
        /* A single name after the slash is as likely an option of MSVC, such as /WX. */
        bool is_local = root && last_name(path).ptr > path.ptr + 1 && !is_system_path(path, root);
        dj_buf_add(&out, is_local ? last_name(path) : path);
        at += path.len;
    }
    return dj_arena_take(arena, &out);
}
