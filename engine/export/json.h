/// Writes the params' values as one JSON object.
#ifndef EXPORT_JSON_H
#define EXPORT_JSON_H

#include "scene/params/params.h"

/// A vector is a list, and a colour a string such as "#ff8000". Numbers read back exactly.
bool export_json(const ParamList *params, const char *path, LobError *error);

#endif
