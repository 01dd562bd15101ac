/// Writes a binary STL.
#include "mesh/files/simple/simple.h"

#include "geometry/closest.h"

void stl_write(MeshOutput *output) {
    static const char header[80] = "Made by lob", no_attributes[2] = {0};
    Writer *writer = output->writer;
    write_bytes(writer, header, sizeof header);
    write_uint32(writer, (uint32_t)output->data->triangle_count);
    for (size_t i = 0; i < output->data->triangle_count; i++) {
        Triangle triangle = mesh_triangle(output->data, i);
        write_float32_vec3(writer, lob_vec3_normalized(triangle_cross(&triangle)));
        write_float32_vec3(writer, triangle.a);
        write_float32_vec3(writer, triangle.b);
        write_float32_vec3(writer, triangle.c);
        write_bytes(writer, no_attributes, sizeof no_attributes);
    }
}
