/* What the web or API address of an issue on GitHub or GitLab says. */
#ifndef DJ_IMPORTERS_ISSUE_ADDRESS_H
#define DJ_IMPORTERS_ISSUE_ADDRESS_H

#include "importers/source.h"

typedef struct {
    dj_str site;    /* as https://github.com; empty if the text is no address */
    dj_str project; /* empty if the address is of no repository */
    dj_str kind;    /* as issues, pull or milestones */
    int64_t number;
    bool is_api;
} dj_address;

dj_address dj_address_of(dj_str url);
bool dj_address_is_issue(const dj_address *address);
bool dj_address_is_pull(const dj_address *address);
/* The page of a GitHub repository's issue, pull request or commit; empty if the repository is unknown. */
dj_str dj_address_page(dj_source *source, const dj_address *repository, const char *kind, dj_str name);
/* The project of a record with this address: the address's own, else the import's, else its host. */
dj_str dj_address_project(const dj_source *source, const dj_address *address);

#endif
