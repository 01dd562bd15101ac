#include "mesh/files/sanitize.h"

#include "base/file_contents.h"
#include "base/paths.h"
#include "mesh/files/formats.h"

#include <stdlib.h>

static bool has_prefix(FileBytes contents, const char *prefix) {
    return contents.length >= strlen(prefix) && memcmp(contents.bytes, prefix, strlen(prefix)) == 0;
}

bool sanitize_mesh_file(const char *path, FileBytes *contents, char **copy, LobError *error) {
    bool (*sanitize)(Sanitizer *) = has_extension(path, ".obj")   ? sanitize_obj
                                    : has_extension(path, ".stl") ? sanitize_stl
                                    : has_extension(path, ".ply") ? sanitize_ply
                                                                  : NULL;
    if (!sanitize && !has_extension(path, ".gltf")) return true;
    if (sanitize == sanitize_stl && is_binary_stl(*contents) && !has_prefix(*contents, "\xff\xfe"))
        return trim_binary_stl(contents, error);
    if (is_utf16(contents->bytes, contents->length)) return error_set(error, "it is UTF-16 text; save it as UTF-8");
    if (has_prefix(*contents, "\xef\xbb\xbf")) *contents = (FileBytes){contents->bytes + 3, contents->length - 3};
    if (!sanitize) return true;
    *copy = malloc(2 * contents->length + 4); // a word gains at most a leading zero and a space
    if (!*copy) return error_no_memory(error);
    Sanitizer sanitizer = {contents->bytes, contents->bytes + contents->length, *copy, 0, error};
    if (!sanitize(&sanitizer)) return false;
    *contents = (FileBytes){*copy, sanitizer.out - *copy};
    return true;
}
