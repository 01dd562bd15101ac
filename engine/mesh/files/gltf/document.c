#include "mesh/files/gltf/document.h"

static const char *const TABLE_NAMES[GLTF_TABLE_COUNT] = {"scenes",    "nodes",     "meshes",      "skins",
                                                          "materials", "accessors", "bufferViews", "buffers"};

bool gltf_index_tables(Gltf *gltf, const cJSON *root) {
    for (int table = 0; table < GLTF_TABLE_COUNT; table++) {
        const cJSON *array = member(root, TABLE_NAMES[table]), *item;
        GltfEntry *entries = gltf->entries[table] =
            input_array(gltf->input, cJSON_GetArraySize(array), sizeof *entries);
        if (!entries) return false;
        cJSON_ArrayForEach(item, array) entries[gltf->counts[table]++].json = item;
    }
    return true;
}

static bool is_whole(const cJSON *json) {
    return json && cJSON_IsNumber(json) && json->valuedouble >= 0 && json->valuedouble <= UINT32_MAX &&
           json->valuedouble == floor(json->valuedouble);
}

GltfEntry *gltf_entry(Gltf *gltf, GltfTable table, const cJSON *index) {
    if (!is_whole(index))
        draft_fail(gltf->draft, "an index into '%s' is missing, or is not a whole number", TABLE_NAMES[table]);
    else if (index->valuedouble >= (double)gltf->counts[table])
        draft_fail(gltf->draft, "it refers to %s[%.0f], but there are %zu", TABLE_NAMES[table], index->valuedouble,
                   gltf->counts[table]);
    else return &gltf->entries[table][(size_t)index->valuedouble];
    return NULL;
}

void *gltf_decoded(Gltf *gltf, GltfTable table, const cJSON *index, GltfDecoder *decode, size_t size) {
    GltfEntry *entry = gltf_entry(gltf, table, index);
    if (!entry) return NULL;
    if (!entry->decoded && (entry->decoded = input_array(gltf->input, 1, size)))
        decode(gltf, entry->json, entry->decoded);
    return gltf->draft->failed ? NULL : entry->decoded;
}

uint32_t gltf_whole(Gltf *gltf, const cJSON *object, const char *name, uint32_t fallback) {
    const cJSON *json = member(object, name);
    if (is_whole(json)) return (uint32_t)json->valuedouble;
    if (json) draft_fail(gltf->draft, "a '%s' is not a whole number from 0 to %u", name, UINT32_MAX);
    return fallback;
}

bool gltf_numbers(Gltf *gltf, const cJSON *object, const char *name, double *numbers, int count) {
    const cJSON *array = member(object, name);
    if (!array) return false;
    const cJSON *item = array->child;
    int found = 0;
    for (; item && found < count && cJSON_IsNumber(item); item = item->next) numbers[found++] = item->valuedouble;
    return (found == count && !item) || draft_fail(gltf->draft, "a '%s' is not a list of %d numbers", name, count);
}
