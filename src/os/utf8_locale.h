/* For a library that converts names to the locale's encoding, as libarchive does, while ours is "C". */
#ifndef DJ_OS_UTF8_LOCALE_H
#define DJ_OS_UTF8_LOCALE_H

/* Between these calls, this thread's locale is UTF-8, if the system has one. They do not nest. */
void dj_os_enter_utf8_locale(void);
void dj_os_leave_utf8_locale(void);

#endif
