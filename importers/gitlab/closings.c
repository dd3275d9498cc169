/* What closed a GitLab issue: a state event says so, or in old data a system note, or the merge request itself. */
#include "importers/closing.h"
#include "importers/gitlab/gitlab.h"
#include "importers/issue_address.h"
#include "importers/json/fields.h"

static dj_str after(dj_str text, const char *prefix) {
    return dj_str_starts_nocase(text, prefix) ? dj_str_trim(dj_str_from(text, strlen(prefix))) : DJ_STR("");
}

/* The address of a commit or a merge request in the issue's project. */
static dj_str project_page(dj_source *source, const dj_gitlab_place *issue, const char *kind, dj_str name) {
    dj_address address = dj_address_of(issue->url);
    return dj_address_page(source, &address, kind, name);
}

dj_status dj_gitlab_read_system_note(dj_source *source, const dj_gitlab_place *issue, const dj_comment *note,
                                     dj_error *error) {
    dj_str original = dj_str_or(after(note->body, "marked this issue as a duplicate of "),
                                after(note->body, "marked this item as a duplicate of "));
    size_t mark = dj_str_find_char(original, '#');
    if (mark != DJ_ABSENT) {
        dj_str project = dj_gitlab_project(source, issue->name.project, dj_str_slice(original, 0, mark));
        return dj_emit_duplicate(source, issue->name, (dj_issue_name){project, dj_str_from(original, mark + 1)}, error);
    }
    dj_str closer = dj_str_or(after(note->body, "closed via "), after(note->body, "closed with "));
    dj_change change = {.issue = issue->name, .author = note->author, .merged = note->created};
    change.name = dj_str_or(after(closer, "merge request "), after(closer, "commit "));
    change.name = dj_str_slice(change.name, 0, dj_str_find_char(change.name, ' '));
    if (dj_str_starts(change.name, "!")) {
        change.url = project_page(source, issue, "-/merge_requests", dj_str_from(change.name, 1));
    } else if (!dj_str_has(change.name, "!") && !dj_str_has(change.name, "@")) {
        change.url = project_page(source, issue, "-/commit", change.name);
    }
    return change.name.len ? dj_emit_change(source, &change, error) : DJ_OK;
}

dj_status dj_gitlab_read_state_event(dj_source *source, const dj_gitlab_place *issue, const cJSON *event,
                                     dj_error *error) {
    dj_change change = {
        .issue = issue->name,
        .name = dj_json_str(event, "source_commit"),
        .author = dj_gitlab_user(dj_field(event, "user")),
        .merged = dj_field_time(event, "created_at"),
    };
    change.url = project_page(source, issue, "-/commit", change.name);
    dj_remembered_issue known;
    if (dj_joins_find(&source->importer->joins, DJ_ID_GITLAB_MERGE_REQUEST,
                      dj_field_number(event, "source_merge_request_id"), &known)) {
        dj_gitlab_place request = dj_gitlab_remembered_place(source, known);
        dj_str elsewhere = dj_str_equal(request.name.project, issue->name.project) ? DJ_STR("") : request.name.project;
        change.name = dj_arena_printf(&source->arena, "%.*s!%.*s", DJ_FMT(elsewhere), DJ_FMT(request.name.key));
        change.url = request.url;
    }
    bool closed = dj_str_is(dj_json_str(event, "state"), "closed");
    return closed && change.name.len ? dj_emit_change(source, &change, error) : DJ_OK;
}

dj_status dj_gitlab_read_lone_state_event(dj_source *source, const cJSON *event, dj_error *error) {
    dj_joins *joins = &source->importer->joins;
    if (!dj_str_is(dj_json_str(event, "resource_type"), "Issue") ||
        !dj_field_either(event, "source_commit", "source_merge_request_id")) {
        return DJ_OK;
    }
    if (!joins->input_ended) { /* its issue or its merge request may be still to come */
        return dj_joins_postpone(joins, event, error);
    }
    dj_remembered_issue known;
    if (!dj_joins_find(joins, DJ_ID_GITLAB_ISSUE, dj_field_number(event, "resource_id"), &known)) {
        dj_emit_skip(source);
        return DJ_OK;
    }
    dj_gitlab_place issue = dj_gitlab_remembered_place(source, known);
    return dj_gitlab_read_state_event(source, &issue, event, error);
}

dj_status dj_gitlab_read_merge_request(dj_source *source, const cJSON *record, const dj_gitlab_place *place,
                                       dj_error *error) {
    source->importer->sink->pull_request(source->importer->sink);
    if (!dj_str_is(dj_json_str(record, "state"), "merged")) {
        return DJ_OK;
    }
    dj_change change = {
        .issue.project = place->name.project,
        .name = dj_arena_printf(&source->arena, "!%.*s", DJ_FMT(place->name.key)),
        .url = place->url,
        .title = dj_json_str(record, "title"),
        .author = dj_gitlab_user(dj_field(record, "author")),
        .merged = dj_field_time(dj_field(record, "merged_at") ? record : dj_field(record, "metrics"), "merged_at"),
    };
    DJ_TRY(dj_emit_closed_issues(source, DJ_CLOSING_GITLAB, change, change.title, error));
    return dj_emit_closed_issues(source, DJ_CLOSING_GITLAB, change, dj_json_str(record, "description"), error);
}
