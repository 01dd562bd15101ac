/// Checks a Wavefront OBJ, and keeps only its vertices, UVs, normals and faces. Groups and materials make no difference
/// to one welded mesh.
#include "mesh/files/formats.h"

#include <stdlib.h>

/// A face may refer to vertices that come later, so the highest index is checked at the end of the file.
typedef struct ObjCounts {
    long long vertices, max_index;
    size_t max_index_line;
} ObjCounts;

static bool keep_obj_face(Sanitizer *sanitizer, ObjCounts *counts) {
    int corners = 0;
    for (const char *word = next_word(sanitizer->out); *word || corners < 3; word = next_word(word), corners++) {
        long long index = strtoll(word, NULL, 10);
        if (index == 0 || index < -counts->vertices || word[strspn(word, "0123456789/+-")] != ' ')
            return sanitizer_fail_at_word(sanitizer, "the number of a vertex", word);
        if (index > counts->max_index) *counts = (ObjCounts){counts->vertices, index, sanitizer->line};
    }
    sanitizer_keep_line(sanitizer);
    return true;
}

/// Whether a line that starts with this unknown word is safe to drop. False if the line may be a mistyped vertex or
/// face, as with a comma, a no-break space or a second UTF-8 byte order mark.
static bool is_ignorable_keyword(const char *word) {
    if ((word[0] == 'v' || word[0] == 'f') && strchr("0123456789+-.,;", word[1])) return false;
    for (; *word != ' '; word++)
        if (*word & 0x80) return false;
    return true;
}

bool sanitize_obj(Sanitizer *sanitizer) {
    ObjCounts counts = {0};
    bool has_face = false;
    while (sanitizer_read_line(sanitizer)) {
        if (starts_with(sanitizer->out, "v ")) {
            if (!sanitizer_keep_position(sanitizer)) return false;
            counts.vertices++;
        } else if (starts_with(sanitizer->out, "f ")) {
            if (!keep_obj_face(sanitizer, &counts)) return false;
            has_face = true;
        } else if (starts_with(sanitizer->out, "vt ") || starts_with(sanitizer->out, "vn ")) {
            sanitizer_keep_line(sanitizer);
        } else if (!is_ignorable_keyword(sanitizer->out)) {
            return sanitizer_fail_at_word(sanitizer, "a word such as 'v' or 'f', and then a plain space",
                                          sanitizer->out);
        }
    }
    if (!has_face) return error_set(sanitizer->error, "it has no faces");
    if (counts.max_index <= counts.vertices) return true;
    return error_set(sanitizer->error, "line %zu: a face has vertex %lld, but there are %lld", counts.max_index_line,
                     counts.max_index, counts.vertices);
}
