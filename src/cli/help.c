#include "cli/help.h"

enum { COMMAND_COLUMN = 17, FLAG_COLUMN = 28 };

static void list_command(dj_screen *screen, const dj_command *command) {
    dj_screen_printf(screen, DJ_NAME, "  %s", command->name);
    dj_screen_prose(screen, COMMAND_COLUMN, DJ_PLAIN, dj_str_of(command->summary));
}

static void list_verbs(dj_screen *screen, const dj_command_group *groups, dj_str family) {
    DJ_EACH_COMMAND(command, groups) {
        if (dj_command_has_verb_in(command, family)) {
            list_command(screen, command);
        }
    }
}

static void list_groups(dj_screen *screen, const dj_command_group *groups) {
    for (const dj_command_group *group = groups; group->title; group++) {
        dj_screen_heading(screen, group->title);
        for (const dj_command *const *command = group->commands; *command; command++) {
            list_command(screen, *command);
        }
    }
}

void dj_help_overview(dj_screen *screen, const dj_command_group *groups, dj_str family) {
    if (family.len) {
        dj_screen_line(screen, DJ_PLAIN, "Usage: dejafail %.*s COMMAND [OPTIONS]", DJ_FMT(family));
        dj_screen_gap(screen);
        list_verbs(screen, groups, family);
    } else {
        dj_screen_line(screen, DJ_PLAIN, "dejafail " DJ_TAGLINE ".");
        dj_screen_gap(screen);
        dj_screen_line(screen, DJ_PLAIN, "Usage: dejafail COMMAND [OPTIONS]");
        dj_screen_line(screen, DJ_PLAIN, "Start with: dejafail run -- make    or: dejafail match build.log");
        list_groups(screen, groups);
    }
    dj_screen_gap(screen);
    dj_screen_line(screen, DJ_PLAIN, "--help after a command shows its options and an example.");
    if (family.len == 0) {
        dj_screen_line(screen, DJ_PLAIN, "--version names the release, the schema and the rule set.");
    }
}

void dj_help_usage(dj_buf *out, const dj_command *command) {
    dj_buf_printf(out, "dejafail %s [OPTIONS]", command->name);
    if (command->operands) {
        dj_buf_printf(out, " %s", command->operands);
    }
}

void dj_help_flag(dj_buf *out, const dj_param *flag) {
    dj_buf_printf(out, "--%s%s%s", flag->name, flag->value ? " " : "", flag->value ? flag->value : "");
}

void dj_help_command(dj_screen *screen, const dj_command_group *groups, const dj_command *command) {
    dj_screen_line(screen, DJ_STRONG, "%s", command->summary);
    dj_screen_gap(screen);
    dj_buf_puts(&screen->out, "Usage: ");
    dj_help_usage(&screen->out, command);
    dj_screen_newline(screen);
    dj_str rest = dj_str_of(command->details);
    for (dj_str paragraph; dj_str_next_line(&rest, &paragraph);) {
        dj_screen_gap(screen);
        dj_screen_prose(screen, 0, DJ_PLAIN, paragraph);
    }
    dj_screen_heading(screen, "Options");
    DJ_EACH_FLAG(flag, command->name) {
        dj_buf name = {0};
        dj_help_flag(&name, flag);
        dj_screen_printf(screen, DJ_NAME, "  %s", dj_buf_str(&name).ptr);
        dj_release_into(&screen->out, &name);
        dj_screen_prose(screen, FLAG_COLUMN, DJ_PLAIN, dj_str_of(flag->help));
    }
    dj_screen_heading(screen, strchr(command->example, '\n') ? "Examples" : "Example");
    dj_screen_verbatim(screen, 2, DJ_PLAIN, dj_str_of(command->example));
    if (dj_family_has_verbs(groups, dj_str_of(command->name))) {
        dj_screen_heading(screen, "Related commands");
        list_verbs(screen, groups, dj_str_of(command->name));
    }
}
