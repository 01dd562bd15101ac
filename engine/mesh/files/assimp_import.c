/// Feeds Assimp from memory, and gathers its scene into one mesh.
#include "mesh/files/import.h"

#include "base/paths.h"
#include "geometry/bounds.h"
#include "mesh/draft.h"
#include "mesh/files/sanitize.h"
#include "platform/strings.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <ctype.h>
#include <stdlib.h>

/// What Assimp sees of the file system.
typedef struct Folder {
    struct aiFileIO io;
    FileReader reader;
    const char *path;
    FileBytes contents; ///< Of `path`, tidied.
} Folder;

typedef struct Stream {
    struct aiFile file;
    FileBytes contents;
    size_t place;
} Stream;

static size_t stream_read(struct aiFile *file, char *buffer, size_t size, size_t count) {
    Stream *stream = (Stream *)file;
    size_t left = size > 0 ? (stream->contents.length - stream->place) / size : 0;
    if (count > left) count = left;
    if (count > 0) memcpy(buffer, stream->contents.bytes + stream->place, count * size);
    stream->place += count * size;
    return count;
}

static size_t stream_tell(struct aiFile *file) {
    return ((Stream *)file)->place;
}

static size_t stream_size(struct aiFile *file) {
    return ((Stream *)file)->contents.length;
}

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    Stream *stream = (Stream *)file;
    size_t place = offset + (origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? stream->place : stream_size(file));
    if (place > stream_size(file)) return aiReturn_FAILURE;
    stream->place = place;
    return aiReturn_SUCCESS;
}

/// Turns each %20 or the like into its byte, in place.
static void unescape(char *name) {
    for (const char *next = name; (*name++ = *next); next++) {
        if (next[0] != '%' || !isxdigit((unsigned char)next[1]) || !isxdigit((unsigned char)next[2])) continue;
        name[-1] = (char)strtol((char[]){next[1], next[2], '\0'}, NULL, 16);
        next += 2;
    }
}

static bool read_bytes(const Folder *folder, const char *path, FileBytes *contents, LobError *error) {
    const Text *text = folder->reader.read(folder->reader.state, path);
    if (!text) return error_no_memory(error);
    *contents = (FileBytes){text->bytes, text->length};
    return !text->problem || error_set(error, "%s", text_problem(text));
}

/// A glTF names its buffers by URI. Some writers escape those, and some, as Assimp does, leave them as they are.
static bool read_referred(const Folder *folder, const char *path, FileBytes *contents) {
    if (read_bytes(folder, path, contents, NULL)) return true;
    size_t shared = folder_length(folder->path);
    char *plain =
        strncmp(path, folder->path, shared) == 0 && strchr(path + shared, '%') ? string_duplicate(path) : NULL;
    if (!plain) return false;
    unescape(plain + shared);
    bool found = read_bytes(folder, plain, contents, NULL);
    free(plain);
    return found;
}

/// Materials are of no use here, so a missing or broken library of them is never opened.
static struct aiFile *stream_open(struct aiFileIO *io, const char *path, const char *mode) {
    const Folder *folder = (const Folder *)io;
    FileBytes contents = folder->contents;
    if (mode[0] != 'r' || has_extension(path, ".mtl")) return NULL;
    if (strcmp(path, folder->path) != 0 && !read_referred(folder, path, &contents)) return NULL;
    Stream *stream = malloc(sizeof *stream);
    if (stream) *stream = (Stream){{stream_read, NULL, stream_tell, stream_size, stream_seek}, contents};
    return (struct aiFile *)stream;
}

static void stream_close(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    free(file);
}

static LobVec3 vec3_of(struct aiVector3D v) {
    return lob_vec3(v.x, v.y, v.z);
}

/// Where a node's meshes go.
typedef struct Placing {
    LobMatrix matrix, carry;
    bool mirrored, has_carry;
} Placing;

