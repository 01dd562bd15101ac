/// Writes a text PLY. Its normals and UVs belong to vertices, so a vertex stands once for each that it has.
#include "mesh/files/simple/simple.h"

/// Many programs read a face's length only as one byte.
enum { MAX_CORNERS = 255 };

void ply_write(MeshOutput *output) {
    const LobMeshData *data = output->data;
    Writer *writer = output->writer;
    Points points = output_points(output);
    SavedFaces polygons = output_polygons(output, MAX_CORNERS);
    write_format(writer,
                 "ply\nformat ascii 1.0\ncomment Made by lob\n"
                 "element vertex %zu\nproperty double x\nproperty double y\nproperty double z\n"
                 "property float nx\nproperty float ny\nproperty float nz\nproperty double s\nproperty double t\n"
                 "element face %zu\nproperty list uchar int vertex_indices\nend_header",
                 points.count, polygons.count);
    for (size_t i = 0; i < points.count; i++) {
        const LobCorner *corner = &data->corners[points.corners[i]];
        write_vec3(writer, '\n', data->vertices[corner->vertex]);
        write_normal(writer, ' ', corner->normal);
        write_number(writer, ' ', corner->uv.x);
        write_number(writer, ' ', corner->uv.y);
    }
    for (size_t i = 0; i < polygons.count; i++) {
        write_whole(writer, '\n', polygons.starts[i + 1] - polygons.starts[i]);
        for (uint32_t j = polygons.starts[i]; j < polygons.starts[i + 1]; j++)
            write_whole(writer, ' ', points.numbers[polygons.corners[j]]);
    }
    write_text(writer, "\n");
}
