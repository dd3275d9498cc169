/* Pull requests and events: the evidence of what closed an issue. */
#include "importers/closing.h"
#include "importers/github/github.h"

static dj_status read_linked_issues(dj_source *source, const cJSON *pull, const dj_address *address, dj_change change,
                                    dj_error *error) {
    DJ_FIELD_EACH(edge, dj_field_either(pull, "closingIssuesReferences", "close_issue_references")) {
        const cJSON *link = dj_field_node(edge);
        dj_address issue = dj_address_of(dj_json_str(link, "issue"));
        issue = issue.number ? issue : dj_github_address(link, address);
        if (issue.number > 0) {
            change.issue = dj_github_name(source, &issue);
            DJ_TRY(dj_emit_change(source, &change, error));
        }
    }
    return DJ_OK;
}

dj_status dj_github_read_pull(dj_source *source, const cJSON *pull, const dj_address *address, dj_error *error) {
    dj_time merged = dj_field_time(dj_field_either(pull, "merged_at", "mergedAt"), NULL);
    merged = merged ? merged : dj_field_time(dj_field(pull, "pull_request"), "merged_at");
    if (!merged && !dj_json_bool(pull, "merged") && !dj_str_is(dj_json_str(pull, "state"), "MERGED")) {
        return DJ_OK;
    }
    bool is_bot = false;
    dj_change change = {
        .issue.project = dj_address_project(source, address),
        .name = dj_arena_printf(&source->arena, "#%lld", (long long)address->number),
        .url = dj_github_page(source, pull, address),
        .title = dj_json_str(pull, "title"),
        .author = dj_github_author(pull, &is_bot),
        .merged = merged,
    };
    DJ_TRY(read_linked_issues(source, pull, address, change, error));
    DJ_TRY(dj_emit_closed_issues(source, DJ_CLOSING_GITHUB, change, change.title, error));
    return dj_emit_closed_issues(source, DJ_CLOSING_GITHUB, change, dj_json_str(pull, "body"), error);
}

static dj_status read_closing_commit(dj_source *source, const cJSON *event, const dj_address *issue, dj_error *error) {
    dj_address repository = dj_address_of(dj_json_str(event, "commit_url"));
    bool is_bot = false;
    dj_change change = {
        .issue = dj_github_name(source, issue),
        .name = dj_json_str(event, "commit_id"),
        .author = dj_github_author(event, &is_bot),
        .merged = dj_field_time(event, "created_at"),
    };
    change.url = dj_address_page(source, repository.project.len ? &repository : issue, "commit", change.name);
    return dj_emit_change(source, &change, error);
}

dj_status dj_github_read_event(dj_source *source, const cJSON *event, const dj_address *issue, dj_error *error) {
    dj_str type = dj_json_str(event, "event");
    if (dj_str_is(type, "closed") && dj_json_str(event, "commit_id").len && issue->number > 0) {
        return read_closing_commit(source, event, issue, error);
    }
    const cJSON *other = dj_field(dj_field(event, "source"), "issue");
    if (dj_str_is(type, "cross-referenced") && other) {
        dj_address address = dj_github_address(other, issue);
        return dj_github_read_pull(source, other, &address, error);
    }
    return DJ_OK;
}
