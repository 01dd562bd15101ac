/// Assimp passes over OBJ vertices that it cannot read, which shifts every later index, and it takes a cut-off STL or
/// PLY for a whole one, or never returns. So these formats reach it as checked lines of lower-case words.
#include "mesh/files/sanitize.h"

#include "base/paths.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

static const char DIGITS[] = "0123456789";

/// Reads from `next` up to `end`, and writes each tidy line at `out`.
typedef struct Sanitizer {
    const char *next, *end;
    char *out;
    size_t line; ///< The number of the last line read.
    LobError *error;
} Sanitizer;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_blank(char c) {
    return (unsigned char)c <= ' ';
}

/// Adds a line's words at `out`, each followed by a space, and returns the new end. `#` starts a comment.
static char *append_line(Sanitizer *sanitizer, char *out) {
    const char *start = sanitizer->next, *end = start;
    while (end < sanitizer->end && *end != '\n' && *end != '\r') end++;
    for (const char *c = start; c < end && *c != '#'; c++) {
        if (is_blank(*c)) continue;
        if (*c == '.' && (c == start || is_blank(c[-1]))) *out++ = '0';
        *out++ = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
        if (c + 1 == end || is_blank(c[1]) || c[1] == '#') *out++ = ' ';
    }
    bool is_crlf = sanitizer->end - end >= 2 && end[0] == '\r' && end[1] == '\n';
    sanitizer->next = end + (end < sanitizer->end) + is_crlf;
    sanitizer->line++;
    return out;
}

/// Puts the next line that has words at `out`, as a string. False at the end.
static bool read_line(Sanitizer *sanitizer) {
    char *end = sanitizer->out;
    while (end == sanitizer->out && sanitizer->next < sanitizer->end) end = append_line(sanitizer, end);
    while (end - sanitizer->out >= 2 && end[-2] == '\\' && (sanitizer->out[0] == 'v' || sanitizer->out[0] == 'f')) {
        end -= 2; // a vertex or a face goes on in the next line
        if (end[-1] != ' ') *end++ = ' ';
        end = append_line(sanitizer, end);
    }
    *end = '\0';
    return end > sanitizer->out;
}

/// Keeps the line up to `end`, which follows a word's space.
static void keep_until(Sanitizer *sanitizer, const char *end) {
    sanitizer->out += end - sanitizer->out;
    sanitizer->out[-1] = '\n';
}

static void keep_line(Sanitizer *sanitizer) {
    keep_until(sanitizer, strchr(sanitizer->out, '\0'));
}

static const char *next_word(const char *word) {
    return strchr(word, ' ') + 1;
}

static bool fail_at_word(const Sanitizer *sanitizer, const char *wanted, const char *word) {
    if (!*word) return error_set(sanitizer->error, "line %zu: wanted %s, but the line ends", sanitizer->line, wanted);
    size_t length = strcspn(word, " ");
    return error_set(sanitizer->error, "line %zu: wanted %s, got '%.*s'", sanitizer->line, wanted,
                     length < 30 ? (int)length : 30, word);
}

static bool is_number(const char *word) {
    word += *word == '+' || *word == '-';
    size_t whole = strspn(word, DIGITS), point = word[whole] == '.', fraction = strspn(word + whole + point, DIGITS);
    word += whole + point + fraction;
    if (*word == 'e') {
        word += 1 + (word[1] == '+' || word[1] == '-');
        if (strspn(word, DIGITS) == 0) return false;
        word += strspn(word, DIGITS);
    }
    return whole + fraction > 0 && *word == ' ';
}

/// Keeps the first word, and three numbers after it; weights and colours may follow.
static bool keep_position(Sanitizer *sanitizer) {
    const char *word = next_word(sanitizer->out);
    for (int axis = 0; axis < 3; axis++, word = next_word(word))
        if (!is_number(word)) return fail_at_word(sanitizer, "a number such as -1.5", word);
    keep_until(sanitizer, word);
    return true;
}

