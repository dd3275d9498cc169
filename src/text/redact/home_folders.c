/* Finds the user names in paths such as /home/NAME and C:\Users\NAME. */
#include "text/redact/secret_scan.h"

enum {
    LONGEST_USER_NAME = 64,
    MOST_SPACES_IN_NAME = 3,
    DEEPEST_MOUNT = 2,
    DEEP_PATH = 3, /* parts after the name; a project's own home/hero/index.js has fewer */
};

/* How likely "/home/" is to hold home folders, to judge by the text before it. */
typedef enum {
    NO_HOME,  /* app/views/home */
    UNLIKELY, /* ./home, ../home and GET /home, which mostly belong to a project */
    POSSIBLE, /* ../../home, @/home and obj/Debug/Users */
    MOUNTED,  /* /usr/home */
    AT_ROOT,
} home_likelihood;

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

static bool is_name_character(char c) {
    return dj_is_word(c) || (unsigned char)c >= 0x80 || dj_is_one_of(c, ".-@~");
}

static size_t name_end(const dj_scan *scan, size_t start) {
    size_t end = start;
    /* General punctuation, such as the curly quote that gcc puts after a path, is no part of a name. */
    while (end - start < LONGEST_USER_NAME && is_name_character(dj_scan_at(scan, end)) &&
           !dj_str_starts(dj_str_from(scan->text, end), "\xE2\x80")) {
        end++;
    }
    while (end > start && dj_scan_at(scan, end - 1) == '.' && !is_slash(dj_scan_at(scan, end))) {
        end--;
    }
    return end;
}

/* A Windows name may hold spaces and apostrophes. Only a slash after it tells it from the sentence going on. */
static size_t spaced_name_end(const dj_scan *scan, size_t first_end) {
    size_t end = first_end;
    for (size_t i = 0; i < MOST_SPACES_IN_NAME && dj_is_one_of(dj_scan_at(scan, end), " '"); i++) {
        size_t next = name_end(scan, end + 1);
        if (next == end + 1 || dj_is_one_of(dj_scan_at(scan, end + 1), "-.")) {
            break;
        }
        end = next;
    }
    return is_slash(dj_scan_at(scan, end)) ? end : first_end;
}

static void hide_name(dj_scan *scan, dj_range range) {
    dj_str name = dj_str_slice(scan->text, range.start, range.end);
    if (name.len && name.ptr[0] != '.' && !dj_is_listed(name, "shared public default linuxbrew")) {
        dj_scan_hide(scan, range, DJ_HIDDEN_USER);
    }
}

static size_t folder_start(const dj_scan *scan, size_t end) {
    size_t start = end;
    while (end - start < LONGEST_USER_NAME && is_name_character(dj_scan_at(scan, start - 1))) {
        start--;
    }
    return start;
}

/* Whether a path starts at this slash: after a space, a quote, a flag such as -I, or an escaped line feed. */
static bool is_root(const dj_scan *scan, size_t slash) {
    size_t start = folder_start(scan, slash);
    return dj_scan_at(scan, start) == '-' || !dj_is_alnum(dj_scan_at(scan, slash - 1)) ||
           (slash - start == 1 && dj_scan_at(scan, start - 1) == '\\') || dj_scan_starts_word(scan, slash);
}

/* Whether home folders may lie this far into a path: /mnt/c/Users or app.dir/home, but not app/views/home or a web
 * page. */
static bool is_mount(const dj_scan *scan, size_t slash) {
    if (dj_str_ends(dj_str_slice(scan->text, 0, slash), ".dir")) {
        return true;
    }
    for (size_t depth = 0; depth < DEEPEST_MOUNT; depth++) {
        slash = folder_start(scan, slash) - 1;
        if (!is_slash(dj_scan_at(scan, slash)) || dj_scan_at(scan, slash - 1) == '/') {
            return false;
        }
        if (is_root(scan, slash)) {
            return true;
        }
    }
    return false;
}

/* How many of "." and ".." end at this slash. Three dots are an ellipsis, or a test runner's progress. */
static size_t relative_steps(const dj_scan *scan, size_t slash) {
    size_t steps = 0;
    for (; steps < 2 && is_slash(dj_scan_at(scan, slash)); steps++) {
        size_t start = folder_start(scan, slash);
        size_t flag = dj_scan_at(scan, start) == '-' ? strlen("-I") : 0;
        if (!dj_is_listed(dj_str_slice(scan->text, start + flag, slash), ". ..")) {
            break;
        }
        slash = start - 1;
    }
    return steps;
}

