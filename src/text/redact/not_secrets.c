#include "text/redact/not_secrets.h"

enum { SHORTEST_PASSWORD = 3, LONGEST_MAJOR_VERSION = 2 };

bool dj_ends_with_one_of(dj_str text, const char *endings) {
    dj_str rest = dj_str_of(endings);
    for (dj_str ending; dj_str_next(&rest, ' ', &ending);) {
        if (text.len >= ending.len && dj_str_equal_nocase(dj_str_from(text, text.len - ending.len), ending)) {
            return true;
        }
    }
    return false;
}

bool dj_has_digit(dj_str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (dj_is_digit(text.ptr[i])) {
            return true;
        }
    }
    return false;
}

static bool starts_with_one_of(dj_str text, const char *openings) {
    dj_str rest = dj_str_of(openings);
    for (dj_str opening; dj_str_next(&rest, ' ', &opening);) {
        if (dj_str_equal(dj_str_slice(text, 0, opening.len), opening)) {
            return true;
        }
    }
    return false;
}

/* 2.0.1, ^1.5 or 4.8.1-1ubuntu5 */
static bool is_version(dj_str text) {
    size_t start = dj_is_one_of(text.ptr[0], "^~v");
    size_t end = start;
    while (end < text.len && (dj_is_digit(text.ptr[end]) || text.ptr[end] == '.')) {
        end++;
    }
    size_t dot = dj_str_find_char(dj_str_slice(text, start, end), '.');
    return dot > 0 && dot <= LONGEST_MAJOR_VERSION && start + dot + 1 < end &&
           (end == text.len || text.ptr[end - 1] == '.' || dj_is_one_of(text.ptr[end], "-+_~:@"));
}

bool dj_is_ordinary(dj_str text) {
    return text.len < SHORTEST_PASSWORD ||
           dj_is_listed(text, "true false yes off null nil none undefined empty required optional missing string str "
                              "and the was not option flag argument parameter must can may with for instead when") ||
           (dj_is_one_of(text.ptr[0], "/~.") &&
            (starts_with_one_of(text, "./ ../ ~/") || !dj_looks_random(dj_str_basename(text)))) ||
           (text.ptr[1] == ':' && dj_is_one_of(text.ptr[2], "/\\")) || is_version(text);
}

/* The length of a name and its members, such as std::env::var or $this->config. */
static size_t chain_length(dj_str text) {
    size_t end = dj_str_starts(text, "$");
    while (end < text.len) {
        dj_str rest = dj_str_from(text, end);
        if (dj_str_starts(rest, "::") || dj_str_starts(rest, "->")) {
            end += 2;
        } else if (dj_is_word(rest.ptr[0]) || rest.ptr[0] == '.') {
            end++;
        } else {
            break;
        }
    }
    return text.len && dj_is_digit(text.ptr[0]) ? 0 : end;
}

static bool has_lower(dj_str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (dj_is_lower(text.ptr[i])) {
            return true;
        }
    }
    return false;
}

/* Whether this names a variable that holds a secret: db_password or apiKey, but not the password "monkey". */
static bool is_secrets_name(dj_str name) {
    size_t start = name.len;
    while (start > 0 && dj_is_alpha(name.ptr[start - 1]) &&
           !(start < name.len && dj_is_lower(name.ptr[start - 1]) && dj_is_upper(name.ptr[start]))) {
        start--;
    }
    return !dj_has_digit(name) &&
           dj_is_listed(dj_str_from(name, start), start ? "password passwd pass pwd pw secret token key" : "password");
}

