#include "os/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "os/variables.h"

bool dj_os_is_terminal(dj_fd file) {
    return isatty(file);
}

size_t dj_os_terminal_width(dj_fd file) {
    struct winsize size;
    return ioctl(file, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool dj_os_terminal_is_utf8(void) {
    dj_str locale = dj_str_or(dj_os_variable("LC_ALL"), dj_str_or(dj_os_variable("LC_CTYPE"), dj_os_variable("LANG")));
    return dj_str_has_nocase(locale, "utf-8") || dj_str_has_nocase(locale, "utf8");
}
