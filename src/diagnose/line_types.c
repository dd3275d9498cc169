#include "diagnose/line_types.h"
#include "base/wordlist.h"
#include "text/pieces.h"

enum { LABEL_REACH = 300, MIN_OPTIONS = 4 };

bool dj_is_frame(dj_str text) {
    if (dj_str_starts(text, "at ") || dj_str_starts(text, "from ")) {
        char last = text.ptr[text.len - 1];
        return last == ')' || last == ']' || last == '\'' || last == ',' || last == '{' || last == '>' ||
               dj_is_digit(last) || last == ':';
    }
    if (dj_str_starts(text, "#")) {
        return dj_str_starts(dj_str_trim_start(dj_str_from(text, dj_skip_digits(text, 1))), "0x") ||
               dj_str_starts(dj_str_from(text, dj_skip_digits(text, 1)), " /") || dj_str_starts(text, "# ./");
    }
    return (dj_str_starts(text, "... ") && (dj_str_ends(text, " more") || dj_str_ends(text, " omitted"))) ||
           dj_str_starts(text, "File \"") ||
           (dj_str_ends(text, "'") && dj_str_has(text, ":in ") && !dj_str_has(text, "': "));
}

bool dj_is_note(dj_str text) {
    return dj_str_has(dj_str_slice(text, 0, LABEL_REACH), ": note: ");
}

static bool is_caret(dj_str text) {
    size_t at = 0;
    while (at < text.len && (text.ptr[at] == '~' || text.ptr[at] == ' ')) {
        at++;
    }
    return at < text.len && text.ptr[at] == '^' && (at + 1 == text.len || dj_is_one_of(text.ptr[at + 1], "^~ -"));
}

bool dj_is_source(dj_chunk *chunk, size_t index) {
    dj_str text = dj_chunk_trimmed(chunk, index);
    size_t digits = dj_skip_digits(text, 0);
    dj_str gutter = dj_str_trim_start(dj_str_from(text, digits));
    if ((digits && (dj_str_starts(gutter, "|") || dj_str_starts(gutter, "│"))) || is_caret(text)) {
        return true;
    }
    dj_str file;
    int64_t line = 0;
    return text.len && is_caret(dj_chunk_trimmed(chunk, index + 1)) && !dj_read_position(text, &file, &line) &&
           !dj_str_starts_nocase(text, "error") && !dj_str_starts(text, "[");
}

static size_t count_options(dj_str text) {
    size_t count = 0;
    for (size_t i = 0; i + 2 < text.len && count < MIN_OPTIONS; i++) {
        if (text.ptr[i] == ':' && text.ptr[i + 1] == ' ' && !dj_str_starts(text, "libtool: ")) {
            break;
        }
        count += text.ptr[i] == ' ' &&
                 (text.ptr[i + 1] == '-' || (text.ptr[i + 1] == '/' && dj_is_upper(text.ptr[i + 2]))) &&
                 text.ptr[i + 2] != ' ';
    }
    return count;
}

bool dj_is_echo(dj_str text) {
    static const char *const starts[] = {"$ ",      "[command]", "##[command]", "##[debug]", "echo ",
                                         "printf ", "export ",   "if [",        "RUN ",      "Step ",
                                         "SET ",    "##[group]", "PS ",         NULL};
    size_t pluses = 0;
    while (pluses < text.len && text.ptr[pluses] == '+') {
        pluses++;
    }
    /* After a shell's trace mark comes a command or an assignment, which no capital starts otherwise. */
    dj_str word = dj_str_from(text, pluses + 1);
    word = dj_str_slice(word, 0, dj_str_find_char(word, ' '));
    bool is_trace = pluses && (!word.len || !dj_is_upper(word.ptr[0]) || dj_str_has(word, "="));
    return is_trace || dj_starts_with_any(text, starts) || count_options(text) == MIN_OPTIONS;
}

bool dj_starts_as_passing_test(dj_str text) {
    switch (text.len ? text.ptr[0] : 0) {
    case '-':
        return dj_str_starts(text, "--- PASS") || dj_str_starts(text, "--- SKIP");
    case '=':
        return dj_str_starts(text, "=== RUN") || dj_str_starts(text, "=== CONT") || dj_str_starts(text, "=== PAUSE") ||
               dj_str_starts(text, "=== NAME");
    case '[':
        return dj_str_starts(text, "[ RUN ") || dj_str_starts(text, "[       OK");
    default:
        return dj_str_starts(text, "✓") || dj_str_starts(text, "✔") || dj_str_starts(text, "√");
    }
}

static bool ends_as_passing_test(dj_str text) {
    static const char *const verdicts[] = {"ok", "OK", "[OK]", "PASS", "PASSED", "SKIPPED", "STARTED", "ignored", NULL};
    size_t space = dj_str_find_last_char(text, ' ');
    dj_str last = dj_str_from(text, space + 1);
    for (const char *const *verdict = verdicts; space != DJ_ABSENT && last.len && *verdict; verdict++) {
        if (last.ptr[0] == **verdict && dj_str_is(last, *verdict)) {
            return !dj_str_ends(text, "not ok") && !dj_str_has(text, ": ");
        }
    }
    return dj_str_ends(text, "%]") && !dj_str_has(text, "FAILED") && !dj_str_has(text, "ERROR");
}

