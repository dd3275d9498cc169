/* .NET's known issues: a fenced JSON block in an issue's body says how to recognise the failure. */
#ifndef DJ_IMPORTERS_DOTNET_H
#define DJ_IMPORTERS_DOTNET_H

#include "importers/source.h"

/* Gives the report the pattern of its block, if it has one. A bad pattern is rejected, and the report is kept. */
dj_status dj_dotnet_read_block(dj_source *source, dj_report *report, dj_error *error);

#endif
