#include "fixes/issue_mentions.h"

#include "base/wordlist.h"
#include "text/phrase_list.h"

extern const dj_phrase_list dj_list_not_project_keys, dj_list_words_joined_to_issue_number;

static dj_str leading_digits(dj_str text) {
    size_t length = 0;
    while (length < text.len && dj_is_digit(text.ptr[length])) {
        length++;
    }
    return dj_str_slice(text, 0, length < text.len && dj_is_alpha(text.ptr[length]) ? 0 : length);
}

/* ENGINE-12, but not UTF-8 or CVE-2020-1. */
static dj_issue_name read_key(dj_str word) {
    size_t dash = 0;
    while (dash < word.len && (dj_is_upper(word.ptr[dash]) || (dash > 0 && dj_is_digit(word.ptr[dash])))) {
        dash++;
    }
    dj_str project = dj_str_slice(word, 0, dash);
    dj_str number = leading_digits(dj_str_from(word, dash + 1));
    dj_str after = dj_str_from(word, dash + 1 + number.len);
    if (dash < 2 || !number.len || word.ptr[dash] != '-' || (after.len && !dj_is_one_of(after.ptr[0], "?#/")) ||
        dj_list_match(&dj_list_not_project_keys, project)) {
        return (dj_issue_name){0};
    }
    return (dj_issue_name){project, dj_str_slice(word, 0, dash + 1 + number.len)};
}

static dj_str host_of(dj_str address) {
    size_t scheme = dj_str_find(address, DJ_STR("://"));
    dj_str rest = dj_str_from(address, scheme == DJ_ABSENT ? address.len : scheme + 3);
    return dj_str_slice(rest, 0, dj_str_find_char(rest, '/'));
}

static dj_issue_name read_address(dj_str address, dj_str host) {
    static const char *const marks[] = {"/-/issues/", "/issues/", "/pull/", "show_bug.cgi?id=", "/browse/"};
    dj_str path = dj_str_from(address, (size_t)(host.ptr - address.ptr) + host.len);
    for (size_t i = 0; i < DJ_COUNT(marks); i++) {
        size_t at = dj_str_find(path, dj_str_of(marks[i]));
        if (at != DJ_ABSENT) {
            dj_str rest = dj_str_from(path, at + strlen(marks[i]));
            dj_str number = leading_digits(rest);
            return number.len ? (dj_issue_name){dj_str_slice(path, 1, marks[i][0] == '/' ? at : 0), number}
                              : read_key(rest);
        }
    }
    return (dj_issue_name){0};
}

bool dj_issue_mention_read(dj_str word, dj_issue_name *name) {
    dj_str host = host_of(word);
    size_t hash = dj_str_find_char(word, '#');
    dj_issue_name found;
    if (host.len) {
        found = read_address(word, host);
    } else if (hash != DJ_ABSENT) {
        dj_str before = dj_str_slice(word, 0, hash);
        bool is_project = dj_str_has(before, "/");
        bool plausible = is_project || !before.len || dj_list_match(&dj_list_words_joined_to_issue_number, before);
        found = (dj_issue_name){is_project ? before : DJ_STR(""),
                                leading_digits(dj_str_from(word, plausible ? hash + 1 : word.len))};
    } else {
        found = read_key(word);
    }
    if (name) {
        *name = found;
    }
    return found.key.len > 0;
}

bool dj_issue_mention_resolve(dj_str word, const dj_report *report, dj_issue_name *name) {
    if (!dj_issue_mention_read(word, name)) {
        *name = (dj_issue_name){.key = leading_digits(word)};
    }
    dj_str host = host_of(word);
    if (!name->project.len && (!host.len || dj_str_equal_nocase(host, host_of(report->url)))) {
        name->project = report->name.project;
    } else if (!name->project.len) {
        return false;
    }
    /* In a large tracker, #2 is the second item of some list. */
    bool is_list_item = word.len == 2 && word.ptr[0] == '#' && report->name.key.len > 2;
    return name->key.len && !is_list_item &&
           !(dj_str_equal_nocase(name->project, report->name.project) &&
             dj_str_equal_nocase(name->key, report->name.key));
}
