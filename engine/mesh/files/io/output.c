#include "mesh/files/io/output.h"

#include "mesh/mesh.h"
#include "mesh/numbering.h"

SavedFaces output_polygons(MeshOutput *output, uint32_t max_corners) {
    const LobMeshData *data = output->data;
    SavedFaces polygons = {arena_array(&output->arena, data->triangle_count + 1, sizeof(uint32_t)),
                           arena_array(&output->arena, 3 * data->triangle_count, sizeof(uint32_t))};
    uint32_t *marks = arena_array(&output->arena, data->vertex_count, sizeof *marks), listed = 0;
    for (size_t face = 0; marks && face < data->face_count; face++) {
        uint32_t first = data->face_starts[face], count = data->face_starts[face + 1] - first;
        if (count == 3 || (count <= max_corners && !face_repeats_vertex(data, face, marks))) {
            for (uint32_t i = 0; i < count; i++) polygons.corners[listed++] = first + i;
            polygons.starts[++polygons.count] = listed;
            continue;
        }
        const LobTriangle *triangles = data->triangles + first_triangle(data, face);
        for (uint32_t i = 0; i < count - 2; i++) {
            for (int j = 0; j < 3; j++) polygons.corners[listed++] = triangles[i].corners[j];
            polygons.starts[++polygons.count] = listed;
        }
    }
    return polygons;
}

Points output_points(MeshOutput *output) {
    Arena *arena = &output->arena;
    size_t corner_count = output->data->corner_count;
    Numbering numbering;
    arena->failed |= !number_corners(&arena->scratch, &numbering, output->data, true);
    Points points = {arena_array(arena, corner_count, sizeof(uint32_t)),
                     arena_array(arena, numbering.unique_count, sizeof(uint32_t))};
    if (!arena->failed) points.count = numbering.unique_count;
    for (uint32_t i = 0; !arena->failed && i < corner_count; i++) {
        points.numbers[i] = numbering.numbers[i];
        points.corners[numbering.numbers[i]] = i;
    }
    numbering_free(&arena->scratch, &numbering);
    return points;
}
