/* Secrets that are recognised by their shape: prefixed tokens, key blocks and logins in URLs. */
#include "text/redact/secret_scan.h"

enum {
    LONGEST_KEY_BLOCK = 16 << 10,
    SHORTEST_KEY_LINE = 32,
    KEY_HEADER_LINES = 4, /* such as Proc-Type, DEK-Info and a blank one */
    LONGEST_WORD = 14,
    SHORTEST_BARE_LOGIN = 20,
    SHORTEST_CHANNEL_TOKEN = 4,
    UUID_TAIL = 12, /* digits in a UUID's last group */
};

/* Tells hf_transformers_cache and sk-learn-compatible-estimators from tokens. */
static bool is_made_of_words(dj_str text) {
    size_t run = 0;
    for (size_t i = 0; i < text.len && run <= LONGEST_WORD; i++) {
        run = dj_is_alnum(text.ptr[i]) ? run + 1 : 0;
    }
    return run <= LONGEST_WORD && !dj_looks_random(text);
}

void dj_read_token(dj_scan *scan, const dj_trigger *trigger, dj_range at) {
    if (!dj_str_is(dj_str_slice(scan->text, at.start, at.end), trigger->text)) {
        return;
    }
    /* Short prefixes also occur inside words, checksums and mangled names. */
    bool unmistakable = trigger->text[0] == '/' || (trigger->text[0] == 'g' && trigger->text[3] == '_');
    if (!unmistakable && !dj_scan_starts_word(scan, at.start)) {
        return;
    }
    dj_str body = dj_str_slice(scan->text, at.end, dj_scan_run(scan, at.end, trigger->symbols, DJ_SCAN_REACH));
    if (body.len < trigger->shortest || is_made_of_words(body)) {
        return;
    }
    size_t end = dj_scan_run(scan, at.end, trigger->symbols, SIZE_MAX);
    while (dj_scan_at(scan, end - 1) == '.') {
        end--;
    }
    bool trigger_is_context = dj_is_one_of(dj_scan_at(scan, at.end - 1), " /");
    dj_scan_hide(scan, (dj_range){trigger_is_context ? at.end : at.start, end}, DJ_HIDDEN_SECRET);
}

/* Hides the base64 that follows, for a key whose end is not marked. */
void dj_read_key_lines(dj_scan *scan, const dj_trigger *trigger, dj_range at) {
    (void)trigger;
    size_t last = at.end;
    size_t lines = 0;
    for (size_t start = at.end; start < scan->text.len && start - last < DJ_SCAN_REACH && lines <= KEY_HEADER_LINES;) {
        size_t end = dj_scan_run(scan, start, "+/=", SIZE_MAX);
        if (end - start >= SHORTEST_KEY_LINE && (last > at.end || dj_scan_at(scan, start) != '/')) {
            dj_scan_hide(scan, (dj_range){start, end}, DJ_HIDDEN_SECRET);
            last = end;
            lines = KEY_HEADER_LINES - 1;
        }
        lines += dj_scan_at(scan, end) == '\n';
        start = end + 1;
    }
}

void dj_read_private_key(dj_scan *scan, const dj_trigger *trigger, dj_range at) {
    dj_str before = dj_str_slice(scan->text, at.start > 24 ? at.start - 24 : 0, at.start);
    if (!dj_str_has(before, "-BEGIN ") && !dj_str_has(before, "- BEGIN ")) {
        return;
    }
    at.end += dj_str_starts(dj_str_from(scan->text, at.end), " BLOCK") ? strlen(" BLOCK") : 0;
    at.end = dj_scan_skip_blanks(scan, at.end);
    while (dj_scan_at(scan, at.end) == '-') {
        at.end++;
    }
    dj_str block = dj_str_slice(scan->text, at.end, at.end + LONGEST_KEY_BLOCK);
    size_t length = dj_str_find(block, DJ_STR("----"));
    dj_str mark = dj_str_slice(dj_str_from(block, length), 0, strlen("-----END"));
    if (dj_str_ends(mark, "END")) {
        dj_scan_hide(scan, (dj_range){at.end, at.end + length}, DJ_HIDDEN_SECRET);
    } else {
        dj_read_key_lines(scan, trigger, at);
    }
}

