#include "server/guard.h"

#include "server/hosts.h"
#include "server/libmicrohttpd.h"

/* Browsers set both headers, and pages cannot. Sec-Fetch-Site still tells the truth when a proxy rewrites Host. */
static bool comes_from_another_site(const dj_requester *requester, dj_access access) {
    if (dj_str_is(requester->fetch_site, "same-origin")) {
        return false;
    }
    if (requester->origin.len) {
        size_t scheme = dj_str_find(requester->origin, DJ_STR("://"));
        return scheme == DJ_ABSENT || !dj_str_equal_nocase(dj_str_from(requester->origin, scheme + 3), requester->host);
    }
    /* A link from another site may still open the page, which holds no data. */
    return requester->fetch_site.len && !dj_str_is(requester->fetch_site, "none") && access != DJ_ACCESS_ANYONE;
}

/*
 * Guards against DNS rebinding: another site can point its own name at this machine, and so pass as the same origin.
 * A request with a token needs no such check, since that site cannot read the token.
 */
static bool host_is_ours(const dj_policy *policy, dj_str authority) {
    dj_str host = dj_host_of(authority);
    for (size_t i = 0; i < policy->hosts.count; i++) {
        if (host.len && dj_str_equal_nocase(host, dj_host_of(policy->hosts.items[i]))) {
            return true;
        }
    }
    dj_host_type type = dj_host_classify(host);
    return authority.len == 0 || type == DJ_HOST_LOOPBACK || (type == DJ_HOST_IP && policy->needs_tokens);
}

static unsigned guard_anonymous(const dj_policy *policy, const dj_requester *requester, dj_access access,
                                dj_error *error) {
    if (policy->needs_tokens && !(policy->public_read && access == DJ_ACCESS_READ)) {
        return DJ_FAIL(error, MHD_HTTP_UNAUTHORIZED, "this server needs a %s token",
                       access == DJ_ACCESS_WRITE ? "write" : "read or write");
    }
    if (!host_is_ours(policy, requester->host)) {
        return DJ_FAIL(error, MHD_HTTP_FORBIDDEN,
                       "the Host '%.*s' is not this server's name; if it is, name it with `dejafail serve --host`",
                       DJ_FMT(dj_str_clip(requester->host, 255)));
    }
    if (!policy->needs_tokens && requester->proxied) {
        return DJ_FAIL(error, MHD_HTTP_FORBIDDEN,
                       "a server behind a proxy needs tokens; make one with `dejafail token add`");
    }
    return 0;
}

unsigned dj_guard(const dj_policy *policy, const dj_requester *requester, dj_access access, dj_error *error) {
    if (comes_from_another_site(requester, access)) {
        return DJ_FAIL(error, MHD_HTTP_FORBIDDEN, "requests from another Origin are refused");
    }
    if (policy->needs_tokens && access == DJ_ACCESS_ANYONE) {
        return 0;
    }
    if (policy->read_only && access == DJ_ACCESS_WRITE) {
        return DJ_FAIL(error, MHD_HTTP_FORBIDDEN, "this server is read-only; send changes to the primary");
    }
    if (!policy->needs_tokens || !requester->has_token) {
        return guard_anonymous(policy, requester, access, error);
    }
    if (!requester->token.valid) {
        return DJ_FAIL(error, MHD_HTTP_UNAUTHORIZED, "the token is wrong or has been revoked");
    }
    if (access == DJ_ACCESS_WRITE && !requester->token.can_write) {
        return DJ_FAIL(error, MHD_HTTP_FORBIDDEN, "the token '%s' can only read", requester->token.name);
    }
    return 0;
}
