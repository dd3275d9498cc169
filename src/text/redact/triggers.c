#include "text/redact/triggers.h"

#include <pthread.h>

/* Tokens match in their exact case. Their minimum lengths are below the real ones, to catch truncated tokens too. */
#define TOKEN(prefix, shortest, symbols)                                                                               \
    { prefix, dj_read_token, shortest, symbols }
#define TRIGGER(words, reader)                                                                                         \
    { words, reader, 0, "" }

static const dj_trigger triggers[] = {
    TOKEN("ghp_", 16, ""), /* GitHub */
    TOKEN("gho_", 16, ""),
    TOKEN("ghu_", 16, ""),
    TOKEN("ghs_", 16, "_"),
    TOKEN("ghr_", 16, ""),
    TOKEN("github_pat_", 16, "_"),
    TOKEN("glpat-", 16, "_-."), /* GitLab */
    TOKEN("glrt-", 16, "_-."),
    TOKEN("gldt-", 16, "_-"),
    TOKEN("glptt-", 16, "_-"),
    TOKEN("glcbt-", 16, "_-."),
    TOKEN("AKIA", 16, ""), /* AWS */
    TOKEN("ASIA", 16, ""),
    TOKEN("AIza", 30, "_-"), /* Google */
    TOKEN("ya29.", 20, "_-."),
    TOKEN("GOCSPX-", 20, "_-"),
    TOKEN("xoxa-", 10, "-"), /* Slack */
    TOKEN("xoxb-", 10, "-"),
    TOKEN("xoxp-", 10, "-"),
    TOKEN("xoxr-", 10, "-"),
    TOKEN("xoxs-", 10, "-"),
    TOKEN("xapp-", 20, "-"),
    TOKEN("hooks.slack.com/services/", 16, "/"),
    TOKEN("/api/webhooks/", 40, "/_-"), /* Discord */
    TOKEN("sk_live_", 16, ""),          /* Stripe */
    TOKEN("sk_test_", 16, ""),
    TOKEN("rk_live_", 16, ""),
    TOKEN("whsec_", 24, "+/="),
    TOKEN("sk-", 32, "_-"), /* model providers */
    TOKEN("hf_", 30, ""),
    TOKEN("npm_", 30, ""), /* package registries */
    TOKEN("pypi-", 40, "_-"),
    TOKEN("rubygems_", 40, ""),
    TOKEN("dckr_pat_", 16, "_-"),
    TOKEN("AKCp", 40, ""), /* Artifactory */
    TOKEN("cmVmdGtu", 40, "="),
    TOKEN("ATATT", 40, "_-="), /* Atlassian */
    TOKEN("SG.", 50, "_-."),   /* SendGrid */
    TOKEN("hvs.", 20, "_-"),   /* Vault */
    TOKEN("dop_v1_", 40, ""),  /* DigitalOcean */
    TOKEN("shpat_", 30, ""),   /* Shopify */
    TOKEN("sqp_", 30, ""),     /* Sonar */
    TOKEN("squ_", 30, ""),
    TOKEN("bkua_", 30, ""), /* Buildkite */
    TOKEN("djf_", 16, ""),  /* our own server */
    TOKEN("AGE-SECRET-KEY-", 40, ""),
    TOKEN("eyJ", 30, "_-.+="),          /* a JSON web token, or other JSON in base64 */
    TOKEN("LS0tLS1CRUdJTi", 30, "+/="), /* a key block in base64 */
    TOKEN("Bearer ", 16, "_-.+/=~"),
    TOKEN("bearer ", 16, "_-.+/=~"),
    TRIGGER("private key", dj_read_private_key),
    TRIGGER("private-lines:", dj_read_key_lines),
    TRIGGER("://", dj_read_url_login),
    TRIGGER("authorization", dj_read_header),
    TRIGGER("cookie", dj_read_header),
    TRIGGER("pass", dj_read_setting),
    TRIGGER("pwd", dj_read_setting),
    TRIGGER("secret", dj_read_setting),
    TRIGGER("token", dj_read_setting),
    TRIGGER("key", dj_read_setting),
    TRIGGER("credential", dj_read_setting),
    TRIGGER("auth", dj_read_setting),
    TRIGGER("sig", dj_read_setting),
    TRIGGER("_pat", dj_read_setting),
    TRIGGER("password", dj_read_sql_password),
    TRIGGER("identified ", dj_read_sql_identified),
    TRIGGER("jdbc:oracle:", dj_read_oracle_address),
    TRIGGER("@tcp(", dj_read_go_address),
    TRIGGER("/t/", dj_read_channel_token),
    TRIGGER("echo ", dj_read_piped_password),
    TRIGGER("_proxy=", dj_read_proxy_login),
    TRIGGER("::add-mask::", dj_read_following_secret),
    TRIGGER("convertto-securestring ", dj_read_following_secret),
    TRIGGER("sonar.login=", dj_read_following_secret),
    TRIGGER("x-jfrog-art-api:", dj_read_following_secret),
    TRIGGER("pass:", dj_read_pass_source),
    TRIGGER("home", dj_read_home),
    TRIGGER("users", dj_read_home),
    TRIGGER("documents and settings", dj_read_home),
    TRIGGER("_bazel_", dj_read_user_suffix),
    TRIGGER("pytest-of-", dj_read_user_suffix),
};

