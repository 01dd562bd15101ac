/// Writes a plain OFF, which has only positions and faces.
#include "mesh/files/simple/simple.h"

void off_write(MeshOutput *output) {
    const LobMeshData *data = output->data;
    Writer *writer = output->writer;
    SavedFaces polygons = output_polygons(output, UINT32_MAX);
    write_format(writer, "OFF\n%zu %zu 0", data->vertex_count, polygons.count);
    for (size_t i = 0; i < data->vertex_count; i++) write_vec3(writer, '\n', data->vertices[i]);
    for (size_t i = 0; i < polygons.count; i++) {
        write_whole(writer, '\n', polygons.starts[i + 1] - polygons.starts[i]);
        for (uint32_t j = polygons.starts[i]; j < polygons.starts[i + 1]; j++)
            write_whole(writer, ' ', data->corners[polygons.corners[j]].vertex);
    }
    write_text(writer, "\n");
}
