/* Tells GitLab's kinds of record apart, and reads its issues and notes, from its API or a project export. */
#include "importers/formats.h"
#include "importers/gitlab/gitlab.h"
#include "importers/issue_address.h"
#include "importers/json/fields.h"

/* An export does not say what its project is called. */
static dj_str project_by_id(dj_source *source, int64_t id) {
    dj_remembered_issue known = {0};
    if (dj_joins_find(&source->importer->joins, DJ_ID_GITLAB_PROJECT, id, &known)) {
        return known.place;
    }
    dj_str given = source->importer->project;
    return given.len || !id ? given : dj_arena_printf(&source->arena, "gitlab-%lld", (long long)id);
}

static dj_status locate(dj_source *source, const cJSON *record, dj_gitlab_place *place, dj_error *error) {
    dj_joins *joins = &source->importer->joins;
    place->url = dj_str_trim(dj_json_str(dj_field_either(record, "web_url", "webUrl"), NULL));
    dj_address address = dj_address_of(place->url);
    int64_t project_id = dj_field_number(record, "project_id");
    int64_t number = address.number ? address.number : dj_field_number(record, "iid");
    place->name.key = dj_number_text(source, number);
    place->name.project = address.project.len ? address.project : project_by_id(source, project_id);
    dj_remembered_issue kept = {place->name.project, number};
    if (address.project.len) {
        DJ_TRY(dj_joins_remember(joins, DJ_ID_GITLAB_PROJECT, project_id, kept, error));
        kept.place = dj_str_slice(place->url, 0, dj_str_find_last_char(place->url, '/') + 1);
    }
    dj_id_kind kind = dj_field(record, "source_branch") ? DJ_ID_GITLAB_MERGE_REQUEST : DJ_ID_GITLAB_ISSUE;
    return dj_joins_remember(joins, kind, dj_field_number(record, "id"), kept, error);
}

static dj_comment comment_of(dj_source *source, const cJSON *note, const dj_gitlab_place *issue) {
    dj_comment comment = {
        .author = dj_gitlab_user(dj_field(note, "author")),
        .role = dj_json_bool(dj_field(note, "author"), "bot") ? DJ_ROLE_BOT : DJ_ROLE_UNKNOWN,
        .body = dj_json_str(dj_field_either(note, "body", "note"), NULL),
        .created = dj_field_time(dj_field_either(note, "created_at", "createdAt"), NULL),
        .updated = dj_field_time(dj_field_either(note, "updated_at", "updatedAt"), NULL),
    };
    long long id = dj_field_number(note, "id");
    if (issue->url.len && id) {
        comment.url = dj_arena_printf(&source->arena, "%.*s#note_%lld", DJ_FMT(issue->url), id);
    }
    DJ_FIELD_EACH(award, dj_field(note, "award_emoji")) {
        comment.thumbs_up += dj_str_is(dj_json_str(award, "name"), "thumbsup");
        comment.thumbs_down += dj_str_is(dj_json_str(award, "name"), "thumbsdown");
    }
    return comment;
}

static dj_status read_lone_note(dj_source *source, const cJSON *note, dj_error *error) {
    dj_joins *joins = &source->importer->joins;
    if (!dj_str_is(dj_json_str(note, "noteable_type"), "Issue")) {
        dj_emit_skip(source);
        return DJ_OK;
    }
    dj_remembered_issue known = {.number = dj_field_number(note, "noteable_iid")};
    if (!dj_joins_find(joins, DJ_ID_GITLAB_ISSUE, dj_field_number(note, "noteable_id"), &known)) {
        if (!joins->input_ended) {
            return dj_joins_postpone(joins, note, error);
        }
        known.place = project_by_id(source, dj_field_number(note, "project_id"));
    }
    dj_gitlab_place issue = dj_gitlab_remembered_place(source, known);
    dj_comment comment = comment_of(source, note, &issue);
    return dj_json_bool(note, "system") ? dj_gitlab_read_system_note(source, &issue, &comment, error)
                                        : dj_emit_comment(source, issue.name, &comment, error);
}

static dj_status read_notes(dj_source *source, const cJSON *record, const dj_gitlab_place *issue, dj_report *report,
                            dj_error *error) {
    DJ_FIELD_EACH(note, dj_field_either(record, "notes", "notes_data")) {
        dj_comment comment = comment_of(source, note, issue);
        int64_t author_id = dj_field_number(note, "author_id");
        if (!report->author.len && author_id && author_id == dj_field_number(record, "author_id")) {
            report->author = comment.author;
        }
        if (!dj_json_bool(note, "system")) {
            DJ_PUSH(&source->arena, &report->comments, comment);
            continue;
        }
        DJ_TRY(dj_gitlab_read_system_note(source, issue, &comment, error));
        if (report->state == DJ_STATE_CLOSED && dj_str_starts(comment.body, "marked this") &&
            dj_str_has(comment.body, " as a duplicate of ")) {
            report->resolution = DJ_STR("duplicate");
        }
    }
    return DJ_OK;
}

