/// Checks that a text or binary STL is complete.
#include "mesh/files/formats.h"

#include <stdio.h>

/// Merges all solids into one, because Assimp refuses a file that has an empty solid.
bool sanitize_stl(Sanitizer *sanitizer) {
    bool ended = false, has_vertex = false;
    if (!sanitizer_read_line(sanitizer) || !starts_with(sanitizer->out, "solid"))
        return sanitizer_fail_at_word(sanitizer, "'solid'", sanitizer->out);
    for (sanitizer_keep_line(sanitizer); sanitizer_read_line(sanitizer);) {
        ended = starts_with(sanitizer->out, "endsolid") || starts_with(sanitizer->out, "end solid");
        if (starts_with(sanitizer->out, "vertex ")) {
            if (!sanitizer_keep_position(sanitizer)) return false;
            has_vertex = true;
        } else if (!ended && !starts_with(sanitizer->out, "solid")) {
            sanitizer_keep_line(sanitizer);
        }
    }
    if (!ended) return error_set(sanitizer->error, "it is cut off before 'endsolid'");
    sanitizer->out += sprintf(sanitizer->out, "endsolid\n");
    return has_vertex || error_set(sanitizer->error, "it has no faces");
}

/// A binary STL has a free-form 80-byte header, which may start with "solid" too, and then a 32-bit triangle count.
/// The top byte of that count is zero, which a text file does not contain.
bool is_binary_stl(FileBytes contents) {
    return contents.length >= 84 && contents.bytes[83] == 0;
}

bool trim_binary_stl(FileBytes *contents, LobError *error) {
    const unsigned char *count = (const unsigned char *)contents->bytes + 80;
    size_t triangles = count[0] | count[1] << 8 | count[2] << 16, length = 84 + 50 * triangles;
    if (contents->length < length)
        return error_set(error, "it is cut off: its header promises %zu triangles", triangles);
    contents->length = length;
    return true;
}
