/* Reading one of GitHub's lists page by page. */
#ifndef DJ_SYNC_PAGING_H
#define DJ_SYNC_PAGING_H

#include "sync/sync_state.h"

typedef struct dj_paged_list dj_paged_list;

struct dj_paged_list {
    dj_sync_state *state;
    dj_str url;      /* with a query */
    const char *key; /* of the array in each page; NULL if the page is one */
    dj_status (*visit)(dj_paged_list *list, const dj_rest_page *page, const cJSON *items, dj_error *error);
    const void *context;
    /* For a list in order of a time: the field, and the range to read, where 0 is no bound. */
    const char *ordered_by;
    bool newest_first;
    dj_time from;
    dj_time to;
    dj_time newest; /* seen so far, the visited page included */
};

dj_status dj_read_pages(dj_paged_list *list, dj_error *error);

#endif
