/* The fields that issues, pull requests, comments and events have in common. */
#include "base/wordlist.h"
#include "importers/github/github.h"

static dj_address repository_address(const cJSON *record) {
    const cJSON *repository = dj_field_either(record, "repository", "repo");
    dj_str text = dj_str_or(dj_json_str(repository, "nameWithOwner"), dj_json_str(repository, "full_name"));
    text = dj_str_or(dj_str_or(text, dj_json_str(repository, "name")), dj_json_str(repository, NULL));
    dj_address address = dj_address_of(dj_str_or(dj_json_str(record, "repository_url"), text));
    if (!address.project.len && dj_str_has(dj_str_from(text, address.site.len + 1), "/")) {
        address.project = address.site.len ? dj_str_from(text, address.site.len + 1) : text;
    }
    return (dj_address){.site = address.site, .project = address.project, .is_api = address.is_api};
}

dj_address dj_github_address(const cJSON *record, const dj_address *outer) {
    dj_address page = dj_address_of(dj_json_str(record, "html_url"));
    dj_address address = page.project.len ? page : dj_address_of(dj_json_str(record, "url"));
    if (!address.project.len) {
        dj_str site = dj_str_or(page.site, address.site);
        address = repository_address(record);
        if (!address.project.len && outer) {
            address = (dj_address){.site = outer->site, .project = outer->project, .is_api = outer->is_api};
        }
        address.site = address.project.len ? address.site : site;
    }
    int64_t number = dj_field_number(record, "number");
    address.number = number ? number : address.number;
    return address;
}

dj_issue_name dj_github_name(dj_source *source, const dj_address *address) {
    return (dj_issue_name){dj_address_project(source, address), dj_number_text(source, address->number)};
}

bool dj_github_is_pull(const cJSON *record, const dj_address *address) {
    static const char *const own_keys[] = {"merged_at", "mergedAt", "isDraft", "headRefName", "merge_commit_sha"};
    const cJSON *mark = dj_field(record, "pull_request"); /* old dumps give every issue one, with null addresses */
    const cJSON *page = dj_json_get(mark, "html_url");
    if (dj_address_is_pull(address) || (mark && !cJSON_IsFalse(mark) && !cJSON_IsNull(page)) ||
        dj_json_bool(record, "isPullRequest") || dj_json_bool(record, "is_pull_request") ||
        dj_str_is(dj_json_str(record, "state"), "MERGED")) {
        return true;
    }
    for (size_t i = 0; !dj_address_is_issue(address) && i < DJ_COUNT(own_keys); i++) {
        if (dj_json_get(record, own_keys[i])) {
            return true;
        }
    }
    return false;
}

static dj_str own_page(const cJSON *record) {
    dj_str url = dj_json_str(record, "html_url");
    if (url.len) {
        return url;
    }
    url = dj_json_str(record, "url");
    return dj_address_of(url).is_api ? DJ_STR("") : url;
}

dj_str dj_github_page(dj_source *source, const cJSON *record, const dj_address *address) {
    dj_str url = own_page(record);
    const char *kind = dj_github_is_pull(record, address) ? "pull" : "issues";
    return url.len ? url : dj_address_page(source, address, kind, dj_number_text(source, address->number));
}

dj_str dj_github_author(const cJSON *record, bool *is_bot) {
    const cJSON *user = dj_field_either(record, "user", "author");
    user = user ? user : dj_field(record, "actor");
    dj_str written = dj_str_or(dj_json_str(user, "login"), dj_json_str(user, NULL));
    dj_str login = dj_str_basename(written); /* a migration archive gives the user's address */
    bool marked = dj_str_ends(login, "[bot]");
    login.len -= marked ? strlen("[bot]") : 0;
    *is_bot = marked || dj_str_starts(written, "app/") || dj_str_has(written, "/apps/") ||
              dj_json_bool(user, "is_bot") || dj_str_is(dj_json_str(user, "type"), "Bot") ||
              dj_str_is(dj_json_str(user, "__typename"), "Bot") || dj_str_is(login, "github-actions");
    return dj_str_is(login, "ghost") ? DJ_STR("") : login;
}

static dj_author_role role_of(dj_str association) {
    if (dj_is_listed(association, "owner member collaborator")) {
        return DJ_ROLE_MAINTAINER;
    }
    return dj_str_equal_nocase(association, DJ_STR("contributor")) ? DJ_ROLE_CONTRIBUTOR : DJ_ROLE_UNKNOWN;
}

static void count_reaction(dj_comment *comment, dj_str name, int64_t count) {
    if (count > 0 && count <= INT32_MAX) {
        comment->thumbs_up += dj_is_listed(name, "+1 thumbs_up heart hooray tada rocket") ? count : 0;
        comment->thumbs_down += dj_is_listed(name, "-1 thumbs_down") ? count : 0;
    }
}

/* REST gives counts by name, gh a list of groups, and a migration archive one item for each reaction. */
static void count_reactions(dj_comment *comment, const cJSON *reactions) {
    DJ_JSON_EACH(item, reactions) {
        if (cJSON_IsNumber(item)) {
            count_reaction(comment, dj_str_of(item->string), dj_json_int(item, NULL));
        } else if (cJSON_IsObject(item)) {
            const cJSON *users = dj_field_either(item, "users", "reactors");
            count_reaction(comment, dj_json_str(item, "content"), users ? dj_json_int(users, "totalCount") : 1);
        }
    }
}

dj_comment dj_github_comment(const cJSON *record) {
    bool is_bot = false;
    dj_comment comment = {
        .author = dj_github_author(record, &is_bot),
        .url = own_page(record),
        .body = dj_str_or(dj_json_str(record, "body"), dj_json_str(record, NULL)),
        .created = dj_field_time(dj_field_either(record, "created_at", "createdAt"), NULL),
        .updated = dj_field_time(dj_field_either(record, "updated_at", "updatedAt"), NULL),
    };
    dj_str association = dj_json_str(dj_field_either(record, "author_association", "authorAssociation"), NULL);
    comment.role = is_bot ? DJ_ROLE_BOT : role_of(association);
    count_reactions(&comment, dj_field_either(record, "reactionGroups", "reactions"));
    return comment;
}
