#include "cli/help.h"
#include "packaging/manual.h"

static void put_line(dj_buf *out, dj_str text) {
    dj_buf_puts(out, "\\&");
    for (size_t i = 0; i < text.len; i++) {
        const char *special = text.ptr[i] == '\\'   ? "\\e"
                              : text.ptr[i] == '-'  ? "\\-"
                              : text.ptr[i] == '\'' ? "\\(aq"
                              : text.ptr[i] == '~'  ? "\\(ti"
                                                    : NULL;
        dj_buf_add(out, special ? dj_str_of(special) : dj_str_slice(text, i, i + 1));
    }
    dj_buf_putc(out, '\n');
}

static void put_lines(dj_buf *out, const char *before_each, const char *text) {
    dj_str rest = dj_str_of(text);
    for (dj_str line; dj_str_next_line(&rest, &line);) {
        dj_buf_puts(out, before_each);
        put_line(out, line);
    }
}

static void put_definition(dj_buf *out, const char *term, const char *meaning) {
    put_lines(out, ".TP\n.B\n", term);
    put_lines(out, "", meaning);
}

static void put_definitions(dj_buf *out, const char *section, const dj_definition *list) {
    dj_buf_printf(out, ".SH %s\n", section);
    for (; list->term; list++) {
        put_definition(out, list->term, list->meaning);
    }
}

static void put_command(dj_buf *out, const dj_command *command) {
    dj_buf text = {0};
    dj_help_usage(&text, command);
    put_lines(out, ".SS\n", dj_buf_str(&text).ptr);
    dj_release_into(out, &text);
    dj_buf_printf(&text, "%s. %s", command->summary, command->details ? command->details : "");
    put_lines(out, ".PP\n", dj_buf_str(&text).ptr);
    dj_release_into(out, &text);
    DJ_EACH_FLAG(flag, command->name) {
        dj_help_flag(&text, flag);
        put_definition(out, dj_buf_str(&text).ptr, flag->help);
        dj_release_into(out, &text);
    }
    dj_buf_puts(out, ".PP\n.EX\n");
    put_lines(out, "", command->example);
    dj_buf_puts(out, ".EE\n");
}

void dj_write_man_page(dj_buf *out) {
    dj_buf_puts(out, ".TH DEJAFAIL 1 \"\" \"dejafail " DJ_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
                     ".SH NAME\ndejafail \\- " DJ_TAGLINE "\n"
                     ".SH SYNOPSIS\n.B dejafail\nCOMMAND [OPTIONS] [OPERANDS]\n"
                     ".SH DESCRIPTION\n");
    put_lines(out, ".PP\n", dj_manual_conventions);
    dj_buf_puts(out, ".SH COMMANDS\n");
    DJ_EACH_COMMAND(command, dj_command_groups) {
        put_command(out, command);
    }
    put_definitions(out, "ENVIRONMENT", dj_manual_variables);
    put_definitions(out, "EXIT STATUS", dj_manual_statuses);
}
