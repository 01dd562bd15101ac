/// Hands a mesh to Assimp, and lets its files take the place of old ones only when they are whole.
#include "base/context.h"
#include "base/output.h"
#include "base/paths.h"
#include "mesh/numbering.h"

#include <assimp/cexport.h>
#include <assimp/cfileio.h>
#include <assimp/scene.h>
#include <limits.h>
#include <lob/mesh_file.h>
#include <stdlib.h>

typedef struct Format {
    const char *extension, *id;
    uint32_t max_corners; ///< A face with more is saved as triangles.
} Format;

static const Format FORMATS[] = {{".obj", "objnomtl", AI_MAX_FACE_INDICES},
                                 {".stl", "stlb", 3},
                                 {".ply", "ply", UCHAR_MAX},
                                 {".gltf", "gltf2", 3},
                                 {".glb", "glb2", 3}};

typedef struct Sink {
    struct aiFile file;
    OutputFile output;
    char path[MAX_PATH_LENGTH];
} Sink;

/// What Assimp sees of the file system. It ignores most failures to write, so they are looked for afterwards.
typedef struct Sinks {
    struct aiFileIO io;
    LobError *error;
    bool failed;
    Sink files[2]; ///< A glTF comes with its buffer.
    size_t count;
} Sinks;

static FILE *stream_of(struct aiFile *file) {
    return ((Sink *)file)->output.file;
}

static size_t sink_write(struct aiFile *file, const char *bytes, size_t size, size_t count) {
    return fwrite(bytes, size, count, stream_of(file));
}

static size_t sink_tell(struct aiFile *file) {
    return (size_t)stream_position(stream_of(file));
}

static enum aiReturn sink_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    int from = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return stream_seek(stream_of(file), (int64_t)offset, from) ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static void sink_flush(struct aiFile *file) {
    fflush(stream_of(file));
}

/// Files stay open until all are written.
static void sink_close(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    sink_flush(file);
}

static struct aiFile *sink_open(struct aiFileIO *io, const char *path, const char *mode) {
    Sinks *sinks = (Sinks *)io;
    if (mode[0] != 'w' || sinks->failed || sinks->count == COUNT_OF(sinks->files) || strlen(path) >= MAX_PATH_LENGTH)
        return NULL;
    Sink *sink = &sinks->files[sinks->count++];
    sink->file = (struct aiFile){NULL, sink_write, sink_tell, sink_tell, sink_seek, sink_flush};
    sinks->failed = !output_open(&sink->output, memcpy(sink->path, path, strlen(path) + 1), sinks->error);
    return sinks->failed ? NULL : &sink->file;
}

/// No file goes in place unless all were written, and a buffer goes before the file that refers to it.
static bool finish(Sinks *sinks, bool exported, const char *path) {
    for (Sink *sink = sinks->files; sink < sinks->files + sinks->count && !sinks->failed; sink++)
        if (fflush(sink->output.file) != 0 || ferror(sink->output.file))
            sinks->failed = !output_commit(&sink->output, sinks->error);
    if (!exported && !sinks->failed)
        sinks->failed = !file_error(sinks->error, "save", path, "Assimp could not write it");
    while (sinks->count > 0) {
        OutputFile *output = &sinks->files[--sinks->count].output;
        if (sinks->failed) output_abandon(output);
        else sinks->failed = !output_commit(output, sinks->error);
    }
    return !sinks->failed;
}

static bool export_part(struct aiMesh *part, const char *path, const Format *format, LobError *error) {
    struct aiMaterial material = {.mNumAllocated = 1}, *materials = &material; // Assimp's copy grows by doubling this
    struct aiNode node = {.mTransformation = {.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1},
                          .mNumMeshes = 1,
                          .mMeshes = (unsigned[]){0},
                          .mName = part->mName};
    struct aiScene scene = {
        .mRootNode = &node, .mNumMeshes = 1, .mMeshes = &part, .mNumMaterials = 1, .mMaterials = &materials};
    Sinks sinks = {{sink_open, sink_close}, error};
    return finish(&sinks, aiExportSceneEx(&scene, format->id, path, &sinks.io, 0) == aiReturn_SUCCESS, path);
}

static struct aiVector3D vector_of(LobVec3 v) {
    return (struct aiVector3D){(ai_real)v.x, (ai_real)v.y, (ai_real)v.z};
}

static void fill_vertices(struct aiMesh *part, const LobMeshData *data, const uint32_t *numbers) {
    for (size_t i = 0; i < data->corner_count; i++) {
        LobCorner corner = data->corners[i];
        part->mVertices[numbers[i]] = vector_of(data->vertices[corner.vertex]);
        part->mNormals[numbers[i]] = vector_of(corner.normal);
        part->mTextureCoords[0][numbers[i]] = vector_of(lob_vec3(corner.uv.x, corner.uv.y, 0));
    }
}

/// `spare` has room for every triangle's indices.
static void fill_faces(struct aiMesh *part, const LobMeshData *data, uint32_t *numbers, unsigned *spare,
                       uint32_t max_corners) {
    const LobTriangle *triangles = data->triangles;
    for (const uint32_t *face = data->face_starts; face < data->face_starts + data->face_count; face++) {
        uint32_t count = face[1] - face[0];
        if (count <= max_corners) part->mFaces[part->mNumFaces++] = (struct aiFace){count, numbers + face[0]};
        for (uint32_t i = 0; count > max_corners && i < count - 2; i++) {
            part->mFaces[part->mNumFaces++] = (struct aiFace){3, spare};
            for (int j = 0; j < 3; j++) *spare++ = numbers[triangles[i].corners[j]];
        }
        part->mPrimitiveTypes |=
            part->mFaces[part->mNumFaces - 1].mNumIndices == 3 ? aiPrimitiveType_TRIANGLE : aiPrimitiveType_POLYGON;
        triangles += count - 2;
    }
}

static bool export_numbered(const LobMeshData *data, const Distinct *corners, const char *path, const Format *format,
                            LobError *error) {
    struct aiMesh part = {.mName = {4, "mesh"}, .mNumVertices = (unsigned)corners->count, .mNumUVComponents = {2}};
    part.mVertices = calloc(3 * corners->count, sizeof *part.mVertices);
    part.mFaces = calloc(data->triangle_count, sizeof *part.mFaces);
    unsigned *spare = calloc(3 * data->triangle_count, sizeof *spare);
    bool saved = false;
    if (part.mVertices && part.mFaces && spare) {
        part.mNormals = part.mVertices + corners->count;
        part.mTextureCoords[0] = part.mNormals + corners->count;
        fill_vertices(&part, data, corners->numbers);
        fill_faces(&part, data, corners->numbers, spare, format->max_corners);
        saved = export_part(&part, path, format, error);
    } else {
        error_no_memory(error);
    }
    free(spare);
    free(part.mFaces);
    free(part.mVertices);
    return saved;
}

bool lob_mesh_save(const LobMesh *mesh, const char *path, LobError *error) {
    const Format *format = FORMATS;
    while (format < FORMATS + COUNT_OF(FORMATS) && !has_extension(path, format->extension)) format++;
    if (format == FORMATS + COUNT_OF(FORMATS))
        return file_error(error, "save", path, "the name must end in .obj, .stl, .ply, .gltf or .glb");
    const LobMeshData *data = lob_mesh_data(mesh);
    Distinct corners;
    bool saved = distinct_corners(NULL, &corners, data, true) ? export_numbered(data, &corners, path, format, error)
                                                              : error_no_memory(error);
    distinct_free(NULL, &corners);
    return saved;
}
