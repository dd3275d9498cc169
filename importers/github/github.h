/* GitHub's records, as REST, GraphQL, gh, migration archives, GH Archive and backup tools spell them. */
#ifndef DJ_IMPORTERS_GITHUB_GITHUB_H
#define DJ_IMPORTERS_GITHUB_GITHUB_H

#include "importers/issue_address.h"
#include "importers/json/fields.h"

/* Where an issue or a pull request lives, from whichever fields it has; `outer` fills what they leave open. */
dj_address dj_github_address(const cJSON *record, const dj_address *outer);
dj_issue_name dj_github_name(dj_source *source, const dj_address *address);
bool dj_github_is_pull(const cJSON *record, const dj_address *address);
dj_str dj_github_page(dj_source *source, const cJSON *record, const dj_address *address);
/* One spelling for every format: without "[bot]" or "app/", and empty for a deleted user. */
dj_str dj_github_author(const cJSON *record, bool *is_bot);
dj_comment dj_github_comment(const cJSON *record);

/* `envelope` is the record that holds the issue, whose comments and events count too; or NULL. */
dj_status dj_github_read_issue(dj_source *source, const cJSON *issue, const cJSON *envelope, const dj_address *address,
                               dj_error *error);

/* Emits a change for each issue that the pull request closed, if it was merged. */
dj_status dj_github_read_pull(dj_source *source, const cJSON *pull, const dj_address *address, dj_error *error);
/* Emits what an event of the issue says of its fix or its original. */
dj_status dj_github_read_event(dj_source *source, const cJSON *event, const dj_address *issue, dj_error *error);

#endif
