/// Opens a glTF or GLB, and checks its version and its extensions.
#include "mesh/files/gltf/gltf.h"

#include "mesh/files/gltf/nodes.h"
#include "mesh/files/io/scalars.h"
#include "platform/c_locale.h"

#include <errno.h>

static const char VERSION_1[] = "a glTF 1.0 file";
static const char DRACO[] = "KHR_draco_mesh_compression";
/// The extensions of geometry that lob reads, and that Assimp misreads.
static const char *const GEOMETRY_EXTENSIONS[] = {"KHR_mesh_quantization", "EXT_mesh_gpu_instancing"};
/// An extension with one of these in its name makes no difference to a mesh.
static const char *const IGNORED_SUBJECTS[] = {"_materials_", "_texture_", "_packing_",   "_technique",
                                               "_lights_",    "_xmp",      "_animation_", "_metadata"};

/// Finds the JSON, and any binary chunk. Chunks of other types are skipped.
static void split_glb(Gltf *gltf, FileBytes *json) {
    MeshInput *input = gltf->input;
    const char *bytes = input->contents.bytes;
    size_t end = uint32_at(bytes + 8) < input->contents.length ? uint32_at(bytes + 8) : input->contents.length;
    for (size_t at = GLB_HEADER_SIZE; at + GLB_CHUNK_HEADER_SIZE <= end;) {
        FileBytes chunk = {bytes + at + GLB_CHUNK_HEADER_SIZE, uint32_at(bytes + at)};
        uint32_t type = uint32_at(bytes + at + 4);
        at += GLB_CHUNK_HEADER_SIZE;
        if (chunk.length > input->contents.length - at) {
            input_fail_cut_off(input);
            return;
        }
        at += (chunk.length + 3) / 4 * 4;
        if (type == GLB_JSON_CHUNK && !json->bytes) *json = chunk;
        if (type == GLB_BINARY_CHUNK && !gltf->binary_chunk.bytes) gltf->binary_chunk = chunk;
    }
    if (!json->bytes) draft_fail(gltf->draft, "it has no JSON chunk");
}

/// The bytes are NULL if there is no JSON for lob to read.
static FileBytes find_json(Gltf *gltf) {
    MeshInput *input = gltf->input;
    FileBytes json = {0};
    if (input->contents.length < GLB_HEADER_SIZE || uint32_at(input->contents.bytes) != GLB_MAGIC)
        return input_expect_text(input) ? input->contents : json;
    uint32_t version = uint32_at(input->contents.bytes + 4);
    if (version == 2) split_glb(gltf, &json);
    else if (version == 1) input->for_assimp = VERSION_1;
    else draft_fail(gltf->draft, "it is a GLB of version %u, and not 2", version);
    return gltf->draft->failed ? (FileBytes){0} : json;
}

/// cJSON takes its memory from malloc, and reads numbers by the locale.
static cJSON *parse_json(FileBytes json, MeshDraft *draft) {
    const char *end = json.bytes;
    HostLocale *host = c_locale_enter();
    errno = 0;
    cJSON *root = cJSON_ParseWithLengthOpts(json.bytes, json.length, &end, false);
    draft_check_memory(draft, root || errno != ENOMEM);
    c_locale_leave(host);
    if (root) return root;
    size_t line = 1;
    for (const char *c = json.bytes; c < end; c++) line += *c == '\n';
    draft_fail(draft, "line %zu: its JSON is damaged, cut off, or nested over %d deep", line, CJSON_NESTING_LIMIT);
    return NULL;
}

static bool check_version(Gltf *gltf, const cJSON *root) {
    const cJSON *asset = member(root, "asset");
    const char *version = cJSON_GetStringValue(member(asset, "version"));
    if (cJSON_IsObject(member(root, "meshes"))) { // version 1 has objects where version 2 has arrays
        gltf->input->for_assimp = VERSION_1;
        return false;
    }
    if (!asset) return draft_fail(gltf->draft, "it is JSON, but has no 'asset' as a glTF does");
    return !version || version[0] == '2' || draft_fail(gltf->draft, "it is glTF %.20s, and not 2", version);
}

static bool lists(const cJSON *names, const char *name) {
    const cJSON *item;
    cJSON_ArrayForEach(item, names) {
        if (cJSON_IsString(item) && strcmp(item->valuestring, name) == 0) return true;
    }
    return false;
}

static bool is_supported(const char *name) {
    for (size_t i = 0; i < COUNT_OF(GEOMETRY_EXTENSIONS); i++)
        if (strcmp(name, GEOMETRY_EXTENSIONS[i]) == 0) return true;
    for (size_t i = 0; i < COUNT_OF(IGNORED_SUBJECTS); i++)
        if (strstr(name, IGNORED_SUBJECTS[i])) return true;
    return strcmp(name, DRACO) == 0;
}

/// A file that only uses an extension, and does not require it, also holds the plain data.
static bool check_extensions(Gltf *gltf, const cJSON *root) {
    const cJSON *required = member(root, "extensionsRequired"), *item;
    cJSON_ArrayForEach(item, required) {
        if (cJSON_IsString(item) && !is_supported(item->valuestring))
            return draft_fail(gltf->draft, "it requires the extension %.60s, which lob does not support",
                              item->valuestring);
    }
    if (!lists(required, DRACO)) return true;
    for (size_t i = 0; i < COUNT_OF(GEOMETRY_EXTENSIONS); i++)
        if (lists(member(root, "extensionsUsed"), GEOMETRY_EXTENSIONS[i]))
            return draft_fail(gltf->draft, "lob does not support %s together with %s", GEOMETRY_EXTENSIONS[i], DRACO);
    gltf->input->for_assimp = "a file with KHR_draco_mesh_compression";
    return false;
}

void gltf_read(MeshInput *input) {
    Gltf gltf = {input, &input->draft};
    FileBytes json = find_json(&gltf);
    cJSON *root = json.bytes ? parse_json(json, &input->draft) : NULL;
    if (root && check_version(&gltf, root) && check_extensions(&gltf, root) && gltf_index_tables(&gltf, root))
        gltf_add_scene(&gltf, root);
    cJSON_Delete(root);
}
