/// Loading straight from the disk.
#include "mesh/files/import.h"

#include "base/context.h"

#include <stdlib.h>

_Static_assert(LOB_MAX_MESH_FILE_MEGABYTES == MAX_FILE_MEGABYTES, "mesh files are read as any other");

/// The files read so far.
typedef struct Texts {
    Text **items;
    size_t count, capacity;
} Texts;

static const Text *read_and_keep(void *state, const char *path) {
    Texts *texts = state;
    if (!memory_reserve(NULL, &texts->items, &texts->capacity, texts->count + 1, sizeof(Text *))) return NULL;
    return texts->items[texts->count++] = text_read(path);
}

LobMesh *lob_mesh_load(const LobContext *context, const char *path, LobError *error) {
    Texts texts = {0};
    LobMesh *mesh = mesh_import(context, path, (FileReader){read_and_keep, &texts}, error);
    for (size_t i = 0; i < texts.count; i++) free(texts.items[i]);
    free((void *)texts.items);
    return mesh;
}
