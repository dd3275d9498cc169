#include "text/local_paths.h"

#include "base/wordlist.h"

enum { MOST_SPACES_IN_A_FOLDER = 3 };

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

static bool ends_path(char c) {
    return dj_is_space(c) || dj_is_one_of(c, "\"'`:;,|*?()<>");
}

static bool starts_with_drive(dj_str text) {
    return text.len > 2 && dj_is_alpha(text.ptr[0]) && text.ptr[1] == ':' && is_separator(text.ptr[2]) &&
           !dj_str_starts(dj_str_from(text, 2), "//");
}

/* The length of what starts a path outside the project, such as "/", "../", "C:\" or "file:///"; 0 for other text. */
static size_t root_length(dj_str text) {
    static const char *const roots[] = {"file://", "\\\\?\\", "\\\\", "//", "~/", "../", "..\\", "/"};
    for (size_t i = 0; i < DJ_COUNT(roots); i++) {
        if (dj_str_starts(text, roots[i])) {
            return strlen(roots[i]) + (starts_with_drive(dj_str_from(text, strlen(roots[i]))) ? strlen("C:\\") : 0);
        }
    }
    return starts_with_drive(text) ? strlen("C:\\") : 0;
}

/* As in -isystem/work/include. */
static bool ends_with_option(dj_str before) {
    size_t start = before.len;
    while (start && dj_is_alpha(before.ptr[start - 1])) {
        start--;
    }
    return start && start < before.len && before.ptr[start - 1] == '-' &&
           (start == 1 || !dj_is_alnum(before.ptr[start - 2]));
}

static bool may_start_path(dj_str before, dj_str rest) {
    if (!before.len || dj_str_starts(rest, "file://") || (starts_with_drive(rest) && rest.ptr[2] == '\\')) {
        return true;
    }
    char last = before.ptr[before.len - 1];
    if (last == ':' && dj_str_starts(rest, "//")) {
        return false; /* a URL */
    }
    return dj_is_space(last) || dj_is_one_of(last, "\"'`:;,=([{<>@") || ends_with_option(before) ||
           dj_str_ends(before, "‘") || dj_str_ends(before, "“");
}

/* The bytes up to the next separator, if the text starts with the rest of a folder's name, as " Files (x86)\" is. */
static size_t rest_of_folder(dj_str text, size_t most_spaces) {
    size_t spaces = 0;
    for (size_t i = 0; i < text.len && spaces <= most_spaces; i++) {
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
        /* A name with a dot is a file. Several lower-case words are more likely the message than a folder. */
        dj_str rest = dj_str_from(text, end);
        bool may_go_on =
            rest.len > 1 && rest.ptr[0] == ' ' && !dj_str_has(dj_str_basename(dj_str_slice(text, 0, end)), ".");
        size_t more =
            may_go_on ? rest_of_folder(rest, root > 2 || !dj_is_lower(rest.ptr[1]) ? MOST_SPACES_IN_A_FOLDER : 1) : 0;
        if (!more) {
            return end;
        }
        end += more;
    }
}

static dj_str last_name(dj_str path) {
    while (path.len && is_separator(path.ptr[path.len - 1])) {
        path.len--;
    }
    return dj_str_basename(path);
}

/* A single name after a slash is as likely an option, such as /WX. After two, only a file is no Bazel label. */
static bool has_local_folders(dj_str path) {
    dj_str name = last_name(path);
    return name.len && name.ptr > path.ptr + 1 && (!dj_str_starts(path, "//") || dj_str_has(name, "."));
}

dj_str dj_without_local_folders(dj_arena *arena, dj_str text) {
    dj_buf out = {0};
    for (size_t at = 0; at < text.len;) {
        dj_str rest = dj_str_from(text, at);
        size_t root = may_start_path(dj_str_slice(text, 0, at), rest) ? root_length(rest) : 0;
        dj_str path = dj_str_slice(rest, 0, root ? path_length(rest, root) : 1);
        bool is_local = root && has_local_folders(path);
        size_t kept = is_local || dj_str_starts(path, "//") ? path.len : 1; /* a drive may follow, as in /IC:\work */
        dj_buf_add(&out, is_local ? last_name(path) : dj_str_slice(path, 0, kept));
        at += kept;
    }
    return dj_arena_take(arena, &out);
}