void dj_read_url_login(dj_scan *scan, const dj_trigger *trigger, dj_range at) {
    (void)trigger;
    size_t colon = DJ_ABSENT;
    size_t last_at = DJ_ABSENT;
    for (size_t i = at.end; i < scan->text.len && i < at.end + DJ_SCAN_REACH; i++) {
        char c = scan->text.ptr[i];
        if (c == '@') {
            last_at = i;
        } else if (c == ':' && colon == DJ_ABSENT) {
            colon = i;
        } else if (c == '/' && colon == DJ_ABSENT) {
            break;
        } else if (!dj_is_alnum(c) && dj_is_one_of(c, "/ \t\n\"<>") && !dj_view_is_escaped(scan->view, i)) {
            /* A password may hold a bare slash, but then what came before it is no port. */
            int64_t port = 0;
            if (c != '/' || last_at != DJ_ABSENT || dj_str_to_int(dj_str_slice(scan->text, colon + 1, i), &port) ||
                i <= colon + 1 || dj_is_one_of(dj_scan_at(scan, at.end), "[$") || dj_scan_at(scan, colon + 1) == '$') {
                break;
            }
        }
    }
    if (last_at == DJ_ABSENT) {
        return;
    }
    dj_str user = dj_str_slice(scan->text, at.end, colon < last_at ? colon : last_at);
    if (user.len >= SHORTEST_BARE_LOGIN && dj_looks_random(user)) {
        dj_scan_hide(scan, (dj_range){at.end, last_at}, DJ_HIDDEN_SECRET);
    } else if (colon < last_at && !dj_is_placeholder(dj_str_slice(scan->text, colon + 1, last_at))) {
        dj_scan_hide(scan, (dj_range){colon + 1, last_at}, DJ_HIDDEN_SECRET);
    }
}

/* A proxy's address may lack its scheme. */
void dj_read_proxy_login(dj_scan *scan, const dj_trigger *trigger, dj_range at) {
    at.end += dj_is_one_of(dj_scan_at(scan, at.end), "\"'");
    if (!dj_str_starts(dj_str_from(scan->text, dj_scan_run(scan, at.end, "", DJ_SCAN_REACH)), "://")) {
        dj_read_url_login(scan, trigger, at);
    }
}

/* A conda channel's /t/TOKEN/. Forums keep their topics under /t/ too, but a topic's name is made of words. */
void dj_read_channel_token(dj_scan *scan, const dj_trigger *trigger, dj_range at) {
    size_t end = dj_scan_run(scan, at.end, "_-", DJ_SCAN_REACH);
    if (dj_scan_at(scan, at.start + 1) != trigger->text[1] || end - at.end < SHORTEST_CHANNEL_TOKEN ||
        dj_scan_at(scan, end) != '/') {
        return;
    }
    dj_str token = dj_str_slice(scan->text, at.end, end);
    dj_str tail = dj_str_from(token, dj_str_find_last_char(token, '-') + 1);
    dj_str line = dj_scan_line_before(scan, at.start);
    dj_str host = dj_str_from(line, dj_str_find_last_char(line, ' ') + 1);
    dj_str path = dj_str_slice(scan->text, end, dj_scan_run(scan, end, "/_-.", DJ_SCAN_REACH));
    bool is_channel = dj_str_has(host, "://conda.") || dj_str_has(path, "/repodata") || dj_str_has(path, "/noarch/");
    bool is_random = token.len >= SHORTEST_BARE_LOGIN && tail.len >= UUID_TAIL && dj_looks_random(token);
    if (!dj_is_placeholder(token) && (is_channel || (is_random && (!host.len || dj_str_has(host, "://"))))) {
        dj_scan_hide(scan, (dj_range){at.end, end}, DJ_HIDDEN_SECRET);
    }
}