/// Faces may name vertices that come later, so the highest is checked at the end.
typedef struct ObjCounts {
    long long vertices, max_index;
    size_t max_index_line;
} ObjCounts;

static bool keep_obj_face(Sanitizer *sanitizer, ObjCounts *counts) {
    int corners = 0;
    for (const char *word = next_word(sanitizer->out); *word || corners < 3; word = next_word(word), corners++) {
        long long index = strtoll(word, NULL, 10);
        if (index == 0 || index < -counts->vertices || word[strspn(word, "0123456789/+-")] != ' ')
            return fail_at_word(sanitizer, "the number of a vertex", word);
        if (index > counts->max_index) *counts = (ObjCounts){counts->vertices, index, sanitizer->line};
    }
    keep_line(sanitizer);
    return true;
}

/// False where a vertex or a face may hide behind a comma, a no-break space or a second UTF-8 mark.
static bool is_ignorable_keyword(const char *word) {
    if ((word[0] == 'v' || word[0] == 'f') && strchr("0123456789+-.,;", word[1])) return false;
    for (; *word != ' '; word++)
        if (*word & 0x80) return false;
    return true;
}

/// Groups and materials make no difference to one welded mesh.
static bool sanitize_obj(Sanitizer *sanitizer) {
    ObjCounts counts = {0};
    bool has_face = false;
    while (read_line(sanitizer)) {
        if (starts_with(sanitizer->out, "v ")) {
            if (!keep_position(sanitizer)) return false;
            counts.vertices++;
        } else if (starts_with(sanitizer->out, "f ")) {
            if (!keep_obj_face(sanitizer, &counts)) return false;
            has_face = true;
        } else if (starts_with(sanitizer->out, "vt ") || starts_with(sanitizer->out, "vn ")) {
            keep_line(sanitizer);
        } else if (!is_ignorable_keyword(sanitizer->out)) {
            return fail_at_word(sanitizer, "a word such as 'v' or 'f', and then a plain space", sanitizer->out);
        }
    }
    if (!has_face) return error_set(sanitizer->error, "it has no faces");
    if (counts.max_index <= counts.vertices) return true;
    return error_set(sanitizer->error, "line %zu: a face has vertex %lld, but there are %lld", counts.max_index_line,
                     counts.max_index, counts.vertices);
}

/// Several solids become one, since Assimp refuses a file in which any is empty.
static bool sanitize_stl(Sanitizer *sanitizer) {
    bool ended = false, has_vertex = false;
    if (!read_line(sanitizer) || !starts_with(sanitizer->out, "solid"))
        return fail_at_word(sanitizer, "'solid'", sanitizer->out);
    for (keep_line(sanitizer); read_line(sanitizer);) {
        ended = starts_with(sanitizer->out, "endsolid") || starts_with(sanitizer->out, "end solid");
        if (starts_with(sanitizer->out, "vertex ")) {
            if (!keep_position(sanitizer)) return false;
            has_vertex = true;
        } else if (!ended && !starts_with(sanitizer->out, "solid")) {
            keep_line(sanitizer);
        }
    }
    if (!ended) return error_set(sanitizer->error, "it is cut off before 'endsolid'");
    sanitizer->out += sprintf(sanitizer->out, "endsolid\n");
    return has_vertex || error_set(sanitizer->error, "it has no faces");
}

enum { MAX_PLY_ELEMENTS = 32, MAX_PLY_PROPERTIES = 256 };

/// Sizes are in bytes. Only a list has a `count_size`.
typedef struct PlyProperty {
    size_t count_size, size;
} PlyProperty;

typedef struct PlyElement {
    unsigned long long records;
    const PlyProperty *first, *end;
} PlyElement;

typedef struct PlyHeader {
    bool is_text, is_big_endian;
    PlyElement elements[MAX_PLY_ELEMENTS];
    PlyProperty properties[MAX_PLY_PROPERTIES];
    size_t element_count, property_count;
} PlyHeader;

