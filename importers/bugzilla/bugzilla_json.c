#include "base/wordlist.h"
#include "importers/bugzilla/bugzilla.h"
#include "importers/formats.h"
#include "importers/json/fields.h"

dj_str dj_bugzilla_user(dj_str login) {
    return dj_str_slice(login, 0, dj_str_find_char(login, '@'));
}

/* Bug numbers span products, so the original's product is known only once it has been read. */
static dj_status read_link(dj_source *source, const cJSON *link, dj_error *error) {
    dj_joins *joins = &source->importer->joins;
    int64_t id = dj_field_number(link, "dupe_of");
    dj_remembered_issue original = {.place = dj_json_str(link, "product")};
    if (!dj_joins_find(joins, DJ_ID_BUGZILLA_BUG, id, &original) && !joins->input_ended) {
        return dj_joins_postpone(joins, link, error);
    }
    dj_issue_name duplicate = {dj_json_str(link, "product"), dj_json_str(link, "bug_id")};
    return dj_emit_duplicate(source, duplicate, (dj_issue_name){original.place, dj_number_text(source, id)}, error);
}

static dj_status link_duplicate(dj_source *source, dj_issue_name duplicate, int64_t original, dj_error *error) {
    cJSON *link = cJSON_CreateObject();
    dj_json_add_str(link, "bug_id", duplicate.key);
    dj_json_add_str(link, "product", duplicate.project);
    dj_json_add_int(link, "dupe_of", original);
    DJ_TRY(dj_json_finish(link, DJ_OK, &link, error));
    dj_status status = read_link(source, link, error);
    cJSON_Delete(link);
    return status;
}

dj_status dj_bugzilla_emit(dj_source *source, dj_report *bug, int64_t id, dj_str status, int64_t original,
                           dj_error *error) {
    if (id <= 0) {
        return DJ_FAIL(error, DJ_INVALID, "the bug has no number");
    }
    bug->name = (dj_issue_name){dj_source_project(source, bug->name.project), dj_number_text(source, id)};
    bug->resolution = dj_str_is(bug->resolution, "---") ? DJ_STR("") : dj_source_lower(source, bug->resolution);
    bool closed = bug->resolution.len || dj_is_listed(status, "resolved verified closed");
    bug->state = closed ? DJ_STATE_CLOSED : status.len ? DJ_STATE_OPEN : DJ_STATE_UNKNOWN;
    if (bug->comments.count) {
        bug->body = bug->comments.items[0].body;
        bug->comments.items++;
        bug->comments.capacity = --bug->comments.count;
    }
    /* A bug's id is its number, so `number` is free for its creation time, which identifies its description comment. */
    dj_remembered_issue kept = {bug->name.project, bug->created};
    DJ_TRY(dj_joins_remember(&source->importer->joins, DJ_ID_BUGZILLA_BUG, id, kept, error));
    DJ_TRY(dj_emit_report(source, bug, error));
    return original > 0 ? link_duplicate(source, bug->name, original, error) : DJ_OK;
}

static dj_comment comment_of(const cJSON *record) {
    return (dj_comment){
        .author = dj_bugzilla_user(dj_json_str(dj_field_either(record, "creator", "author"), NULL)),
        .body = dj_json_str(dj_field_either(record, "text", "raw_text"), NULL),
        .created = dj_field_time(dj_field_either(record, "creation_time", "time"), NULL),
    };
}

static dj_status read_comment(dj_source *source, const cJSON *record, dj_error *error) {
    dj_joins *joins = &source->importer->joins;
    int64_t id = dj_field_number(record, "bug_id");
    dj_remembered_issue bug = {.place = source->importer->project};
    bool found = dj_joins_find(joins, DJ_ID_BUGZILLA_BUG, id, &bug);
    if (!found && !joins->input_ended) {
        return dj_joins_postpone(joins, record, error);
    }
    dj_issue_name name = {bug.place, dj_number_text(source, id)};
    dj_comment comment = comment_of(record);
    bool first = dj_field(record, "count") ? dj_json_int(record, "count") == 0 : comment.created == bug.number;
    if (found && first) {
        return dj_emit_report(source, &(dj_report){.name = name, .body = comment.body}, error);
    }
    return dj_emit_comment(source, name, &comment, error);
}

static dj_status read_bug(dj_source *source, const cJSON *record, dj_error *error) {
    dj_report bug = {
        .name.project = dj_json_str(record, "product"),
        .title = dj_json_str(record, "summary"),
        .body = dj_json_str(record, "description"),
        .author = dj_bugzilla_user(dj_json_str(record, "creator")),
        .resolution = dj_json_str(record, "resolution"),
        .created = dj_field_time(record, "creation_time"),
        .updated = dj_field_time(record, "last_change_time"),
        .closed = dj_json_str(record, "resolution").len ? dj_field_time(record, "cf_last_resolved") : 0,
    };
    dj_source_add_label(source, &bug, dj_json_str(record, "component"));
    DJ_FIELD_EACH(keyword, dj_field(record, "keywords")) {
        dj_source_add_label(source, &bug, dj_json_str(keyword, NULL));
    }
    const cJSON *comments = dj_field(record, "comments");
    if (dj_json_int(dj_field_first(comments), "count") > 0) {
        DJ_PUSH(&source->arena, &bug.comments, (dj_comment){.body = bug.body});
    }
    DJ_FIELD_EACH(comment, comments) {
        DJ_PUSH(&source->arena, &bug.comments, comment_of(comment));
    }
    return dj_bugzilla_emit(source, &bug, dj_field_number(record, "id"), dj_json_str(record, "status"),
                            dj_field_number(record, "dupe_of"), error);
}

dj_status dj_bugzilla_add_bug_id(cJSON *record, int64_t id, dj_error *error) {
    bool lacks_bug = id > 0 && cJSON_IsString(dj_field(record, "text")) && !dj_json_get(record, "bug_id");
    return lacks_bug && !cJSON_AddNumberToObject(record, "bug_id", (double)id) ? DJ_FAIL_MEMORY(error) : DJ_OK;
}

static bool claims(const cJSON *record) {
    if (dj_field_number(record, "bug_id")) {
        return dj_field(record, "text") || dj_field(record, "dupe_of");
    }
    bool has_bug_fields = cJSON_IsString(dj_field(record, "product")) && dj_field(record, "creation_time");
    return dj_field_number(record, "id") && (cJSON_IsString(dj_field(record, "summary")) || has_bug_fields);
}

static dj_status read_record(dj_source *source, const cJSON *record, dj_error *error) {
    if (!dj_field_number(record, "bug_id")) {
        return read_bug(source, record, error);
    }
    return dj_field(record, "text") ? read_comment(source, record, error) : read_link(source, record, error);
}

const dj_json_format dj_json_bugzilla = {claims, read_record};
