#include "mesh/files/io/writer.h"

#include "base/error.h"
#include "base/numbers.h"
#include "mesh/files/io/decimal.h"

#include <float.h>
#include <string.h>

enum { MAX_FORMATTED_BYTES = 1024 };

Writer *writer_open(Arena *arena, const char *path, LobError *error) {
    Writer *writer = arena_array(arena, 1, sizeof *writer);
    if (!writer) error_no_memory(error);
    return writer && output_open(&writer->output, path, error) ? writer : NULL;
}

bool writer_flush(Writer *writer) {
    FILE *file = writer->output.file;
    fwrite(writer->bytes, 1, writer->used, file);
    writer->used = 0;
    return fflush(file) == 0 && !ferror(file);
}

bool writer_commit(Writer *writer, LobError *error) {
    writer_flush(writer);
    return output_commit(&writer->output, error);
}

/// Where the next bytes go, with room for `count` of them.
static char *room_for(Writer *writer, size_t count) {
    if (count > sizeof writer->bytes - writer->used) writer_flush(writer);
    return writer->bytes + writer->used;
}

void write_bytes(Writer *writer, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *room_for(writer, 1) = ((const char *)bytes)[i];
        writer->used++;
    }
}

void write_text(Writer *writer, const char *text) {
    write_bytes(writer, text, strlen(text));
}

void write_format(Writer *writer, const char *format, ...) {
    char text[MAX_FORMATTED_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vformat_text(text, sizeof text, format, arguments);
    va_end(arguments);
    write_text(writer, text);
}

static char *start_number(Writer *writer, char before) {
    char *text = room_for(writer, 1 + MAX_DECIMAL_LENGTH);
    *text = before;
    return text + (before != 0);
}

void write_whole(Writer *writer, char before, uint32_t number) {
    writer->used = decimal_print_whole(start_number(writer, before), number) - writer->bytes;
}

void write_number(Writer *writer, char before, double number) {
    writer->used = decimal_print(start_number(writer, before), number) - writer->bytes;
}

void write_vec3(Writer *writer, char before, LobVec3 v) {
    write_number(writer, before, v.x);
    write_number(writer, ' ', v.y);
    write_number(writer, ' ', v.z);
}

void write_normal(Writer *writer, char before, LobVec3 normal) {
    LobVec3 scaled = lob_vec3_scale(normal, 1e9);
    write_vec3(writer, before, lob_vec3(rint(scaled.x) / 1e9, rint(scaled.y) / 1e9, rint(scaled.z) / 1e9));
}

void write_uint32(Writer *writer, uint32_t number) {
    char *bytes = room_for(writer, 4);
    for (int i = 0; i < 4; i++) bytes[i] = (char)(number >> 8 * i);
    writer->used += 4;
}

void write_float32(Writer *writer, double number) {
    float single = (float)clamped(number, -FLT_MAX, FLT_MAX);
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    write_uint32(writer, bits);
}

void write_float32_vec3(Writer *writer, LobVec3 v) {
    write_float32(writer, v.x);
    write_float32(writer, v.y);
    write_float32(writer, v.z);
}
