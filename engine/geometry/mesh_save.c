/// Hands a mesh to Assimp, which writes it to staged files.
#include "base/context.h"
#include "geometry/distinct.h"
#include "geometry/mesh_paths.h"
#include "geometry/staged_file.h"

#include <assimp/cexport.h>
#include <assimp/cfileio.h>
#include <assimp/scene.h>
#include <errno.h>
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

typedef struct Output {
    struct aiFile file;
    StagedFile staged;
} Output;

/// Assimp ignores most failures to write, so the first is noted here.
typedef struct Outputs {
    struct aiFileIO io;
    Output files[2]; ///< A glTF comes with its buffer.
    size_t count;
    int problem;
} Outputs;

static FILE *stream_of(struct aiFile *file) {
    return ((Output *)file)->staged.stream;
}

static void note(Outputs *outputs, int problem) {
    if (!outputs->problem) outputs->problem = problem;
}

static size_t output_write(struct aiFile *file, const char *bytes, size_t size, size_t count) {
    size_t written = fwrite(bytes, size, count, stream_of(file));
    if (written < count && size > 0) note((Outputs *)file->UserData, errno);
    return written;
}

static size_t output_tell(struct aiFile *file) {
    return (size_t)ftello(stream_of(file));
}

static enum aiReturn output_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    int from = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    if (fseeko(stream_of(file), (off_t)offset, from) == 0) return aiReturn_SUCCESS;
    note((Outputs *)file->UserData, errno);
    return aiReturn_FAILURE;
}

/// Flushing and closing wait for the end.
static void output_flush(struct aiFile *file) {
    (void)file;
}

static void output_close(struct aiFileIO *io, struct aiFile *file) {
    (void)io, (void)file;
}

static struct aiFile *output_open(struct aiFileIO *io, const char *path, const char *mode) {
    Outputs *outputs = (Outputs *)io;
    if (mode[0] != 'w' || outputs->count == COUNT_OF(outputs->files)) return NULL;
    Output *output = &outputs->files[outputs->count++];
    output->file =
        (struct aiFile){NULL, output_write, output_tell, output_tell, output_seek, output_flush, (char *)outputs};
    note(outputs, staged_open(&output->staged, path));
    return output->staged.stream ? &output->file : NULL;
}

/// Returns 0 or an errno. The buffer goes in place before the file that refers to it.
static int export_part(struct aiMesh *part, const char *path, const Format *format) {
    struct aiMaterial material = {.mNumAllocated = 1}, *materials = &material; // Assimp's copy grows by doubling this
    struct aiNode node = {.mTransformation = {.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1},
                          .mNumMeshes = 1,
                          .mMeshes = (unsigned[]){0},
                          .mName = part->mName};
    struct aiScene scene = {
        .mRootNode = &node, .mNumMeshes = 1, .mMeshes = &part, .mNumMaterials = 1, .mMaterials = &materials};
    Outputs outputs = {{output_open, output_close}};
    if (aiExportSceneEx(&scene, format->id, path, &outputs.io, 0) != aiReturn_SUCCESS) note(&outputs, EIO);
    for (size_t i = 0; i < outputs.count; i++) note(&outputs, staged_close(&outputs.files[i].staged));
    while (outputs.count > 0) note(&outputs, staged_finish(&outputs.files[--outputs.count].staged, outputs.problem));
    return outputs.problem;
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

static int export_numbered(const LobMeshData *data, const Distinct *corners, const char *path, const Format *format) {
    struct aiMesh part = {.mName = {4, "mesh"}, .mNumVertices = (unsigned)corners->count, .mNumUVComponents = {2}};
    part.mVertices = calloc(3 * corners->count, sizeof *part.mVertices);
    part.mFaces = calloc(data->triangle_count, sizeof *part.mFaces);
    unsigned *spare = calloc(3 * data->triangle_count, sizeof *spare);
    int problem = ENOMEM;
    if (part.mVertices && part.mFaces && spare) {
        part.mNormals = part.mVertices + corners->count;
        part.mTextureCoords[0] = part.mNormals + corners->count;
        fill_vertices(&part, data, corners->numbers);
        fill_faces(&part, data, corners->numbers, spare, format->max_corners);
        problem = export_part(&part, path, format);
    }
    free(spare);
    free(part.mFaces);
    free(part.mVertices);
    return problem;
}

bool lob_mesh_save(const LobMesh *mesh, const char *path, LobError *error) {
    const Format *format = FORMATS;
    while (format < FORMATS + COUNT_OF(FORMATS) && !has_extension(path, format->extension)) format++;
    if (format == FORMATS + COUNT_OF(FORMATS))
        return file_error(error, "save", path, "the name must end in .obj, .stl, .ply, .gltf or .glb");
    const LobMeshData *data = lob_mesh_data(mesh);
    Distinct corners;
    int problem = distinct_corners(NULL, &corners, data, true) ? export_numbered(data, &corners, path, format) : ENOMEM;
    distinct_free(NULL, &corners);
    return !problem || file_error(error, "save", path, strerror(problem));
}
