#include "importers/jira/jira.h"

#include "base/wordlist.h"

dj_issue_name dj_jira_name(dj_str key) {
    dj_issue_name name = {.key = dj_str_trim(key)};
    size_t dash = dj_str_find_char(name.key, '-');
    int64_t number = 0;
    bool sound = dash != DJ_ABSENT && dj_is_alpha(name.key.ptr[0]) &&
                 dj_str_to_int(dj_str_from(name.key, dash + 1), &number) && number > 0;
    for (size_t i = 0; sound && i < dash; i++) {
        sound = dj_is_word(name.key.ptr[i]);
    }
    name.project = dj_str_slice(name.key, 0, sound ? dash : 0);
    return name;
}

dj_str dj_jira_comment_page(dj_source *source, dj_str issue_page, dj_str id) {
    return issue_page.len && id.len
               ? dj_arena_printf(&source->arena, "%.*s?focusedCommentId=%.*s", DJ_FMT(issue_page), DJ_FMT(id))
               : DJ_STR("");
}

void dj_jira_set_state(dj_source *source, dj_report *report, dj_str status, dj_str category, dj_str resolution) {
    status.len -= dj_str_ends(status, ".");
    report->resolution =
        dj_is_listed(resolution, "unresolved none ---") ? DJ_STR("") : dj_source_lower(source, resolution);
    static const char final_statuses[] = "closed resolved done verified fixed complete completed rejected canceled "
                                         "cancelled duplicate";
    bool is_final = category.len ? dj_is_listed(category, "done complete") : dj_is_listed(status, final_statuses);
    bool is_resolved = (report->resolution.len || report->closed) && !dj_is_listed(status, "open opened reopened");
    report->state = is_final || is_resolved ? DJ_STATE_CLOSED : status.len ? DJ_STATE_OPEN : DJ_STATE_UNKNOWN;
}

dj_str dj_jira_body(dj_source *source, dj_str description, dj_str environment) {
    if (!environment.len || !description.len) {
        return description;
    }
    return dj_arena_printf(&source->arena, "%.*s\n\nEnvironment: %.*s", DJ_FMT(description), DJ_FMT(environment));
}

void dj_jira_name_account(dj_report *report, dj_str id, dj_str name) {
    for (size_t i = 0; id.len && name.len && i < report->comments.count; i++) {
        dj_comment *comment = &report->comments.items[i];
        comment->author = dj_str_equal(comment->author, id) ? name : comment->author;
    }
}

static dj_status emit_links(dj_source *source, dj_issue_name issue, dj_strs keys, bool is_duplicate, dj_error *error) {
    for (size_t i = 0; i < keys.count; i++) {
        dj_issue_name other = dj_jira_name(keys.items[i]);
        if (other.project.len) {
            DJ_TRY(dj_emit_duplicate(source, is_duplicate ? issue : other, is_duplicate ? other : issue, error));
        }
    }
    return DJ_OK;
}

/* People often add duplicate links the wrong way round, so the resolution decides: a fixed issue is an original, and a
 * duplicate is not. */
dj_status dj_jira_emit(dj_source *source, dj_report *report, const dj_jira_links *links, dj_error *error) {
    DJ_TRY(dj_emit_report(source, report, error));
    bool fixed = dj_is_listed(report->resolution, "fixed");
    bool lacks_original = dj_str_starts(report->resolution, "dupli") && !links->outward.count;
    DJ_TRY(emit_links(source, report->name, links->outward, !fixed, error));
    return emit_links(source, report->name, links->inward, lacks_original, error);
}
