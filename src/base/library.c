#include "base/library.h"

#include <pthread.h>

#include "os/shared_library.h"

dj_status dj_library_load(dj_library *library, dj_error *error) {
    static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&loading);
    dj_status status =
        library->loaded ? DJ_OK : dj_os_load_functions(library->file, library->names, library->table, error);
    library->loaded = status == DJ_OK;
    pthread_mutex_unlock(&loading);
    if (status != DJ_OK) {
        dj_error_prefix(error, "this needs the library %s", library->file);
    }
    return status;
}
