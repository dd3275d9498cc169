/* The state of one search for secrets, and the helpers that the readers of each kind of secret share. */
#ifndef DJ_TEXT_REDACT_SECRET_SCAN_H
#define DJ_TEXT_REDACT_SECRET_SCAN_H

#include "base/wordlist.h"
#include "text/redact/decoded_view.h"

#define DJ_HIDDEN_SECRET "[redacted]"
#define DJ_HIDDEN_USER "user"

/* A reader decides within this many bytes, which keeps the scan linear. */
enum { DJ_SCAN_REACH = 256 };

typedef struct {
    dj_range range;
    const char *replacement;
} dj_hidden;

typedef DJ_LIST(dj_hidden) dj_hidden_list;

typedef struct {
    const dj_view *view;
    dj_str text; /* the view's */
    dj_arena *arena;
    dj_hidden_list found;       /* in order; no trigger is tried before the end of the last */
    dj_hidden_list found_apart; /* some way after their triggers; the text between must still be scanned */
    dj_range furthest_apart;
} dj_scan;

typedef struct dj_trigger {
    const char *text; /* three bytes or more, in any letter case */
    void (*read)(dj_scan *scan, const struct dj_trigger *trigger, dj_range at);
    unsigned char shortest; /* for tokens: how much must follow the trigger */
    const char *symbols;    /* for tokens: what they hold beside letters and digits */
} dj_trigger;

void dj_hidden_sort(dj_hidden_list *list);
bool dj_hidden_starts_at(const dj_hidden_list *sorted, size_t start);

/* ---- For the readers ---- */

/* NUL outside the text, so `offset - 1` is safe at its start. */
static inline char dj_scan_at(const dj_scan *scan, size_t offset) {
    return (char)(offset < scan->text.len ? scan->text.ptr[offset] : '\0');
}

void dj_scan_hide(dj_scan *scan, dj_range range, const char *replacement);
void dj_scan_hide_apart(dj_scan *scan, dj_range range);
/* Whether a word may start here: after punctuation, a removed colour code or an escaped line feed. */
bool dj_scan_starts_word(const dj_scan *scan, size_t offset);
/* The end of a run of letters, digits and these symbols, of at most `limit` bytes. */
size_t dj_scan_run(const dj_scan *scan, size_t offset, const char *symbols, size_t limit);
size_t dj_scan_skip_blanks(const dj_scan *scan, size_t offset);
/* Up to DJ_SCAN_REACH bytes before the offset, on its line. */
dj_str dj_scan_line_before(const dj_scan *scan, size_t offset);
/* Heuristic: letters, digits and capitals alternate more often than in any word or identifier. */
bool dj_looks_random(dj_str text);
/* Whether a value is masked already, or stands for one that is kept elsewhere: ***, $TOKEN, <password>. */
bool dj_is_placeholder(dj_str value);

/* secrets_by_shape.c */
void dj_read_token(dj_scan *scan, const dj_trigger *trigger, dj_range at);
void dj_read_private_key(dj_scan *scan, const dj_trigger *trigger, dj_range at);
void dj_read_key_lines(dj_scan *scan, const dj_trigger *trigger, dj_range at);
void dj_read_url_login(dj_scan *scan, const dj_trigger *trigger, dj_range at);
void dj_read_proxy_login(dj_scan *scan, const dj_trigger *trigger, dj_range at);
void dj_read_channel_token(dj_scan *scan, const dj_trigger *trigger, dj_range at);
/* secrets_by_name.c */
void dj_read_setting(dj_scan *scan, const dj_trigger *trigger, dj_range at);
void dj_read_header(dj_scan *scan, const dj_trigger *trigger, dj_range at);
void dj_read_piped_password(dj_scan *scan, const dj_trigger *trigger, dj_range at);
void dj_read_following_secret(dj_scan *scan, const dj_trigger *trigger, dj_range at);
void dj_read_pass_source(dj_scan *scan, const dj_trigger *trigger, dj_range at);
/* command_secrets.c */
enum { DJ_COMMAND_COUNT = 30 };
const dj_trigger *dj_command_trigger(size_t index);
/* database_secrets.c */
void dj_read_sql_password(dj_scan *scan, const dj_trigger *trigger, dj_range at);
void dj_read_sql_identified(dj_scan *scan, const dj_trigger *trigger, dj_range at);
void dj_read_oracle_address(dj_scan *scan, const dj_trigger *trigger, dj_range at);
void dj_read_go_address(dj_scan *scan, const dj_trigger *trigger, dj_range at);
/* Hides what follows the slash in NAME/PASSWORD@DATABASE. */
void dj_hide_oracle_password(dj_scan *scan, size_t start);
/* home_folders.c */
void dj_read_home(dj_scan *scan, const dj_trigger *trigger, dj_range at);
void dj_read_user_suffix(dj_scan *scan, const dj_trigger *trigger, dj_range at);

#endif
