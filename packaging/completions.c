/* Completions for bash, zsh and fish. */
#include "packaging/manual.h"

/*
 * Whether the command stands for its family in the list of first words: the command of one word if there is one, as
 * `pack` beside `pack add`, and else the first.
 */
static bool leads_family(const dj_command *command) {
    dj_str family = dj_command_family(command);
    const dj_command *leader = dj_command_find(dj_command_groups, family, DJ_STR(""));
    DJ_EACH_COMMAND(other, dj_command_groups) {
        leader = !leader && dj_command_has_verb_in(other, family) ? other : leader;
    }
    return leader == command;
}

static bool has_verb(const dj_command *command) {
    return dj_command_verb(command).len > 0;
}

/* True for `pack` beside `pack add`. */
static bool shares_its_word(const dj_command *command) {
    return dj_family_has_verbs(dj_command_groups, dj_str_of(command->name));
}

static void put_verbs(dj_buf *out, const dj_command *command) {
    dj_family_list_verbs(dj_command_groups, dj_command_family(command), " ", out);
}

static void put_choices(dj_buf *out, const dj_param *flag) {
    for (const char *c = flag->value; *c; c++) {
        dj_buf_putc(out, (char)(*c == '|' ? ' ' : *c));
    }
}

/* Text inside single quotes, which all three shells can leave and enter again. */
static void put_quoted(dj_buf *out, const char *text, const char *escaped) {
    for (; *text; text++) {
        dj_buf_puts(out, strchr(escaped, *text) ? "\\" : "");
        dj_buf_add(out, *text == '\'' ? DJ_STR("'\\''") : (dj_str){text, 1});
    }
}

static bool takes_files(const dj_command *command) {
    return command->operand_type == DJ_OPERANDS_FILES || dj_str_has(dj_str_of(command->operands), "LOG");
}

/* A shell takes the first case that matches, so the commands of two words come before those of one. */
static void put_cases(dj_buf *out, void (*put_case)(dj_buf *out, const dj_command *command)) {
    for (int words = 2; words > 0; words--) {
        DJ_EACH_COMMAND(command, dj_command_groups) {
            if (has_verb(command) == (words == 2)) {
                put_case(out, command);
            }
        }
    }
}

static void put_bash_command(dj_buf *out, const dj_command *command) {
    dj_buf_printf(out, "    '%s '*)\n      flags='--help", command->name);
    DJ_EACH_FLAG(flag, command->name) {
        dj_buf_printf(out, " --%s", flag->name);
    }
    dj_buf_printf(out, "' kind=%s\n      case $previous in\n",
                  command->operand_type == DJ_OPERANDS_COMMAND ? "command"
                  : takes_files(command)                       ? "file"
                                                               : "none");
    DJ_EACH_FLAG(flag, command->name) {
        if (flag->type == DJ_PARAM_CHOICE) {
            dj_buf_printf(out, "        --%s) kind=none words='", flag->name);
            put_choices(out, flag);
            dj_buf_puts(out, "' ;;\n");
        } else if (flag->type != DJ_PARAM_SWITCH) {
            dj_buf_printf(out, "        --%s) kind=%s ;;\n", flag->name, flag->type == DJ_PARAM_PATH ? "file" : "none");
        }
    }
    dj_buf_puts(out, "      esac");
    if (shares_its_word(command)) {
        dj_buf_printf(out, "\n      [[ $COMP_CWORD != 2 ]] || words='");
        put_verbs(out, command);
        dj_buf_putc(out, '\'');
    }
    dj_buf_puts(out, " ;;\n");
}

void dj_write_bash(dj_buf *out) {
    dj_buf_puts(out, "_dejafail() {\n"
                     "  local current=$2 previous=$3 words='' flags='' kind=none\n"
                     "  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                     "  case \"${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n"
                     "    ' ') flags='--help --version' words='");
    DJ_EACH_COMMAND(command, dj_command_groups) {
        if (leads_family(command)) {
            dj_buf_printf(out, "%.*s ", DJ_FMT(dj_command_family(command)));
        }
    }
    dj_buf_puts(out, "' ;;\n    'run'*' -- '?*) kind=file ;;\n");
    DJ_EACH_COMMAND(command, dj_command_groups) {
        if (leads_family(command) && has_verb(command)) {
            dj_buf_printf(out, "    '%.*s ') words='", DJ_FMT(dj_command_family(command)));
            put_verbs(out, command);
            dj_buf_puts(out, "' ;;\n");
        }
    }
    put_cases(out, put_bash_command);
    dj_buf_puts(out, "  esac\n"
                     "  [[ $current != -* ]] || words=$flags kind=none\n"
                     "  case $kind in\n"
                     "    file)\n"
                     "      mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
                     "      compopt -o default ;;\n"
                     "    command) mapfile -t COMPREPLY < <(compgen -c -- \"$current\") && compopt -o default ;;\n"
                     "    *) mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\") ;;\n"
                     "  esac\n"
                     "}\n"
                     "complete -F _dejafail dejafail\n");
}

