/* What GitLab's records of issues share with its records of what closed them. */
#ifndef DJ_IMPORTERS_GITLAB_GITLAB_H
#define DJ_IMPORTERS_GITLAB_GITLAB_H

#include "importers/source.h"

/* The name and address of an issue or a merge request. An export gives no address. */
typedef struct {
    dj_issue_name name;
    dj_str url;
} dj_gitlab_place;

dj_str dj_gitlab_user(const cJSON *user);
dj_gitlab_place dj_gitlab_remembered_place(dj_source *source, dj_remembered_issue known);

/* closings.c. Each emits the closing changes or duplicate links in its record. */
dj_status dj_gitlab_read_system_note(dj_source *source, const dj_gitlab_place *issue, const dj_comment *note,
                                     dj_error *error);
dj_status dj_gitlab_read_state_event(dj_source *source, const dj_gitlab_place *issue, const cJSON *event,
                                     dj_error *error);
/* As above, for the API's event, which names its issue only by an internal id. */
dj_status dj_gitlab_read_lone_state_event(dj_source *source, const cJSON *event, dj_error *error);
dj_status dj_gitlab_read_merge_request(dj_source *source, const cJSON *record, const dj_gitlab_place *place,
                                       dj_error *error);

#endif
