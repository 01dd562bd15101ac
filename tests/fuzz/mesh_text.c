#include "fuzz.h"

#include "mesh/files/sanitize.h"

/// Each input is read as each of the three formats.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"a.obj", "a.stl", "a.ply"};
    for (int i = 0; i < 3; i++) {
        FileBytes contents = {(const char *)data, size};
        char *copy = NULL;
        LobError error = {""};
        require(sanitize_mesh_file(names[i], &contents, &copy, &error) ? contents.length <= 2 * size + 4
                                                                       : error.message[0]);
        free(copy);
    }
    return 0;
}
