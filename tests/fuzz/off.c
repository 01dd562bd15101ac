#include "mesh_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return load_mesh_file("a.off", data, size);
}
