#include "importers/closing.h"

#include "base/wordlist.h"
#include "importers/issue_address.h"
#include "importers/json/fields.h"

static const char keywords[] = "close closes closed fix fixes fixed resolve resolves resolved";
static const char gitlab_keywords[] = "closing fixing resolving implement implements implemented implementing";

dj_str dj_gitlab_project(dj_source *source, dj_str own, dj_str written) {
    if (!written.len || dj_str_has(written, "/")) {
        return dj_str_or(written, own);
    }
    dj_str group = dj_str_slice(own, 0, dj_str_find_last_char(own, '/') + 1);
    return dj_arena_printf(&source->arena, "%.*s%.*s", DJ_FMT(group), DJ_FMT(written));
}

static dj_str without_punctuation(dj_str word) {
    while (word.len && !dj_is_alnum(word.ptr[word.len - 1])) {
        word.len--;
    }
    while (word.len && !dj_is_alnum(word.ptr[0]) && word.ptr[0] != '#') {
        word = dj_str_from(word, 1);
    }
    return word;
}

static bool read_reference(dj_source *source, bool is_gitlab, dj_str word, dj_issue_name *issue) {
    dj_address address = dj_address_of(word);
    size_t mark = dj_str_find_char(word, '#');
    if (!address.site.len && mark != DJ_ABSENT) {
        address = (dj_address){.project = dj_str_slice(word, 0, mark), .kind = DJ_STR("issues")};
        if (is_gitlab) {
            address.project = dj_gitlab_project(source, issue->project, address.project);
        } else if (mark && !dj_str_has(address.project, "/")) {
            return false;
        }
        if (!dj_str_to_int(dj_str_from(word, mark + 1), &address.number)) {
            return false;
        }
    }
    if (!dj_address_is_issue(&address)) {
        return false;
    }
    *issue = (dj_issue_name){dj_str_or(address.project, issue->project), dj_number_text(source, address.number)};
    return true;
}

/* A comma ends a word, and stays with it. */
static dj_str next_word(dj_str *rest) {
    *rest = dj_str_trim_start(*rest);
    size_t len = 0;
    while (len < rest->len && !dj_is_space(rest->ptr[len]) && !(len && rest->ptr[len - 1] == ',')) {
        len++;
    }
    dj_str word = dj_str_slice(*rest, 0, len);
    *rest = dj_str_from(*rest, len);
    return word;
}

static bool is_at_line_end(dj_str rest) {
    return dj_str_has(dj_str_slice(rest, 0, rest.len - dj_str_trim_start(rest).len), "\n");
}

/* Whether the word may stand before another reference in GitLab's "Closes issues #1, #2 and #3". */
static bool continues_list(dj_str raw, bool is_reference, bool follows_reference) {
    if (is_reference) {
        return dj_is_digit(raw.ptr[raw.len - 1]) || (dj_str_ends(raw, ",") && dj_is_digit(raw.ptr[raw.len - 2]));
    }
    return dj_is_listed(raw, "issue issues") || (follows_reference && dj_is_listed(raw, ", and"));
}

dj_status dj_emit_closed_issues(dj_source *source, dj_closing_grammar grammar, dj_change change, dj_str text,
                                dj_error *error) {
    bool is_gitlab = grammar == DJ_CLOSING_GITLAB;
    bool expects_reference = false;
    bool in_list = false;
    bool negated = false;
    bool in_comment = false; /* templates give "Fixes #123" as an example */
    bool in_fence = false;
    for (dj_str raw; (raw = next_word(&text)).len;) {
        in_comment |= dj_str_has(raw, "<!--");
        in_fence ^= dj_str_starts(raw, "```") && !(raw.len > 6 && dj_str_ends(raw, "```"));
        dj_str word = without_punctuation(raw);
        dj_change closing = change;
        bool is_reference = expects_reference && read_reference(source, is_gitlab, word, &closing.issue);
        DJ_TRY(is_reference ? dj_emit_change(source, &closing, error) : DJ_OK);
        in_list = is_gitlab && expects_reference && continues_list(raw, is_reference, in_list);
        bool is_keyword = dj_is_listed(word, keywords) || (is_gitlab && dj_is_listed(word, gitlab_keywords));
        expects_reference = in_list || (is_keyword && !negated && !in_comment && !in_fence && !dj_str_ends(raw, "."));
        expects_reference &= !(is_gitlab && is_at_line_end(text));
        negated = dj_str_equal_nocase(word, DJ_STR("not")) || dj_str_ends(word, "n't");
        in_comment &= !dj_str_has(raw, "-->");
    }
    return DJ_OK;
}
