/* The fields that issues, notes, events and merge requests have in common. */
#include "importers/gitlab/gitlab.h"
#include "importers/issue_address.h"
#include "importers/json/fields.h"

/* An export gives notes only the display name, so that is the one spelling that every format has. */
dj_str dj_gitlab_user(const cJSON *user) {
    return dj_json_str(dj_field_either(user, "name", "username"), NULL);
}

dj_gitlab_place dj_gitlab_remembered_place(dj_source *source, dj_remembered_issue known) {
    dj_gitlab_place place = {.name = {known.place, dj_number_text(source, known.number)}};
    if (dj_address_of(known.place).site.len) {
        place.url = dj_arena_printf(&source->arena, "%.*s%lld", DJ_FMT(known.place), (long long)known.number);
        place.name.project = dj_address_of(place.url).project;
    }
    return place;
}