/// Files often hold NaN for a normal or a UV that they lack.
static LobCorner corner_of(MeshDraft *draft, const struct aiMesh *part, unsigned index, const Placing *placing) {
    LobCorner corner = {draft_vertex(draft, lob_mat4_point(&placing->matrix, vec3_of(part->mVertices[index])))};
    if (part->mNormals && placing->has_carry)
        corner.normal = lob_mat4_direction(&placing->carry, vec3_of(part->mNormals[index]));
    corner.normal = lob_vec3_is_finite(corner.normal) ? lob_vec3_normalized(corner.normal) : lob_vec3(0, 0, 0);
    LobVec3 uv = part->mTextureCoords[0] ? vec3_of(part->mTextureCoords[0][index]) : lob_vec3(0, 0, 0);
    if (is_within_reach(uv)) corner.uv = lob_vec2(uv.x, uv.y);
    return corner;
}

static void add_face(MeshDraft *draft, const struct aiMesh *part, const struct aiFace *face, const Placing *placing) {
    for (unsigned i = 0; i < face->mNumIndices; i++) {
        unsigned index = face->mIndices[placing->mirrored && i > 0 ? face->mNumIndices - i : i];
        if (index < part->mNumVertices) draft_corner(draft, corner_of(draft, part, index, placing));
        else draft_refuse(draft, "a face has the index %u, but there are %u vertices", index, part->mNumVertices);
    }
    draft_close_face(draft);
}

static void add_node(MeshDraft *draft, const struct aiScene *scene, const struct aiNode *node, const LobMatrix *outer) {
    const struct aiMatrix4x4 *m = &node->mTransformation;
    LobMatrix local = {4,
                       4,
                       {{m->a1, m->a2, m->a3, m->a4},
                        {m->b1, m->b2, m->b3, m->b4},
                        {m->c1, m->c2, m->c3, m->c4},
                        {m->d1, m->d2, m->d3, m->d4}}};
    Placing placing = {lob_matrix_mul(outer, &local)};
    placing.mirrored = matrix_mirrors(&placing.matrix);
    placing.has_carry = lob_matrix_normal_matrix(&placing.matrix, &placing.carry);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *part = node->mMeshes[i] < scene->mNumMeshes ? scene->mMeshes[node->mMeshes[i]] : NULL;
        for (unsigned j = 0; part && part->mFaces && j < part->mNumFaces && !draft->failed; j++)
            if (part->mFaces[j].mNumIndices >= 3) add_face(draft, part, &part->mFaces[j], &placing);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) add_node(draft, scene, node->mChildren[i], &placing.matrix);
}

/// Its first line, in plainer words where it only means that there is nothing to show.
static void refuse_as_assimp_does(MeshDraft *draft) {
    const char *message = aiGetErrorString();
    if (strstr(message, "contains no faces") || strstr(message, "mNumMeshes is 0")) message = "it has no faces";
    draft_refuse(draft, "%.*s", (int)strcspn(message, "\r\n"), message);
}

static LobMesh *run_assimp(const LobContext *context, Folder *folder, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    const struct aiScene *scene = aiImportFileEx(folder->path, aiProcess_ValidateDataStructure, &folder->io);
    LobMatrix identity = lob_matrix_identity(4);
    if (!scene) refuse_as_assimp_does(&draft);
    else if (scene->mRootNode) add_node(&draft, scene, scene->mRootNode, &identity);
    aiReleaseImport(scene);
    return draft_finish(&draft);
}

static bool read_file(Folder *folder, LobError *error) {
    const char *extension = extension_of(folder->path);
    if (!extension[0] || !aiIsExtensionSupported(extension))
        return error_set(error,
                         "the name does not end as a mesh file's does, such as in .obj, .stl, .ply, .gltf or .glb");
    if (!read_bytes(folder, folder->path, &folder->contents, error)) return false;
    return folder->contents.length > 0 || error_set(error, "the file is empty");
}

LobMesh *mesh_import(const LobContext *context, const char *path, FileReader reader, LobError *error) {
    Folder folder = {{stream_open, stream_close}, reader, path};
    LobError cause;
    char *tidied = NULL;
    bool ready = read_file(&folder, &cause) && mesh_text_tidy(path, &folder.contents, &tidied, &cause);
    LobMesh *mesh = ready ? run_assimp(context, &folder, &cause) : NULL;
    free(tidied);
    if (!mesh) file_error(error, "load", path, cause.message);
    return mesh;
}
