#include "importers/formats.h"
#include "importers/jira/jira.h"
#include "importers/json/fields.h"

/* Jira Cloud has no user names. */
static dj_str user_of(const cJSON *user) {
    return dj_str_or(dj_json_str(dj_field_either(user, "name", "displayName"), NULL), dj_json_str(user, "accountId"));
}

/* Version 2 of the API gives wiki text, and version 3 a document. */
static dj_str markdown_of(dj_source *source, const cJSON *value) {
    return cJSON_IsObject(value) ? dj_jira_from_document(&source->arena, value)
                                 : dj_jira_from_wiki(&source->arena, dj_json_str(value, NULL));
}

static dj_str name_of(const cJSON *value) {
    return dj_str_or(dj_json_str(value, "name"), dj_json_str(value, NULL));
}

static dj_str site_of(const cJSON *record) {
    dj_str self = dj_json_str(record, "self");
    size_t end = dj_str_find(self, DJ_STR("/rest/"));
    return end == DJ_ABSENT ? DJ_STR("") : dj_str_slice(self, 0, end);
}

static dj_str page_of(dj_source *source, const cJSON *record, dj_str key) {
    dj_str site = site_of(record);
    return site.len ? dj_arena_printf(&source->arena, "%.*s/browse/%.*s", DJ_FMT(site), DJ_FMT(key)) : site;
}

static dj_comment comment_of(dj_source *source, const cJSON *record, dj_str issue_page) {
    const cJSON *author = dj_field(record, "author");
    return (dj_comment){
        .author = user_of(author),
        .role = dj_str_is(dj_json_str(author, "accountType"), "app") ? DJ_ROLE_BOT : DJ_ROLE_UNKNOWN,
        .url = dj_jira_comment_page(source, issue_page, dj_json_str(record, "id")),
        .body = markdown_of(source, dj_field(record, "body")),
        .created = dj_field_time(record, "created"),
        .updated = dj_field_time(record, "updated"),
    };
}

/* A comment's own address is .../rest/api/2/issue/ID/comment/ID. */
static dj_str issue_id_of(const cJSON *comment) {
    dj_str self = dj_json_str(comment, "self");
    size_t end = dj_str_find(self, DJ_STR("/comment/"));
    return end == DJ_ABSENT ? DJ_STR("") : dj_str_basename(dj_str_slice(self, 0, end));
}

static dj_status read_lone_comment(dj_source *source, const cJSON *record, dj_error *error) {
    dj_joins *joins = &source->importer->joins;
    dj_issue_name issue = dj_jira_name(issue_id_of(record));
    int64_t id = 0;
    dj_remembered_issue known;
    if (dj_str_to_int(issue.key, &id) && dj_joins_find(joins, DJ_ID_JIRA_ISSUE, id, &known)) {
        issue =
            dj_jira_name(dj_arena_printf(&source->arena, "%.*s-%lld", DJ_FMT(known.place), (long long)known.number));
    } else if (!issue.project.len && !joins->input_ended) {
        return dj_joins_postpone(joins, record, error);
    }
    dj_comment comment = comment_of(source, record, page_of(source, record, issue.key));
    return dj_emit_comment(source, issue, &comment, error);
}

static dj_jira_links links_of(dj_source *source, const cJSON *fields) {
    dj_jira_links links = {0};
    DJ_FIELD_EACH(link, dj_field(fields, "issuelinks")) {
        if (dj_str_has_nocase(dj_json_str(dj_field(link, "type"), "name"), "dupli")) {
            dj_strs *keys = dj_field(link, "outwardIssue") ? &links.outward : &links.inward;
            DJ_PUSH(&source->arena, keys, dj_json_str(dj_field_either(link, "outwardIssue", "inwardIssue"), "key"));
        }
    }
    return links;
}

static dj_status read_issue(dj_source *source, const cJSON *record, dj_error *error) {
    const cJSON *fields = dj_field(record, "fields");
    dj_report report = {
        .name = dj_jira_name(dj_json_str(record, "key")),
        .url = page_of(source, record, dj_json_str(record, "key")),
        .title = dj_json_str(fields, "summary"),
        .body = dj_jira_body(source, markdown_of(source, dj_field(fields, "description")),
                             markdown_of(source, dj_field(fields, "environment"))),
        .author = user_of(dj_field_either(fields, "reporter", "creator")),
        .created = dj_field_time(fields, "created"),
        .updated = dj_field_time(fields, "updated"),
        .closed = dj_field_time(fields, "resolutiondate"),
    };
    const cJSON *status = dj_field(fields, "status");
    dj_jira_set_state(source, &report, name_of(status), dj_json_str(dj_field(status, "statusCategory"), "key"),
                      name_of(dj_field(fields, "resolution")));
    DJ_FIELD_EACH(label, dj_field(fields, "labels")) {
        dj_source_add_label(source, &report, name_of(label));
    }
    const cJSON *comments = dj_field(dj_field(fields, "comment"), "comments");
    DJ_FIELD_EACH(comment, comments ? comments : dj_field(record, "comments_data")) {
        DJ_PUSH(&source->arena, &report.comments, comment_of(source, comment, report.url));
    }
    dj_remembered_issue kept = {.place = report.name.project};
    if (dj_str_to_int(dj_str_from(report.name.key, kept.place.len + 1), &kept.number)) {
        DJ_TRY(
            dj_joins_remember(&source->importer->joins, DJ_ID_JIRA_ISSUE, dj_field_number(record, "id"), kept, error));
    }
    dj_jira_links links = links_of(source, fields);
    return dj_jira_emit(source, &report, &links, error);
}

static bool is_issue(const cJSON *record) {
    bool has_marks = cJSON_IsObject(dj_field(record, "fields")) || dj_str_has(dj_json_str(record, "self"), "/issue/");
    return has_marks && dj_jira_name(dj_json_str(record, "key")).project.len;
}

static bool claims(const cJSON *record) {
    return is_issue(record) || (issue_id_of(record).len && dj_field(record, "body"));
}

static dj_status read_record(dj_source *source, const cJSON *record, dj_error *error) {
    return is_issue(record) ? read_issue(source, record, error) : read_lone_comment(source, record, error);
}

const dj_json_format dj_json_jira = {claims, read_record};