/* GET /Users/7, [GET] "/home/news" or href="/home/news". */
static bool is_route(const dj_scan *scan, size_t slash) {
    size_t end = slash;
    while (slash - end < strlen("\", \"") && dj_is_one_of(dj_scan_at(scan, end - 1), " \"'],=(")) {
        end--;
    }
    dj_str word = dj_str_slice(scan->text, folder_start(scan, end), end);
    return end < slash && word.len &&
           dj_is_listed(word,
                        dj_is_upper(word.ptr[word.len - 1]) ? "get post put patch delete head options" : "href route");
}

static home_likelihood likelihood_of(const dj_scan *scan, size_t slash, bool is_users) {
    char before = dj_scan_at(scan, slash - 1);
    size_t steps = before == '.' ? relative_steps(scan, slash) : 0;
    if (steps) {
        return steps == 1 ? UNLIKELY : POSSIBLE;
    }
    if (dj_is_one_of(before, "@~")) { /* a bundler's alias, or a file of arguments */
        return POSSIBLE;
    }
    if (is_root(scan, slash)) {
        return is_route(scan, slash) ? UNLIKELY : AT_ROOT;
    }
    return is_mount(scan, slash) ? MOUNTED : is_users ? POSSIBLE : NO_HOME;
}

static bool is_deep(const dj_scan *scan, size_t slash) {
    size_t parts = 0;
    for (; parts < DEEP_PATH && is_slash(dj_scan_at(scan, slash)); parts++) {
        slash = name_end(scan, slash + 1);
    }
    return parts == DEEP_PATH;
}

/* Heuristic: whether the path goes on as a person's folder does, and not as a project's. */
static bool goes_on_as_home(const dj_scan *scan, home_likelihood likelihood, dj_range range) {
    dj_str name = dj_str_slice(scan->text, range.start, range.end);
    if (!name.len || !is_slash(dj_scan_at(scan, range.end)) ||
        dj_is_listed(name, "components pages views screens widgets sections layouts templates partials assets images "
                           "styles hooks models controllers services utils store index src __tests__")) {
        return false;
    }
    dj_str inside = dj_str_slice(scan->text, range.end + 1, name_end(scan, range.end + 1));
    if (likelihood == MOUNTED || (inside.len > 2 && inside.ptr[0] == '.') || is_deep(scan, range.end) ||
        dj_is_listed(inside, "library desktop documents downloads appdata projects work workspace repos code dev git "
                             "go src build builds")) {
        return true;
    }
    return likelihood == POSSIBLE && !dj_is_upper(name.ptr[0]) && !dj_is_digit(name.ptr[0]);
}

/* Images often keep files straight in /home. One letter after a dot may be an initial. */
static bool is_file(const dj_scan *scan, dj_range range) {
    dj_str name = dj_str_slice(scan->text, range.start, range.end);
    size_t dot = is_slash(dj_scan_at(scan, range.end)) ? DJ_ABSENT : dj_str_find_last_char(name, '.');
    return dot != DJ_ABSENT && dj_is_listed(dj_str_from(name, dot + 1), "gz tgz bz2 xz tar zip jar war deb rpm whl sh "
                                                                        "py js json txt html php xml yml yaml conf "
                                                                        "log sql cpp java");
}

void dj_read_home(dj_scan *scan, const dj_trigger *trigger, dj_range at) {
    (void)trigger;
    size_t slash = at.start - 1;
    if (!is_slash(dj_scan_at(scan, slash)) || !is_slash(dj_scan_at(scan, at.end))) {
        return;
    }
    size_t drive = slash - 1 - dj_is_one_of(dj_scan_at(scan, slash - 1), ":$");
    bool on_drive =
        dj_is_alpha(dj_scan_at(scan, drive)) && (drive < slash - 1 || is_slash(dj_scan_at(scan, drive - 1)));
    dj_str folder = dj_str_slice(scan->text, at.start, at.end);
    if (!on_drive && !dj_str_is(folder, "home") && !dj_str_is(folder, "Users")) {
        return; /* /users/ is a route, and /Home/ a part of the JDK */
    }
    size_t start = at.end + 1 + is_slash(dj_scan_at(scan, at.end + 1));
    size_t end = name_end(scan, start);
    if (on_drive) {
        end = spaced_name_end(scan, end);
    }
    dj_range name = {start, end};
    home_likelihood likelihood = on_drive ? AT_ROOT : likelihood_of(scan, slash, folder.ptr[0] == 'U');
    if (likelihood == AT_ROOT ? !is_file(scan, name)
                              : likelihood != NO_HOME && goes_on_as_home(scan, likelihood, name)) {
        hide_name(scan, name);
    }
}

/* Folders that tools name after the user. */
void dj_read_user_suffix(dj_scan *scan, const dj_trigger *trigger, dj_range at) {
    (void)trigger;
    if (is_slash(dj_scan_at(scan, at.start - 1))) {
        size_t end = name_end(scan, at.end);
        hide_name(scan, (dj_range){at.end, spaced_name_end(scan, end)});
    }
}