/* The API's link is .../projects/ID/issues/NUMBER. */
static dj_status read_duplicate_link(dj_source *source, const cJSON *record, dj_report *report, dj_error *error) {
    dj_str link = dj_json_str(dj_field(record, "_links"), "closed_as_duplicate_of");
    size_t issues = dj_str_find(link, DJ_STR("/issues/"));
    int64_t project_id = 0;
    if (issues == DJ_ABSENT || !dj_str_to_int(dj_str_basename(dj_str_slice(link, 0, issues)), &project_id)) {
        return DJ_OK;
    }
    report->resolution = DJ_STR("duplicate");
    dj_remembered_issue project = {.place = report->name.project};
    if (project_id != dj_field_number(record, "project_id") &&
        !dj_joins_find(&source->importer->joins, DJ_ID_GITLAB_PROJECT, project_id, &project)) {
        return DJ_OK;
    }
    return dj_emit_duplicate(source, report->name, (dj_issue_name){project.place, dj_str_basename(link)}, error);
}

static dj_status read_issue(dj_source *source, const cJSON *record, const dj_gitlab_place *issue, dj_error *error) {
    dj_str state = dj_json_str(record, "state");
    dj_report report = {
        .name = issue->name,
        .url = issue->url,
        .title = dj_json_str(record, "title"),
        .body = dj_json_str(record, "description"),
        .author = dj_gitlab_user(dj_field(record, "author")),
        .state = dj_str_is(state, "closed") ? DJ_STATE_CLOSED
                 : state.len                ? DJ_STATE_OPEN
                                            : DJ_STATE_UNKNOWN,
        .created = dj_field_time(dj_field_either(record, "created_at", "createdAt"), NULL),
        .updated = dj_field_time(dj_field_either(record, "updated_at", "updatedAt"), NULL),
        .closed = dj_field_time(dj_field_either(record, "closed_at", "closedAt"), NULL),
    };
    DJ_FIELD_EACH(item, dj_field_either(record, "labels", "label_links")) {
        const cJSON *label = dj_field(item, "label") ? dj_field(item, "label") : item;
        dj_str name = dj_json_str(dj_field_either(label, "name", "title"), NULL);
        dj_source_add_label(source, &report, dj_str_or(name, dj_json_str(label, NULL)));
    }
    DJ_TRY(read_notes(source, record, issue, &report, error));
    DJ_FIELD_EACH(event, dj_field(record, "resource_state_events")) {
        DJ_TRY(dj_gitlab_read_state_event(source, issue, event, error));
    }
    DJ_TRY(read_duplicate_link(source, record, &report, error));
    return dj_emit_report(source, &report, error);
}

static bool is_discussion(const cJSON *record) {
    return dj_field(record, "individual_note") && dj_field(record, "notes");
}

static bool is_state_event(const cJSON *record) {
    return dj_field(record, "resource_type") && dj_field(record, "resource_id") && dj_field(record, "state");
}

static bool claims(const cJSON *record) {
    if (!dj_field_number(record, "iid")) {
        return dj_field(record, "noteable_type") || is_discussion(record) || is_state_event(record);
    }
    bool is_milestone = dj_json_get(record, "start_date") && !dj_field_either(record, "author", "author_id");
    is_milestone |= dj_str_is(dj_json_str(record, "state"), "active");
    return (dj_field_either(record, "title", "description") ||
            dj_str_has(dj_json_str(record, "web_url"), "/issues/")) &&
           !is_milestone;
}

static dj_status read_record(dj_source *source, const cJSON *record, dj_error *error) {
    if (is_discussion(record)) {
        DJ_FIELD_EACH(note, dj_field(record, "notes")) {
            DJ_TRY(read_lone_note(source, note, error));
        }
        return DJ_OK;
    }
    if (is_state_event(record)) {
        return dj_gitlab_read_lone_state_event(source, record, error);
    }
    if (!dj_field_number(record, "iid")) {
        return read_lone_note(source, record, error);
    }
    dj_gitlab_place place;
    DJ_TRY(locate(source, record, &place, error));
    return dj_field(record, "source_branch") ? dj_gitlab_read_merge_request(source, record, &place, error)
                                             : read_issue(source, record, &place, error);
}

const dj_json_format dj_json_gitlab = {claims, read_record};