/// 0 for a word that is no type.
static size_t ply_type_size(const char *word) {
    static const char *const types[][6] = {{"char ", "uchar ", "int8 ", "uint8 "},
                                           {"short ", "ushort ", "int16 ", "uint16 "},
                                           {"int ", "uint ", "int32 ", "uint32 ", "float ", "float32 "},
                                           {"double ", "float64 "}};
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 6 && types[row][i]; i++)
            if (starts_with(word, types[row][i])) return (size_t)1 << row;
    return 0;
}

static bool is_count(const char *word) {
    return *word && word[strspn(word, DIGITS)] == ' ';
}

static bool read_ply_element(const Sanitizer *sanitizer, PlyHeader *header) {
    const char *name = next_word(sanitizer->out), *count = *name ? next_word(name) : name;
    if (!is_count(count)) return fail_at_word(sanitizer, "a count", count);
    if (header->element_count == MAX_PLY_ELEMENTS)
        return error_set(sanitizer->error, "it has more than the limit of %d elements", MAX_PLY_ELEMENTS);
    const PlyProperty *first = header->properties + header->property_count;
    header->elements[header->element_count++] = (PlyElement){strtoull(count, NULL, 10), first, first};
    return true;
}

static bool read_ply_property(const Sanitizer *sanitizer, PlyHeader *header) {
    if (header->element_count == 0) return fail_at_word(sanitizer, "'element'", sanitizer->out);
    if (header->property_count == MAX_PLY_PROPERTIES)
        return error_set(sanitizer->error, "it has more than the limit of %d properties", MAX_PLY_PROPERTIES);
    const char *type = next_word(sanitizer->out);
    PlyProperty property = {0};
    if (starts_with(type, "list ")) {
        type = next_word(type);
        property.count_size = ply_type_size(type);
        if (property.count_size > 0) type = next_word(type);
    }
    property.size = ply_type_size(type);
    if (property.size == 0) return fail_at_word(sanitizer, "a type such as float", type);
    if (!*next_word(type)) return fail_at_word(sanitizer, "a name", "");
    header->properties[header->property_count++] = property;
    header->elements[header->element_count - 1].end++;
    return true;
}

static bool read_ply_header(Sanitizer *sanitizer, PlyHeader *header) {
    if (!read_line(sanitizer) || !starts_with(sanitizer->out, "ply "))
        return fail_at_word(sanitizer, "'ply'", sanitizer->out);
    for (keep_line(sanitizer); read_line(sanitizer);) {
        const char *line = sanitizer->out;
        if (starts_with(line, "end_header ")) return true;
        bool is_element = starts_with(line, "element "), is_property = starts_with(line, "property ");
        if ((is_element && !read_ply_element(sanitizer, header)) ||
            (is_property && !read_ply_property(sanitizer, header)))
            return false;
        header->is_text |= starts_with(line, "format ascii ");
        header->is_big_endian |= starts_with(line, "format binary_big_endian ");
        if (is_element || is_property || starts_with(line, "format ")) keep_line(sanitizer);
    }
    return error_set(sanitizer->error, "it is cut off before 'end_header'");
}

static bool fail_truncated(const Sanitizer *sanitizer) {
    return error_set(sanitizer->error, "it is cut off: it holds less than its header promises");
}

static bool keep_text_record(Sanitizer *sanitizer, const PlyElement *element) {
    if (!read_line(sanitizer)) return fail_truncated(sanitizer);
    const char *word = sanitizer->out;
    for (const PlyProperty *property = element->first; property < element->end; property++) {
        if (property->count_size > 0 && !is_count(word)) return fail_at_word(sanitizer, "a count", word);
        unsigned long long count = property->count_size > 0 ? strtoull(word, NULL, 10) : 1;
        if (property->count_size > 0) word = next_word(word);
        for (; count > 0; count--, word = next_word(word))
            if (!is_number(word) && !starts_with(word + (*word == '-'), "nan "))
                return fail_at_word(sanitizer, "a number such as -1.5", word);
    }
    keep_line(sanitizer);
    return true;
}