static void put_zsh_flag(dj_buf *out, const dj_param *flag) {
    dj_buf_printf(out, " \\\n      '*--%s%s[", flag->name, flag->type == DJ_PARAM_SWITCH ? "" : "=");
    put_quoted(out, flag->help, "[]:\\");
    dj_buf_putc(out, ']');
    if (flag->type == DJ_PARAM_CHOICE) {
        dj_buf_printf(out, ":%s:(", flag->name);
        put_choices(out, flag);
        dj_buf_putc(out, ')');
    } else if (flag->type != DJ_PARAM_SWITCH) {
        dj_buf_printf(out, ":%s:%s", flag->name, flag->type == DJ_PARAM_PATH ? "_files" : " ");
    }
    dj_buf_putc(out, '\'');
}

static void put_zsh_command(dj_buf *out, const dj_command *command) {
    int length = has_verb(command) ? 2 : 1;
    dj_buf_printf(out, "  '%s '*)\n", command->name);
    if (shares_its_word(command)) {
        dj_buf_puts(out, "    (( CURRENT == 3 )) && compadd ");
        put_verbs(out, command);
        dj_buf_putc(out, '\n');
    }
    dj_buf_printf(out, "    shift %d words\n    (( CURRENT -= %d ))\n    _arguments -S '--help[Describe the command]'",
                  length, length);
    DJ_EACH_FLAG(flag, command->name) {
        put_zsh_flag(out, flag);
    }
    /* Without _guard, zsh takes a half-typed option for an operand, and does not complete it. */
    dj_buf_printf(out, " \\\n      '%s' ;;\n",
                  command->operand_type == DJ_OPERANDS_COMMAND ? "*:::command:_normal"
                  : takes_files(command)                       ? "*:file:_files"
                                                               : "*: :_guard \"^-*\" operand");
}

void dj_write_zsh(dj_buf *out) {
    dj_buf_puts(out, "#compdef dejafail\n\nlocal -a names\ncase \"${words[2,CURRENT-1]} \" in\n  ' ')\n    names=(\n");
    DJ_EACH_COMMAND(command, dj_command_groups) {
        if (leads_family(command)) {
            dj_buf_printf(out, "      '%.*s:", DJ_FMT(dj_command_family(command)));
            if (has_verb(command)) {
                put_verbs(out, command);
            } else {
                put_quoted(out, command->summary, "");
            }
            dj_buf_puts(out, "'\n");
        }
    }
    dj_buf_puts(out, "    )\n    _describe command names ;;\n");
    DJ_EACH_COMMAND(command, dj_command_groups) {
        if (leads_family(command) && has_verb(command)) {
            dj_buf_printf(out, "  '%.*s ') compadd ", DJ_FMT(dj_command_family(command)));
            put_verbs(out, command);
            dj_buf_puts(out, " ;;\n");
        }
    }
    put_cases(out, put_zsh_command);
    dj_buf_puts(out, "esac\n");
}

static void put_fish_description(dj_buf *out, const char *text) {
    dj_buf_puts(out, " -d '");
    put_quoted(out, text, "\\");
    dj_buf_puts(out, "'\n");
}

/* Starts a completion that applies after the command's name. That of `pack` does not apply after `pack add`. */
static void start_fish_line(dj_buf *out, const dj_command *command) {
    dj_buf_printf(out, "complete -c dejafail -n '__dejafail_after \"%s *\"", command->name);
    DJ_EACH_COMMAND(other, dj_command_groups) {
        if (dj_command_has_verb_in(other, dj_str_of(command->name))) {
            dj_buf_printf(out, "; and not __dejafail_after \"%s *\"", other->name);
        }
    }
    dj_buf_putc(out, '\'');
}

static void put_fish_flag(dj_buf *out, const dj_command *command, const dj_param *flag) {
    start_fish_line(out, command);
    dj_buf_printf(out, " -l %s", flag->name);
    dj_buf_puts(out, flag->type == DJ_PARAM_SWITCH ? "" : flag->type == DJ_PARAM_PATH ? " -r -F" : " -x");
    if (flag->type == DJ_PARAM_CHOICE) {
        dj_buf_puts(out, " -a '");
        put_choices(out, flag);
        dj_buf_putc(out, '\'');
    }
    put_fish_description(out, flag->help);
}

void dj_write_fish(dj_buf *out) {
    dj_buf_puts(out, "function __dejafail_after\n"
                     "    set -l typed (commandline -opc)\n"
                     "    set -e typed[1]\n"
                     "    string match -q -- $argv[1] \"$typed \"\n"
                     "end\n\n"
                     "complete -c dejafail -l help -d 'Describe the command'\n"
                     "complete -c dejafail -f\n"
                     "complete -c dejafail -n '__dejafail_after \" \"' -l version -d 'Name the release'\n");
    DJ_EACH_COMMAND(command, dj_command_groups) {
        dj_str family = dj_command_family(command);
        if (leads_family(command)) {
            dj_buf_printf(out, "complete -c dejafail -n '__dejafail_after \" \"' -a %.*s%s", DJ_FMT(family),
                          has_verb(command) ? "\n" : "");
        }
        if (has_verb(command)) {
            dj_buf_printf(out, "complete -c dejafail -n '__dejafail_after \"%.*s \"' -a %s", DJ_FMT(family),
                          dj_command_verb(command).ptr);
        }
        put_fish_description(out, command->summary);
        if (takes_files(command) || command->operand_type == DJ_OPERANDS_COMMAND) {
            start_fish_line(out, command);
            dj_buf_puts(out, " -F\n");
        }
        DJ_EACH_FLAG(flag, command->name) {
            put_fish_flag(out, command, flag);
        }
    }
}