bool dj_is_passing_test(dj_str text) {
    static const char *const starts[] = {"ok ",       "PASS",    "[+] ",      "SKIP",  "XFAIL", "○",
                                         "[  PASSED", "Passed ", "# Subtest", "[PASS", "✅",     NULL};
    if (dj_str_starts(text, "Test Case '")) {
        return !dj_str_has(text, "' failed");
    }
    return dj_starts_as_passing_test(text) || dj_starts_with_any(text, starts) || ends_as_passing_test(text) ||
           dj_str_has(text, ". skipped");
}

bool dj_is_progress(dj_str text) {
    static const char *const starts[] = {"Compiling ",
                                         "Building ",
                                         "Downloading",
                                         "Downloaded",
                                         "Installing ",
                                         "Collecting ",
                                         "Fetching ",
                                         "Checking ",
                                         "checking ",
                                         "Unpacking ",
                                         "Setting up",
                                         "Preparing ",
                                         "Selecting ",
                                         "Processing ",
                                         "Using ",
                                         "Linking ",
                                         "Generating ",
                                         "Copying ",
                                         "copying ",
                                         "creating ",
                                         "Creating ",
                                         "Running ",
                                         "running ",
                                         "Get:",
                                         "Hit:",
                                         "Ign",
                                         "-- ",
                                         "Requirement already",
                                         "Removing ",
                                         "Resolving ",
                                         "Cloning ",
                                         "Starting ",
                                         "Entering ",
                                         "Leaving ",
                                         "inflating: ",
                                         "adding ",
                                         "Uploading ",
                                         "Updating ",
                                         "Loading",
                                         "Analyzing",
                                         "Scanning ",
                                         "Cleaning up",
                                         "Testing ",
                                         "Finished ",
                                         "Done",
                                         "Successfully",
                                         "go: downloading",
                                         "travis_",
                                         "section_",
                                         NULL};
    if (dj_str_starts(text, "[")) { /* as "[ 12%] " and "[3/19] " */
        dj_str counter = dj_str_trim_start(dj_str_from(text, 1));
        size_t digits = dj_skip_digits(counter, 0);
        return digits && digits < counter.len && dj_is_one_of(counter.ptr[digits], "%/ ,");
    }
    return dj_starts_with_any(text, starts);
}

static size_t first_of(dj_str text, const char *const *words) {
    size_t first = DJ_ABSENT;
    for (; *words; words++) {
        size_t at = dj_str_find(dj_str_slice(text, 0, first), dj_str_of(*words));
        first = at < first ? at : first;
    }
    return first;
}

bool dj_is_warning(dj_str text) {
    static const char *const warnings[] = {"arning:", "arning ", "arning]", "WARN", "warn ", "warn]", "DEPRECAT", NULL};
    static const char *const errors[] = {"rror:", "rror ", "rror]", "ERROR", "FAIL", "atal", NULL};
    text = dj_str_slice(text, 0, LABEL_REACH);
    size_t warning = first_of(text, warnings);
    return dj_str_starts(text, "W: ") ||
           (warning != DJ_ABSENT && first_of(dj_str_slice(text, 0, warning), errors) == DJ_ABSENT);
}

bool dj_is_retry(dj_str text) {
    static const char *const retries[] = {"etrying", "ill retry", "etry in ", "rying again", "rying next", NULL};
    static const char *const counts[] = {"ries remaining", "ries left", NULL};
    static const char *const ignorings[] = {"(ignored)", "...ignoring", NULL};
    static const char *const attempts[] = {"ttempt 1 ", "ttempt 1/", NULL};
    /* One search rules out a whole list. */
    return (dj_str_has(text, "ry") && dj_holds_any(text, retries)) ||
           (dj_str_has(text, "ries ") && dj_holds_any(text, counts)) ||
           (dj_str_has(text, "ignor") && dj_holds_any(text, ignorings)) ||
           (dj_str_has(text, "ttempt 1") && dj_holds_any(text, attempts)) || dj_str_has(text, "alling back");
}

bool dj_read_position(dj_str text, dj_str *file, int64_t *line) {
    size_t dot = 0;
    size_t end = text.len > 2 && text.ptr[1] == ':' ? 2 : 0;
    for (; end < text.len && text.ptr[end] != ':' && text.ptr[end] != '(' && text.ptr[end] != ' '; end++) {
        dot = text.ptr[end] == '.' ? end : dot;
    }
    size_t start =
        end + 1 + (dj_str_starts(dj_str_from(text, end), ": ") || dj_str_starts(dj_str_from(text, end), ":["));
    size_t stop = dj_skip_digits(text, start);
    if (!dot || stop >= text.len || !dj_is_alpha(text.ptr[dot + 1]) || text.ptr[end] == ' ' ||
        !strchr(text.ptr[end] == '(' ? ",)"
                : start == end + 1   ? ": "
                                     : ":,",
                text.ptr[stop]) ||
        !dj_str_to_int(dj_str_slice(text, start, stop), line)) {
        return false;
    }
    *file = dj_str_slice(text, 0, end);
    return true;
}