static bool keep_binary_record(Sanitizer *sanitizer, const PlyElement *element, bool is_big_endian) {
    const unsigned char *bytes = (const unsigned char *)sanitizer->next;
    size_t length = 0, left = sanitizer->end - sanitizer->next;
    for (const PlyProperty *property = element->first; property < element->end; property++) {
        if (property->count_size > left - length) return fail_truncated(sanitizer);
        uint64_t count = property->count_size == 0;
        for (size_t i = 0; i < property->count_size; i++)
            count = count << 8 | bytes[length + (is_big_endian ? i : property->count_size - 1 - i)];
        length += property->count_size;
        if (count > (left - length) / property->size) return fail_truncated(sanitizer);
        length += count * property->size;
    }
    sanitizer->out = (char *)memcpy(sanitizer->out, bytes, length) + length;
    sanitizer->next += length;
    return true;
}

static bool sanitize_ply(Sanitizer *sanitizer) {
    PlyHeader header = {0};
    if (!read_ply_header(sanitizer, &header)) return false;
    // After a bare line feed, Assimp would also swallow a first byte of data that happens to be one.
    sanitizer->out += sprintf(sanitizer->out, "end_header\r\n");
    for (const PlyElement *element = header.elements; element < header.elements + header.element_count; element++) {
        if (element->first == element->end && element->records > 0)
            return error_set(sanitizer->error, "an element has no properties");
        for (unsigned long long i = 0; i < element->records; i++)
            if (!(header.is_text ? keep_text_record(sanitizer, element)
                                 : keep_binary_record(sanitizer, element, header.is_big_endian)))
                return false;
    }
    return true;
}

/// A binary STL has 80 bytes of anything, "solid" too, and then a count of triangles. The count's top byte is zero.
static bool is_binary_stl(FileBytes contents) {
    return contents.length >= 84 && contents.bytes[83] == 0;
}

/// Passes over bytes after the last triangle.
static bool trim_binary_stl(FileBytes *contents, LobError *error) {
    const unsigned char *count = (const unsigned char *)contents->bytes + 80;
    size_t triangles = count[0] | count[1] << 8 | count[2] << 16, length = 84 + 50 * triangles;
    if (contents->length < length)
        return error_set(error, "it is cut off: its header promises %zu triangles", triangles);
    contents->length = length;
    return true;
}

static bool has_prefix(FileBytes contents, const char *prefix) {
    return contents.length >= strlen(prefix) && memcmp(contents.bytes, prefix, strlen(prefix)) == 0;
}

bool sanitize_mesh_file(const char *path, FileBytes *contents, char **copy, LobError *error) {
    bool (*sanitize)(Sanitizer *) = has_extension(path, ".obj")   ? sanitize_obj
                                    : has_extension(path, ".stl") ? sanitize_stl
                                    : has_extension(path, ".ply") ? sanitize_ply
                                                                  : NULL;
    if (!sanitize && !has_extension(path, ".gltf")) return true;
    if (sanitize == sanitize_stl && is_binary_stl(*contents) && !has_prefix(*contents, "\xff\xfe"))
        return trim_binary_stl(contents, error);
    if (is_utf16(contents->bytes, contents->length)) return error_set(error, "it is UTF-16 text; save it as UTF-8");
    if (has_prefix(*contents, "\xef\xbb\xbf")) *contents = (FileBytes){contents->bytes + 3, contents->length - 3};
    if (!sanitize) return true;
    *copy = malloc(2 * contents->length + 4); // a word grows by at most a zero and a space
    if (!*copy) return error_no_memory(error);
    Sanitizer sanitizer = {contents->bytes, contents->bytes + contents->length, *copy, 0, error};
    if (!sanitize(&sanitizer)) return false;
    *contents = (FileBytes){*copy, sanitizer.out - *copy};
    return true;
}
