/* Secrets among a command's arguments. A short flag means a password to few programs, so each has its own entry. */
#include "text/redact/not_secrets.h"

enum { LONGEST_SUFFIX = 16, SHORTEST_TOKEN = 8 };

typedef enum {
    AFTER_FLAG,       /* -p PASSWORD */
    AFTER_FIRST_FLAG, /* the same, until another command starts: sshpass -p PASSWORD ssh -p 22 */
    AFTER_USER,       /* the same, but only after a user flag, since "mongo" is also an image's name */
    GLUED_TO_FLAG,    /* -pPASSWORD */
    IN_LOGIN,         /* -u NAME:PASSWORD */
    IN_ORACLE_LOGIN,  /* NAME/PASSWORD@DATABASE */
    FIRST_OPERAND,    /* TOKEN; the flags are those whose values are no operands */
} place;

typedef struct {
    dj_trigger trigger; /* first, so that read_command can cast it back to the command */
    const char *flags;
    const char *subcommands; /* one of them must come first, if any are given */
    place where;
    bool is_family;     /* the name may go on: mysqldump, ldapsearch */
    bool is_subcommand; /* it does not count as part of a path or a longer name */
} command;

static void read_command(dj_scan *scan, const dj_trigger *trigger, dj_range at);

#define PROGRAM(name) .trigger = {name, read_command, 0, ""}

static const command commands[] = {
    {PROGRAM("login"), .flags = "-p", .is_subcommand = true}, /* of docker, podman, helm, az, oc, conan and others */
    {PROGRAM("anaconda"), .where = AFTER_FIRST_FLAG, .flags = "-t"},
    {PROGRAM("cargo"), .where = FIRST_OPERAND, .flags = "--registry", .subcommands = "login"},
    {PROGRAM("choco"), .flags = "-k", .subcommands = "push apikey"},
    {PROGRAM("codecov"), .flags = "-t"},
    {PROGRAM("conan"), .flags = "-p", .subcommands = "user"},
    {PROGRAM("curl"), .where = IN_LOGIN, .flags = "-u -U --user --proxy-user"},
    {PROGRAM("expdp"), .where = IN_ORACLE_LOGIN, .flags = ""},
    {PROGRAM("impdp"), .where = IN_ORACLE_LOGIN, .flags = ""},
    {PROGRAM("ldap"), .flags = "-w", .is_family = true},
    {PROGRAM("mariadb"), .where = GLUED_TO_FLAG, .flags = "-p", .is_family = true},
    {PROGRAM("mongo"), .where = AFTER_USER, .flags = "-p", .is_family = true},
    {PROGRAM("mosquitto_"), .flags = "-P", .is_family = true},
    {PROGRAM("mysql"), .where = GLUED_TO_FLAG, .flags = "-p", .is_family = true},
    {PROGRAM("ngrok"), .where = FIRST_OPERAND, .flags = "", .subcommands = "authtoken add-authtoken"},
    {PROGRAM("nuget"), .flags = "-k", .subcommands = "push delete"},
    {PROGRAM("nuget"), .where = FIRST_OPERAND, .flags = "-Source", .subcommands = "setapikey"},
    {PROGRAM("redis-cli"), .flags = "-a --pass"},
    {PROGRAM("security"), .flags = "-p", .subcommands = "create-keychain unlock-keychain"},
    {PROGRAM("security"), .flags = "-P", .subcommands = "import"},
    {PROGRAM("security"), .flags = "-k -w", .subcommands = "set-key-partition-list add-generic-password"},
    {PROGRAM("signtool"), .flags = "/p -p"},
    {PROGRAM("snyk"), .where = FIRST_OPERAND, .flags = "", .subcommands = "auth"},
    {PROGRAM("sqlcmd"), .flags = "-P"},
    {PROGRAM("sqlplus"), .where = IN_ORACLE_LOGIN, .flags = ""},
    {PROGRAM("ssh-keygen"), .flags = "-N -P"},
    {PROGRAM("sshpass"), .where = AFTER_FIRST_FLAG, .flags = "-p"},
    {PROGRAM("twine"), .flags = "-p", .subcommands = "upload"},
    {PROGRAM("valkey-cli"), .flags = "-a --pass"},
    {PROGRAM("vault"), .where = FIRST_OPERAND, .flags = "-address -method -namespace -path",
     .subcommands = "login unseal"},
};
_Static_assert(DJ_COUNT(commands) == DJ_COMMAND_COUNT, "the scan indexes every command");

