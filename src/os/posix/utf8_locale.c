#include "os/utf8_locale.h"

#include <locale.h>
#include <pthread.h>

static locale_t utf8; /* 0 where there is none, for which uselocale changes nothing */

static void load_locale(void) {
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

void dj_os_enter_utf8_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_locale);
    uselocale(utf8);
}

void dj_os_leave_utf8_locale(void) {
    uselocale(LC_GLOBAL_LOCALE); /* NOLINT(performance-no-int-to-ptr): the C library's own constant */
}
