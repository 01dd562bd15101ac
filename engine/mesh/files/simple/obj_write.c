/// Writes a Wavefront OBJ, in which each vertex stands once however many normals and UVs it has.
#include "mesh/files/simple/simple.h"

/// The numbers, from 1, of a corner's `vt` and `vn` lines.
typedef struct CornerLines {
    uint32_t uv, normal;
} CornerLines;

static bool same_uv(const LobCorner *a, const LobCorner *b) {
    return a->uv.x == b->uv.x && a->uv.y == b->uv.y;
}

static bool same_normal(const LobCorner *a, const LobCorner *b) {
    return lob_vec3_equal(a->normal, b->normal);
}

static uint32_t write_uv_line(Writer *writer, LobVec2 uv, CornerLines *written) {
    write_text(writer, "\nvt");
    write_number(writer, ' ', uv.x);
    write_number(writer, ' ', uv.y);
    return ++written->uv;
}

static uint32_t write_normal_line(Writer *writer, LobVec3 normal, CornerLines *written) {
    write_text(writer, "\nvn");
    write_normal(writer, ' ', normal);
    return ++written->normal;
}

/// A corner shares a line with the last corner at its vertex, as on a smooth surface, or with the corner before it, as
/// on a flat face. That finds nearly all repeats with no search. `latest` has a zero for each vertex.
static void write_attributes(Writer *writer, const LobMeshData *data, CornerLines *lines, uint32_t *latest) {
    const LobCorner *corners = data->corners;
    CornerLines written = {0};
    lines[0].uv = write_uv_line(writer, corners->uv, &written);
    lines[0].normal = write_normal_line(writer, corners->normal, &written);
    for (uint32_t i = 1; i < data->corner_count; i++) {
        const LobCorner *corner = &corners[i];
        uint32_t other = latest[corner->vertex];
        latest[corner->vertex] = i;
        lines[i].uv = same_uv(corner, &corners[other]) ? lines[other].uv
                      : same_uv(corner, corner - 1)    ? lines[i - 1].uv
                                                       : write_uv_line(writer, corner->uv, &written);
        lines[i].normal = same_normal(corner, &corners[other]) ? lines[other].normal
                          : same_normal(corner, corner - 1)    ? lines[i - 1].normal
                                                               : write_normal_line(writer, corner->normal, &written);
    }
}

void obj_write(MeshOutput *output) {
    const LobMeshData *data = output->data;
    Writer *writer = output->writer;
    SavedFaces polygons = output_polygons(output, UINT32_MAX);
    CornerLines *lines = arena_array(&output->arena, data->corner_count, sizeof *lines);
    uint32_t *latest = arena_array(&output->arena, data->vertex_count, sizeof *latest);
    if (output->arena.failed) return;
    write_text(writer, "# Made by lob");
    for (size_t i = 0; i < data->vertex_count; i++) {
        write_text(writer, "\nv");
        write_vec3(writer, ' ', data->vertices[i]);
    }
    write_attributes(writer, data, lines, latest);
    for (size_t i = 0; i < polygons.count; i++) {
        write_text(writer, "\nf");
        for (uint32_t j = polygons.starts[i]; j < polygons.starts[i + 1]; j++) {
            uint32_t corner = polygons.corners[j];
            write_whole(writer, ' ', data->corners[corner].vertex + 1);
            write_whole(writer, '/', lines[corner].uv);
            write_whole(writer, '/', lines[corner].normal);
        }
    }
    write_text(writer, "\n");
}