const dj_trigger *dj_command_trigger(size_t index) {
    return &commands[index].trigger;
}

/* A walk along one command's arguments. */
typedef struct {
    dj_scan *scan;
    size_t limit;
    bool bare_commas;
    bool has_user;
    dj_value argument;
    dj_str text; /* the argument's */
} walk;

static bool next_argument(walk *along) {
    size_t start = dj_next_argument(along->scan, along->argument.range.end, along->bare_commas);
    if (start == DJ_ABSENT || start > along->limit) {
        return false;
    }
    along->has_user = along->has_user || dj_str_starts(along->text, "-u") || dj_str_starts(along->text, "--user");
    along->argument = dj_value_read(along->scan, start, "", DJ_SCAN_REACH);
    along->text = dj_value_text(along->scan, along->argument);
    return true;
}

/* The length of the listed flag that the argument is, or starts with if `may_be_glued`; else 0. */
static size_t flag_length(dj_str argument, const char *flags, bool may_be_glued) {
    dj_str rest = dj_str_of(flags);
    for (dj_str flag; dj_str_next(&rest, ' ', &flag);) {
        if (!dj_str_equal(dj_str_slice(argument, 0, flag.len), flag)) {
            continue;
        }
        if (argument.len == flag.len || argument.ptr[flag.len] == '=') {
            return flag.len + (argument.len > flag.len);
        }
        if (may_be_glued && flag.len == strlen("-p")) {
            return flag.len;
        }
    }
    return 0;
}

/* docker run --name mongo -p 27017:27017 */
static bool is_port_mapping(dj_str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (!dj_is_digit(text.ptr[i]) && !dj_is_one_of(text.ptr[i], ".:")) {
            return false;
        }
    }
    return dj_str_has(text, ":");
}

/* Hides the argument from this far into it. */
static void hide_from(const walk *along, size_t offset) {
    dj_scan *scan = along->scan;
    size_t start = along->argument.range.start + offset;
    dj_value secret = {{start, along->argument.range.end}, along->argument.quoted};
    if (!secret.quoted) {
        secret = dj_value_read(scan, start, "", DJ_SCAN_REACH); /* -p'two words' */
    }
    dj_str text = dj_value_text(scan, secret);
    if (dj_is_placeholder(text) || is_port_mapping(text) || dj_is_reference(scan, secret)) {
        return;
    }
    if (along->text.len == DJ_SCAN_REACH) {
        size_t whole = along->argument.range.start - along->argument.quoted;
        secret.range.end = dj_value_read(scan, whole, "", SIZE_MAX).range.end;
    }
    dj_scan_hide_apart(scan, secret.range);
}

static bool is_flag(dj_str text) {
    return dj_str_starts(text, "--") || (text.len == strlen("-r") && text.ptr[0] == '-');
}

static void hide_flags_value(walk *along, place where, size_t flag) {
    if (flag == along->text.len) {
        bool is_in_list = along->argument.quoted && dj_scan_at(along->scan, along->argument.range.end + 1) == ',';
        if (!next_argument(along) || is_flag(along->text) || (is_in_list && !along->argument.quoted)) {
            return; /* it asks for the password, or source code gives a variable */
        }
        flag = 0;
    }
    if (where != IN_LOGIN) {
        hide_from(along, flag);
        return;
    }
    size_t colon = dj_str_find_char(along->text, ':');
    if (colon != DJ_ABSENT && !dj_str_has(along->text, "://")) {
        hide_from(along, colon + 1);
    }
}

/* curl -sSLu */
static bool is_cluster_with_user(const walk *along) {
    dj_range range = along->argument.range;
    return dj_str_starts(along->text, "-") && dj_str_ends(along->text, "u") &&
           dj_scan_run(along->scan, range.start + 1, "", along->text.len) == range.end;
}

