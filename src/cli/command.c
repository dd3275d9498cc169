#include "cli/command.h"

const dj_command *dj_next_command(const dj_command_group *groups, const dj_command *previous) {
    bool passed = previous == NULL;
    for (const dj_command_group *group = groups; group->title; group++) {
        for (const dj_command *const *command = group->commands; *command; command++) {
            if (passed) {
                return *command;
            }
            passed = *command == previous;
        }
    }
    return NULL;
}

dj_str dj_command_family(const dj_command *command) {
    return (dj_str){command->name, strcspn(command->name, " ")};
}

dj_str dj_command_verb(const dj_command *command) {
    return dj_str_from(dj_str_of(command->name), dj_command_family(command).len + 1);
}

const dj_command *dj_command_find(const dj_command_group *groups, dj_str family, dj_str verb) {
    DJ_EACH_COMMAND(command, groups) {
        if (dj_str_equal(dj_command_family(command), family) && dj_str_equal(dj_command_verb(command), verb)) {
            return command;
        }
    }
    return NULL;
}

bool dj_command_has_verb_in(const dj_command *command, dj_str family) {
    return dj_str_equal(dj_command_family(command), family) && dj_command_verb(command).len > 0;
}

bool dj_family_has_verbs(const dj_command_group *groups, dj_str family) {
    DJ_EACH_COMMAND(command, groups) {
        if (dj_command_has_verb_in(command, family)) {
            return true;
        }
    }
    return false;
}

void dj_family_list_verbs(const dj_command_group *groups, dj_str family, const char *separator, dj_buf *out) {
    size_t start = out->len;
    DJ_EACH_COMMAND(command, groups) {
        if (dj_command_has_verb_in(command, family)) {
            dj_buf_printf(out, "%s%s", out->len > start ? separator : "", dj_command_verb(command).ptr);
        }
    }
}
