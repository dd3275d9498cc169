/* Passwords in SQL statements, and in the addresses of databases that are no URLs. */
#include "text/redact/not_secrets.h"

enum { LONGEST_WORD = 64, MOST_QUOTES = 5 /* a shell writes one as '"'"' */ };

/* Sentences say "identified by 'name'" too, but not in capitals, nor after the start of a statement. */
static bool is_sql(const dj_scan *scan, dj_range keyword) {
    static const char *const openings[] = {"create user", "alter user",   "create role", "alter role", "create login",
                                           "grant ",      "set password", "options (",   "near '"};
    if (dj_is_upper(dj_scan_at(scan, keyword.start + 1))) {
        return true;
    }
    dj_str line = dj_scan_line_before(scan, keyword.start);
    for (size_t i = 0; i < DJ_COUNT(openings); i++) {
        if (dj_str_has_nocase(line, openings[i])) {
            return true;
        }
    }
    return false;
}

/* Steps over the next word if it is one of these. */
static bool take_word(const dj_scan *scan, size_t *at, const char *words) {
    size_t start = dj_scan_skip_blanks(scan, *at);
    size_t end = dj_scan_run(scan, start, "_", LONGEST_WORD);
    bool is_listed = end > start && dj_is_listed(dj_str_slice(scan->text, start, end), words);
    *at = is_listed ? end : *at;
    return is_listed;
}

/* Hides a string literal, however a shell has quoted its quotes. Gives its end, or DJ_ABSENT if none starts here. */
static size_t hide_literal(dj_scan *scan, size_t at) {
    size_t opening = dj_skip_string_prefix(scan, dj_scan_skip_blanks(scan, at));
    size_t start = opening;
    while (start - opening < MOST_QUOTES && dj_is_one_of(dj_scan_at(scan, start), "'\"")) {
        start++;
    }
    if (start == opening || dj_is_one_of(dj_scan_at(scan, start), " ;,)")) {
        return DJ_ABSENT; /* or it is empty, or the quote closes something else */
    }
    char quote = dj_scan_at(scan, start - 1);
    size_t end = start;
    for (; end - start < DJ_SCAN_REACH; end++) {
        bool is_doubled = dj_scan_at(scan, end) == quote && dj_scan_at(scan, end + 1) == quote &&
                          dj_is_alnum(dj_scan_at(scan, end + 2));
        if (!is_doubled && dj_value_ends_at(scan, end, quote, "")) {
            break;
        }
        end += is_doubled;
    }
    bool is_literal = dj_scan_at(scan, end) == quote || dj_is_alnum(dj_scan_at(scan, start));
    if (is_literal && !dj_is_placeholder(dj_str_slice(scan->text, start, end))) {
        dj_scan_hide_apart(scan, (dj_range){start, end});
    }
    return end + 1;
}

/* PASSWORD 'P', PASSWORD('P') and SET PASSWORD FOR name = 'P' */
void dj_read_sql_password(dj_scan *scan, const dj_trigger *trigger, dj_range at) {
    (void)trigger;
    size_t next = at.end;
    if (!dj_is_one_of(dj_scan_at(scan, next), " (") || !dj_scan_starts_word(scan, at.start)) {
        return;
    }
    if (take_word(scan, &next, "for")) {
        size_t sign = dj_scan_skip_blanks(scan, dj_scan_run(scan, next + 1, "_-.@%'\"`", DJ_SCAN_REACH));
        next = dj_scan_at(scan, sign) == '=' ? sign + 1 : at.start;
    }
    next += dj_scan_at(scan, next) == '(';
    if (dj_is_quote(dj_scan_at(scan, dj_skip_string_prefix(scan, dj_scan_skip_blanks(scan, next)))) &&
        is_sql(scan, at)) {
        hide_literal(scan, next);
    }
}

/* IDENTIFIED [WITH plugin] BY 'P' [REPLACE 'P'], and Oracle's IDENTIFIED BY P */
void dj_read_sql_identified(dj_scan *scan, const dj_trigger *trigger, dj_range at) {
    (void)trigger;
    size_t next = at.end;
    if (take_word(scan, &next, "with via")) {
        next = dj_scan_run(scan, dj_scan_skip_blanks(scan, next), "_'\"", LONGEST_WORD);
    }
    if (!take_word(scan, &next, "by as using") || !dj_scan_starts_word(scan, at.start) || !is_sql(scan, at)) {
        return;
    }
    bool is_bare = !take_word(scan, &next, "password values random");
    size_t end = hide_literal(scan, next);
    if (end != DJ_ABSENT && take_word(scan, &end, "replace")) {
        hide_literal(scan, end);
    }
    dj_value word = dj_value_read(scan, dj_scan_skip_blanks(scan, next), ";", DJ_SCAN_REACH);
    dj_str text = dj_value_text(scan, word);
    dj_str line = dj_scan_line_before(scan, at.start);
    if (is_bare && !word.quoted && !dj_is_ordinary(text) && !dj_is_placeholder(text) && dj_is_alnum(text.ptr[0]) &&
        end == DJ_ABSENT && (dj_str_has_nocase(line, "user ") || dj_str_has_nocase(line, "grant "))) {
        dj_scan_hide_apart(scan, word.range);
    }
}

void dj_hide_oracle_password(dj_scan *scan, size_t start) {
    dj_value password = dj_value_read(scan, start, "", DJ_SCAN_REACH);
    dj_str text = dj_value_text(scan, password);
    text = dj_str_slice(text, 0, password.quoted ? text.len : dj_str_find_last_char(text, '@'));
    if (!dj_is_placeholder(text)) {
        dj_scan_hide_apart(scan, (dj_range){password.range.start, password.range.start + text.len});
    }
}

/* jdbc:oracle:thin:NAME/PASSWORD@host */
void dj_read_oracle_address(dj_scan *scan, const dj_trigger *trigger, dj_range at) {
    (void)trigger;
    size_t colon = dj_scan_run(scan, at.end, "", LONGEST_WORD);
    size_t slash = dj_scan_run(scan, colon + 1, "_$#{}[]\"", LONGEST_WORD);
    if (dj_scan_at(scan, colon) == ':' && slash > colon + 1 && dj_scan_at(scan, slash) == '/') {
        dj_hide_oracle_password(scan, slash + 1);
    }
}

/* NAME:PASSWORD@tcp(host), as Go's driver for MySQL has it */
void dj_read_go_address(dj_scan *scan, const dj_trigger *trigger, dj_range at) {
    (void)trigger;
    dj_str line = dj_scan_line_before(scan, at.start);
    size_t start = line.len;
    while (start > 0 && !dj_is_one_of(line.ptr[start - 1], " \t\"'")) {
        start--;
    }
    dj_str login = dj_str_from(line, start);
    size_t colon = dj_str_find_char(login, ':');
    if (colon != DJ_ABSENT && !dj_str_has(login, "://") && !dj_is_placeholder(dj_str_from(login, colon + 1))) {
        dj_scan_hide_apart(scan, (dj_range){at.start - login.len + colon + 1, at.start});
    }
}
