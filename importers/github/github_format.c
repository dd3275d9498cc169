/* Tells GitHub's kinds of record apart. */
#include "base/wordlist.h"
#include "importers/formats.h"
#include "importers/github/github.h"

static bool has_text(const cJSON *record, const char *key) {
    return cJSON_IsString(dj_json_get(record, key));
}

static bool is_numbered_item(const cJSON *record) {
    static const char look_alikes[] = "milestone milestones discussions projects alerts dependabot code-scanning "
                                      "secret-scanning runs";
    static const char issue_keys[] = "title body state html_url labels comments author closed created_at createdAt "
                                     "updatedAt closedAt";
    dj_address address = dj_github_address(record, NULL);
    bool has_page = dj_address_is_issue(&address) || dj_address_is_pull(&address);
    if (!dj_field(record, "number")) {
        return has_page && address.number && (has_text(record, "title") || has_text(record, "body"));
    }
    if (!address.number || dj_field(record, "open_issues") || dj_is_listed(address.kind, look_alikes)) {
        return false;
    }
    DJ_JSON_EACH(field, record) {
        if (has_page || dj_is_listed(dj_str_of(field->string), issue_keys)) {
            return true;
        }
    }
    return false;
}

/* The issue or pull request that a comment or an event is about. */
static dj_address parent_of(const cJSON *record) {
    dj_address page = dj_address_of(dj_str_or(dj_json_str(record, "html_url"), dj_json_str(record, "url")));
    if (!page.is_api && (dj_address_is_issue(&page) || dj_address_is_pull(&page))) {
        return page;
    }
    dj_str url = dj_str_or(dj_json_str(record, "issue_url"), dj_json_str(record, "issue"));
    return dj_address_of(dj_str_or(url, dj_json_str(record, "pull_request_url")));
}

static bool is_comment(const cJSON *record) {
    if (dj_json_get(record, "title") || dj_json_get(record, "number") || !dj_json_get(record, "body")) {
        return false;
    }
    dj_str page = dj_str_or(dj_json_str(record, "html_url"), dj_json_str(record, "url"));
    return (dj_str_has(page, "#") || dj_field_either(record, "issue_url", "issue")) && parent_of(record).number > 0;
}

static bool is_event(const cJSON *record) {
    return has_text(record, "event") && (dj_json_get(record, "actor") || dj_json_get(record, "sha") ||
                                         dj_field(record, "created_at") || dj_field(record, "submitted_at"));
}

static bool is_archive_event(const cJSON *record) {
    return dj_str_ends(dj_json_str(record, "type"), "Event") && dj_json_get(record, "payload");
}

/* What a webhook, an event's payload or a backup tool holds. */
static const cJSON *enclosed(const cJSON *envelope) {
    const cJSON *item = dj_field_either(envelope, "issue", "pull");
    item = item ? item : dj_field(envelope, "pull_request");
    bool is_item_itself =
        (dj_field(envelope, "number") || dj_field(envelope, "title")) && !dj_field(envelope, "action");
    return cJSON_IsObject(item) && !is_item_itself ? item : NULL;
}

static bool claims(const cJSON *record) {
    return is_numbered_item(record) || is_comment(record) || is_event(record) || is_archive_event(record) ||
           is_numbered_item(enclosed(record));
}

static dj_status read_comment(dj_source *source, const cJSON *record, const dj_address *parent, dj_error *error) {
    if (dj_address_is_pull(parent)) {
        dj_emit_skip(source);
        return DJ_OK;
    }
    dj_comment comment = dj_github_comment(record);
    return dj_emit_comment(source, dj_github_name(source, parent), &comment, error);
}

static dj_status read_item(dj_source *source, const cJSON *item, const cJSON *envelope, const dj_address *outer,
                           dj_error *error) {
    dj_address address = dj_github_address(item, outer);
    if (dj_github_is_pull(item, &address) || (envelope && item != dj_field(envelope, "issue"))) {
        source->importer->sink->pull_request(source->importer->sink);
        return dj_github_read_pull(source, item, &address, error);
    }
    DJ_TRY(dj_github_read_issue(source, item, envelope, &address, error));
    const cJSON *comment = dj_field(envelope, "comment");
    if (cJSON_IsObject(comment) && !dj_str_is(dj_json_str(envelope, "action"), "deleted")) {
        return read_comment(source, comment, &address, error);
    }
    return dj_github_read_event(source, envelope, &address, error);
}

static dj_status read_record(dj_source *source, const cJSON *record, dj_error *error) {
    const cJSON *envelope = is_archive_event(record) ? dj_field(record, "payload") : record;
    const cJSON *item = enclosed(envelope);
    if (item) {
        dj_address repository = dj_github_address(record, NULL);
        return read_item(source, item, envelope, &repository, error);
    }
    if (envelope != record) {
        dj_emit_skip(source); /* a push, a star and so on */
        return DJ_OK;
    }
    if (is_comment(record)) {
        dj_address parent = parent_of(record);
        return read_comment(source, record, &parent, error);
    }
    if (is_event(record)) {
        dj_address parent = parent_of(record);
        return dj_address_is_pull(&parent) ? DJ_OK : dj_github_read_event(source, record, &parent, error);
    }
    return read_item(source, record, NULL, NULL, error);
}

const dj_json_format dj_json_github = {claims, read_record};
