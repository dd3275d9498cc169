/* Who may do what. Pure, so that the rules for any address can be tested without listening on it. */
#ifndef DJ_SERVER_GUARD_H
#define DJ_SERVER_GUARD_H

#include "kb/access_tokens.h"
#include "params/routes.h"

typedef struct {
    bool needs_tokens; /* it listens beyond loopback, or a token has existed since it started */
    bool public_read;
    bool read_only;
    dj_strs hosts;
} dj_policy;

/* Headers are empty when absent. */
typedef struct {
    dj_str host;
    dj_str origin;
    dj_str fetch_site; /* Sec-Fetch-Site */
    bool proxied;      /* it has an X-Forwarded-For or Forwarded header */
    bool has_token;
    dj_token_check token;
} dj_requester;

/* 0 if the requester may go on; else the HTTP status, with the reason in `error`. */
unsigned dj_guard(const dj_policy *policy, const dj_requester *requester, dj_access access, dj_error *error);

#endif
