#include "importers/issue_address.h"

static dj_str host_of(dj_str site) {
    return dj_str_basename(site);
}

/* Takes the last segment off the path. */
static dj_str take_last(dj_str *path) {
    size_t slash = dj_str_find_last_char(*path, '/');
    dj_str last = slash == DJ_ABSENT ? *path : dj_str_from(*path, slash + 1);
    *path = dj_str_slice(*path, 0, slash == DJ_ABSENT ? 0 : slash);
    return last;
}

static void read_api_path(dj_address *address, dj_str path) {
    dj_str rest = path;
    dj_str owner = {0};
    dj_str name = {0};
    dj_str number = {0};
    address->is_api = true;
    if (dj_str_next(&rest, '/', &owner) && dj_str_next(&rest, '/', &name)) {
        address->project = dj_str_slice(path, 0, owner.len + 1 + name.len);
    }
    if (dj_str_next(&rest, '/', &address->kind) && dj_str_next(&rest, '/', &number) &&
        !dj_str_to_int(number, &address->number)) {
        address->number = 0;
    }
}

static void read_page_path(dj_address *address, dj_str path) {
    int64_t number = 0;
    if (!dj_str_to_int(take_last(&path), &number) || number <= 0) {
        return;
    }
    dj_address found = {.site = address->site, .kind = take_last(&path), .number = number};
    found.project = dj_str_ends(path, "/-") ? dj_str_slice(path, 0, path.len - 2) : path;
    if (dj_str_has(found.project, "/")) {
        *address = found;
    }
}

dj_address dj_address_of(dj_str url) {
    dj_address address = {0};
    url = dj_str_trim(url);
    if (!dj_str_starts_nocase(url, "https://") && !dj_str_starts_nocase(url, "http://")) {
        return address;
    }
    url = dj_str_slice(url, 0, dj_str_find_char(url, '#'));
    url = dj_str_slice(url, 0, dj_str_find_char(url, '?'));
    url.len -= dj_str_ends(url, "/");
    size_t host = dj_str_find_char(url, ':') + strlen("://");
    size_t slash = dj_str_find_char(dj_str_from(url, host), '/');
    address.site = slash == DJ_ABSENT ? url : dj_str_slice(url, 0, host + slash);
    dj_str path = dj_str_from(url, address.site.len + 1);
    path =
        dj_str_starts(path, "api/v3/") || dj_str_starts(path, "api/v1/") ? dj_str_from(path, strlen("api/v3/")) : path;
    if (dj_str_starts(path, "repos/")) {
        read_api_path(&address, dj_str_from(path, strlen("repos/")));
    } else if (!dj_str_starts(path, "api/v4/")) {
        read_page_path(&address, path);
    }
    return address;
}

bool dj_address_is_issue(const dj_address *address) {
    return address->number > 0 && (dj_str_is(address->kind, "issues") || dj_str_is(address->kind, "work_items"));
}

bool dj_address_is_pull(const dj_address *address) {
    return dj_str_is(address->kind, "pull") || dj_str_is(address->kind, "pulls") ||
           dj_str_is(address->kind, "merge_requests");
}

dj_str dj_address_page(dj_source *source, const dj_address *repository, const char *kind, dj_str name) {
    if (!repository->project.len || !repository->site.len) {
        return DJ_STR("");
    }
    dj_str host = host_of(repository->site);
    dj_str scheme = dj_str_slice(repository->site, 0, repository->site.len - host.len);
    host = repository->is_api && dj_str_starts(host, "api.") ? dj_str_from(host, strlen("api.")) : host;
    return dj_arena_printf(&source->arena, "%.*s%.*s/%.*s/%s/%.*s", DJ_FMT(scheme), DJ_FMT(host),
                           DJ_FMT(repository->project), kind, DJ_FMT(name));
}

dj_str dj_address_project(const dj_source *source, const dj_address *address) {
    return dj_str_or(dj_source_project(source, address->project), host_of(address->site));
}
