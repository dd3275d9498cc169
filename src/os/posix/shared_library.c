#include "os/shared_library.h"

#include <dlfcn.h>
#include <string.h>

dj_status dj_os_load_functions(const char *file, const char *const *names, void *table, dj_error *error) {
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    void *function = library;
    for (size_t i = 0; function && names[i]; i++) {
        function = dlsym(library, names[i]);
        memcpy((char *)table + i * sizeof function, &function, sizeof function);
    }
    return function ? DJ_OK : DJ_FAIL(error, DJ_IO, "%s", dlerror());
}