static void read_flags(walk *along, const command *program) {
    bool may_be_glued = program->where == IN_LOGIN || program->where == AFTER_FIRST_FLAG;
    while (next_argument(along) && (program->where != AFTER_FIRST_FLAG || dj_str_starts(along->text, "-"))) {
        size_t flag = flag_length(along->text, program->flags, may_be_glued);
        flag = !flag && program->where == IN_LOGIN && is_cluster_with_user(along) ? along->text.len : flag;
        if (flag && (program->where != AFTER_USER || along->has_user)) {
            hide_flags_value(along, program->where, flag);
        }
    }
}

/* A compiler's -pthread may follow the word mysql too, so -pTEXT counts only after a user flag or with a digit. */
static void read_glued_flags(walk *along, const command *program) {
    while (next_argument(along) && !dj_str_starts(along->text, "-I")) {
        size_t flag = flag_length(along->text, program->flags, true);
        if (flag && flag < along->text.len && (along->has_user || dj_has_digit(along->text)) &&
            !dj_str_is(along->text, "-print0")) {
            hide_from(along, flag);
        }
    }
}

/* Sentences go on after a command's name too, as in "run cargo login first", so a token must not be a word. */
static void read_operand(walk *along, const command *program) {
    while (next_argument(along)) {
        dj_str text = along->text;
        if (dj_str_starts(text, "-")) {
            if (dj_is_listed(text, program->flags)) {
                next_argument(along);
            }
            continue;
        }
        size_t slash = dj_str_find_char(text, '/');
        if (program->where == IN_ORACLE_LOGIN && slash != DJ_ABSENT && dj_is_alpha(text.ptr[0])) {
            dj_hide_oracle_password(along->scan, along->argument.range.start + slash + 1);
        }
        bool is_setting = dj_str_find_char(text, '=') < text.len - strlen("==");
        if (program->where == FIRST_OPERAND && text.len >= SHORTEST_TOKEN && !is_setting && !dj_is_ordinary(text) &&
            !dj_str_has(text, ":") && (dj_has_digit(text) || dj_looks_random(text))) {
            hide_from(along, 0);
        }
        return;
    }
}

/* Global options may stand before a subcommand, as may a word such as vault's "operator". */
static bool find_subcommand(walk *along, const char *subcommands) {
    size_t operands = 0;
    while (operands < 2 && next_argument(along)) {
        if (dj_is_listed(along->text, subcommands)) {
            return true;
        }
        operands += !dj_str_starts(along->text, "-");
    }
    return false;
}

static void read_command(dj_scan *scan, const dj_trigger *trigger, dj_range at) {
    const command *program = (const command *)trigger;
    size_t end = program->is_family ? dj_scan_run(scan, at.end, "_-", LONGEST_SUFFIX) : at.end;
    if (dj_scan_at(scan, end) == '.') {
        size_t dot = end;
        end = dj_scan_run(scan, dot + 1, "", LONGEST_SUFFIX);
        end = dj_is_listed(dj_str_slice(scan->text, dot + 1, end), "exe cmd bat sh") ? end : dot;
    }
    bool is_hidden = at.start >= scan->furthest_apart.start && at.start < scan->furthest_apart.end;
    if (!dj_is_one_of(dj_scan_at(scan, end), " \t\"',") || is_hidden || !dj_scan_starts_word(scan, at.start)) {
        return;
    }
    if (program->is_subcommand && dj_is_one_of(dj_scan_at(scan, at.start - 1), "/\\_-.")) {
        return;
    }
    walk along = {.scan = scan, .limit = end + DJ_SCAN_REACH, .argument.range = {at.start, end}};
    along.bare_commas = dj_scan_at(scan, end) == ',' && dj_is_in_brackets(scan, at.start);
    if (program->subcommands && !find_subcommand(&along, program->subcommands)) {
        return;
    }
    if (program->where == FIRST_OPERAND || program->where == IN_ORACLE_LOGIN) {
        read_operand(&along, program);
    } else if (program->where == GLUED_TO_FLAG) {
        read_glued_flags(&along, program);
    } else {
        read_flags(&along, program);
    }
}
