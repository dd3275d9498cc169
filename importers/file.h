/* One file's bytes: unpacks them, walks an archive, and picks the format of text. */
#ifndef DJ_IMPORTERS_FILE_H
#define DJ_IMPORTERS_FILE_H

#include "importers/logs.h"

/* `logs` is that of the file's folder. DJ_NOT_FOUND means a side file. Pass the status to dj_file_finish. */
dj_status dj_file_read(dj_source *source, dj_reader *bytes, dj_logs *logs, dj_error *error);
/* Turns a failure into a skip or a rejection, unless the user named the file or the import must stop. */
dj_status dj_file_finish(dj_source *source, dj_status status, dj_error *error);

/* Whether a file in a folder or an archive is, by its name, a side file: a README, source code, an attachment. */
bool dj_is_side_file(dj_str path);
/* The same for a folder's name. */
bool dj_is_side_folder(dj_str name);

#endif