enum { SLOT_BITS = 14 };

/* Triggers by the hash of their first three bytes, as numbers from 1. Filled once. */
static unsigned char first_triggers[1 << SLOT_BITS];
static unsigned char next_triggers[UINT8_MAX + 1];
static const dj_trigger *numbered_triggers[UINT8_MAX + 1];
_Static_assert(DJ_COUNT(triggers) + DJ_COMMAND_COUNT <= UINT8_MAX, "a byte holds any trigger's number");

/* Reads four bytes and hashes the first three, without their letter case. */
static size_t slot_of(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    uint32_t word = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    return (uint32_t)((word & 0xDFDFDFU) * 0x9E3779B1U) >> (32 - SLOT_BITS);
}

static void index_triggers(void) {
    for (size_t number = DJ_COUNT(triggers) + DJ_COMMAND_COUNT; number > 0; number--) {
        size_t index = number - 1;
        numbered_triggers[number] =
            index < DJ_COUNT(triggers) ? &triggers[index] : dj_command_trigger(index - DJ_COUNT(triggers));
        unsigned char *first = &first_triggers[slot_of(numbered_triggers[number]->text)];
        next_triggers[number] = *first;
        *first = (unsigned char)number;
    }
}

static size_t hidden_until(const dj_scan *scan) {
    return scan->found.count ? scan->found.items[scan->found.count - 1].range.end : 0;
}

static void try_triggers(dj_scan *scan, size_t number, size_t at) {
    for (; number && at >= hidden_until(scan); number = next_triggers[number]) {
        const dj_trigger *trigger = numbered_triggers[number];
        size_t length = 0;
        while (trigger->text[length] &&
               dj_to_lower(scan->text.ptr[at + length]) == dj_to_lower(trigger->text[length])) {
            length++;
        }
        if (!trigger->text[length]) {
            trigger->read(scan, trigger, (dj_range){at, at + length});
        }
    }
}

dj_hidden_list dj_find_secrets(const dj_view *view, dj_arena *arena) {
    static pthread_once_t indexed = PTHREAD_ONCE_INIT;
    pthread_once(&indexed, index_triggers);
    const dj_str text = dj_buf_str(&view->text);
    dj_scan scan = {.view = view, .text = text, .arena = arena};
    size_t places = text.len > 2 ? text.len - 2 : 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < places; at++) {
        size_t number = first_triggers[slot_of(text.ptr + at)];
        if (number) {
            try_triggers(&scan, number, at);
        }
    }
    for (size_t i = 0; i < scan.found_apart.count; i++) {
        DJ_PUSH(arena, &scan.found, scan.found_apart.items[i]);
    }
    if (scan.found_apart.count) {
        dj_hidden_sort(&scan.found);
    }
    return scan.found;
}