/* getpass(), os.environ["PW"], config[:pw] or read(path), but not Tr(ub4dor. */
static bool is_call(const dj_scan *scan, size_t start, size_t bracket) {
    char opening = dj_scan_at(scan, bracket);
    if (bracket == start || !dj_is_one_of(opening, "([")) {
        return false;
    }
    dj_str callee = dj_str_slice(scan->text, start, bracket);
    if (dj_str_has(callee, ".") || dj_str_has(callee, "::")) {
        return !dj_looks_random(dj_str_slice(callee, 0, dj_str_find_char(callee, '.')));
    }
    size_t end = dj_scan_run(scan, bracket + 1, "_.:\"'/", DJ_SCAN_REACH);
    dj_str inside = dj_str_slice(scan->text, bracket + 1, end);
    bool closes = dj_scan_at(scan, end) == (opening == '(' ? ')' : ']') && !dj_is_alnum(dj_scan_at(scan, end + 1));
    return !dj_has_digit(callee) && (dj_is_quote(dj_scan_at(scan, bracket + 1)) || (closes && !dj_has_digit(inside)));
}

static bool is_code(const dj_scan *scan, dj_value value) {
    dj_str text = dj_value_text(scan, value);
    size_t length = chain_length(text);
    if (length < text.len) {
        return is_call(scan, value.range.start, value.range.start + length);
    }
    size_t dot = dj_str_find_char(text, '.');
    if (dot != DJ_ABSENT &&
        dj_is_listed(dj_str_slice(text, 0, dot), "self this os process env args opts options params config cfg conf "
                                                 "settings var local secrets inputs credentials creds request")) {
        return true;
    }
    bool is_argument = dj_is_lower(text.ptr[0]) && dj_is_one_of(dj_scan_at(scan, value.range.end), ",)");
    return is_secrets_name(text) && (is_argument || text.ptr[0] == '$' || !has_lower(text));
}

bool dj_is_reference(const dj_scan *scan, dj_value value) {
    dj_str text = dj_value_text(scan, value);
    if (starts_with_one_of(text, "op:// arn:aws: env: file: ref+ @Microsoft.KeyVault( !vault !Ref !secret")) {
        return true;
    }
    if (!value.quoted) {
        return text.len && is_code(scan, value);
    }
    /* A command's output, or the code after a string that ends in "password=". */
    return dj_scan_at(scan, value.range.start - 1) == '`' ? dj_str_has(text, " ")
                                                          : dj_str_starts(text, " + ") || dj_str_starts(text, ", ");
}

bool dj_may_be_expression(dj_str text) {
    size_t end = 0;
    while (end < text.len && (dj_is_alpha(text.ptr[end]) || dj_is_one_of(text.ptr[end], "_.:&"))) {
        end++;
    }
    return (end < text.len ? end > 0 && dj_is_one_of(text.ptr[end], "([<") : dj_str_has(text, ".")) &&
           !dj_looks_random(text);
}

/* libsecret-1-0:amd64, org.x:secret:jar, :secret:compileJava or //lib/secret:tests */
static bool is_coordinate(const dj_scan *scan, dj_range name, dj_str value) {
    if (dj_is_listed(dj_str_slice(value, 0, dj_scan_run(scan, name.end + 1, "", value.len) - name.end - 1),
                     "amd64 arm64 armhf i386 latest jar pom aar")) {
        return !dj_looks_random(value);
    }
    char before = dj_scan_at(scan, name.start - 1);
    bool is_inner = before == ':' || (before == '/' && !dj_is_space(dj_scan_at(scan, name.start - 2)));
    /* A logger writes INFO:root:password:hunter2, so a value with a digit counts as a secret. */
    return is_inner && !dj_has_digit(value) && !dj_looks_random(value) &&
           !dj_str_has_nocase(dj_str_slice(scan->text, name.start, name.end), "pass");
}

bool dj_names_something(const dj_scan *scan, dj_range name, dj_value value) {
    dj_str text = dj_value_text(scan, value);
    if (dj_scan_at(scan, name.end) == ':' && value.range.start == name.end + 1) {
        return is_coordinate(scan, name, text);
    }
    if (!dj_str_is(dj_str_slice(scan->text, name.start, name.end), "--secret")) {
        return false;
    }
    dj_str line = dj_scan_line_before(scan, name.start);
    return starts_with_one_of(text, "id= type= src= source= env=") || dj_str_has(line, "gcloud secrets ") ||
           dj_str_has(line, "docker service ") || dj_str_has(line, "podman ");
}
