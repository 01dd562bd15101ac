/// Assimp passes over OBJ vertices that it cannot read, which shifts every later index, and it takes a cut-off STL or
/// PLY for a whole one, or never returns. So these formats reach it as checked lines of lower-case words.
#include "mesh/files/sanitize.h"

#include "base/paths.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

static const char DIGITS[] = "0123456789";

/// Reads from `next` up to `end`, and writes each tidy line at `out`.
typedef struct Tidier {
    const char *next, *end;
    char *out;
    size_t line; ///< The number of the last line read.
    LobError *error;
} Tidier;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_blank(char c) {
    return (unsigned char)c <= ' ';
}

/// Adds a line's words at `out`, each followed by a space, and returns the new end. `#` starts a comment.
static char *append_line(Tidier *tidier, char *out) {
    const char *start = tidier->next, *end = start;
    while (end < tidier->end && *end != '\n' && *end != '\r') end++;
    for (const char *c = start; c < end && *c != '#'; c++) {
        if (is_blank(*c)) continue;
        if (*c == '.' && (c == start || is_blank(c[-1]))) *out++ = '0';
        *out++ = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
        if (c + 1 == end || is_blank(c[1]) || c[1] == '#') *out++ = ' ';
    }
    bool is_pair = tidier->end - end >= 2 && end[0] == '\r' && end[1] == '\n';
    tidier->next = end + (end < tidier->end) + is_pair;
    tidier->line++;
    return out;
}

/// Puts the next line that has words at `out`, as a string. False at the end.
static bool read_line(Tidier *tidier) {
    char *end = tidier->out;
    while (end == tidier->out && tidier->next < tidier->end) end = append_line(tidier, end);
    while (end - tidier->out >= 2 && end[-2] == '\\' && (tidier->out[0] == 'v' || tidier->out[0] == 'f')) {
        end -= 2; // a vertex or a face goes on in the next line
        if (end[-1] != ' ') *end++ = ' ';
        end = append_line(tidier, end);
    }
    *end = '\0';
    return end > tidier->out;
}

/// Keeps the line up to `end`, which follows a word's space.
static void keep_until(Tidier *tidier, const char *end) {
    tidier->out += end - tidier->out;
    tidier->out[-1] = '\n';
}

static void keep_line(Tidier *tidier) {
    keep_until(tidier, strchr(tidier->out, '\0'));
}

static const char *next_word(const char *word) {
    return strchr(word, ' ') + 1;
}

static bool refuse_word(const Tidier *tidier, const char *wanted, const char *word) {
    if (!*word) return error_set(tidier->error, "line %zu: wanted %s, but the line ends", tidier->line, wanted);
    size_t length = strcspn(word, " ");
    return error_set(tidier->error, "line %zu: wanted %s, got '%.*s'", tidier->line, wanted,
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
static bool keep_position(Tidier *tidier) {
    const char *word = next_word(tidier->out);
    for (int axis = 0; axis < 3; axis++, word = next_word(word))
        if (!is_number(word)) return refuse_word(tidier, "a number such as -1.5", word);
    keep_until(tidier, word);
    return true;
}

/// Faces may name vertices that come later, so the highest is checked at the end.
typedef struct ObjCounts {
    long long vertices, highest;
    size_t highest_line;
} ObjCounts;

static bool keep_obj_face(Tidier *tidier, ObjCounts *counts) {
    int corners = 0;
    for (const char *word = next_word(tidier->out); *word || corners < 3; word = next_word(word), corners++) {
        long long index = strtoll(word, NULL, 10);
        if (index == 0 || index < -counts->vertices || word[strspn(word, "0123456789/+-")] != ' ')
            return refuse_word(tidier, "the number of a vertex", word);
        if (index > counts->highest) *counts = (ObjCounts){counts->vertices, index, tidier->line};
    }
    keep_line(tidier);
    return true;
}

/// False where a vertex or a face may hide behind a comma, a no-break space or a second UTF-8 mark.
static bool is_plain_word(const char *word) {
    if ((word[0] == 'v' || word[0] == 'f') && strchr("0123456789+-.,;", word[1])) return false;
    for (; *word != ' '; word++)
        if (*word & 0x80) return false;
    return true;
}

/// Groups and materials make no difference to one welded mesh.
static bool tidy_obj(Tidier *tidier) {
    ObjCounts counts = {0};
    bool has_face = false;
    while (read_line(tidier)) {
        if (starts_with(tidier->out, "v ")) {
            if (!keep_position(tidier)) return false;
            counts.vertices++;
        } else if (starts_with(tidier->out, "f ")) {
            if (!keep_obj_face(tidier, &counts)) return false;
            has_face = true;
        } else if (starts_with(tidier->out, "vt ") || starts_with(tidier->out, "vn ")) {
            keep_line(tidier);
        } else if (!is_plain_word(tidier->out)) {
            return refuse_word(tidier, "a word such as 'v' or 'f', and then a plain space", tidier->out);
        }
    }
    if (!has_face) return error_set(tidier->error, "it has no faces");
    if (counts.highest <= counts.vertices) return true;
    return error_set(tidier->error, "line %zu: a face has vertex %lld, but there are %lld", counts.highest_line,
                     counts.highest, counts.vertices);
}

/// Several solids become one, since Assimp refuses a file in which any is empty.
static bool tidy_stl(Tidier *tidier) {
    bool ended = false, has_vertex = false;
    if (!read_line(tidier) || !starts_with(tidier->out, "solid")) return refuse_word(tidier, "'solid'", tidier->out);
    for (keep_line(tidier); read_line(tidier);) {
        ended = starts_with(tidier->out, "endsolid") || starts_with(tidier->out, "end solid");
        if (starts_with(tidier->out, "vertex ")) {
            if (!keep_position(tidier)) return false;
            has_vertex = true;
        } else if (!ended && !starts_with(tidier->out, "solid")) {
            keep_line(tidier);
        }
    }
    if (!ended) return error_set(tidier->error, "it is cut off before 'endsolid'");
    tidier->out += sprintf(tidier->out, "endsolid\n");
    return has_vertex || error_set(tidier->error, "it has no faces");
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
static size_t ply_size(const char *word) {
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

static bool read_ply_element(const Tidier *tidier, PlyHeader *header) {
    const char *name = next_word(tidier->out), *count = *name ? next_word(name) : name;
    if (!is_count(count)) return refuse_word(tidier, "a count", count);
    if (header->element_count == MAX_PLY_ELEMENTS)
        return error_set(tidier->error, "it has more than the limit of %d elements", MAX_PLY_ELEMENTS);
    const PlyProperty *first = header->properties + header->property_count;
    header->elements[header->element_count++] = (PlyElement){strtoull(count, NULL, 10), first, first};
    return true;
}

static bool read_ply_property(const Tidier *tidier, PlyHeader *header) {
    if (header->element_count == 0) return refuse_word(tidier, "'element'", tidier->out);
    if (header->property_count == MAX_PLY_PROPERTIES)
        return error_set(tidier->error, "it has more than the limit of %d properties", MAX_PLY_PROPERTIES);
    const char *type = next_word(tidier->out);
    PlyProperty property = {0};
    if (starts_with(type, "list ")) {
        type = next_word(type);
        property.count_size = ply_size(type);
        if (property.count_size > 0) type = next_word(type);
    }
    property.size = ply_size(type);
    if (property.size == 0) return refuse_word(tidier, "a type such as float", type);
    if (!*next_word(type)) return refuse_word(tidier, "a name", "");
    header->properties[header->property_count++] = property;
    header->elements[header->element_count - 1].end++;
    return true;
}

static bool read_ply_header(Tidier *tidier, PlyHeader *header) {
    if (!read_line(tidier) || !starts_with(tidier->out, "ply ")) return refuse_word(tidier, "'ply'", tidier->out);
    for (keep_line(tidier); read_line(tidier);) {
        const char *line = tidier->out;
        if (starts_with(line, "end_header ")) return true;
        bool is_element = starts_with(line, "element "), is_property = starts_with(line, "property ");
        if ((is_element && !read_ply_element(tidier, header)) || (is_property && !read_ply_property(tidier, header)))
            return false;
        header->is_text |= starts_with(line, "format ascii ");
        header->is_big_endian |= starts_with(line, "format binary_big_endian ");
        if (is_element || is_property || starts_with(line, "format ")) keep_line(tidier);
    }
    return error_set(tidier->error, "it is cut off before 'end_header'");
}

static bool refuse_short_ply(const Tidier *tidier) {
    return error_set(tidier->error, "it is cut off: it holds less than its header promises");
}

static bool keep_text_record(Tidier *tidier, const PlyElement *element) {
    if (!read_line(tidier)) return refuse_short_ply(tidier);
    const char *word = tidier->out;
    for (const PlyProperty *property = element->first; property < element->end; property++) {
        if (property->count_size > 0 && !is_count(word)) return refuse_word(tidier, "a count", word);
        unsigned long long count = property->count_size > 0 ? strtoull(word, NULL, 10) : 1;
        if (property->count_size > 0) word = next_word(word);
        for (; count > 0; count--, word = next_word(word))
            if (!is_number(word) && !starts_with(word + (*word == '-'), "nan "))
                return refuse_word(tidier, "a number such as -1.5", word);
    }
    keep_line(tidier);
    return true;
}

static bool keep_binary_record(Tidier *tidier, const PlyElement *element, bool is_big_endian) {
    const unsigned char *bytes = (const unsigned char *)tidier->next;
    size_t length = 0, left = tidier->end - tidier->next;
    for (const PlyProperty *property = element->first; property < element->end; property++) {
        if (property->count_size > left - length) return refuse_short_ply(tidier);
        uint64_t count = property->count_size == 0;
        for (size_t i = 0; i < property->count_size; i++)
            count = count << 8 | bytes[length + (is_big_endian ? i : property->count_size - 1 - i)];
        length += property->count_size;
        if (count > (left - length) / property->size) return refuse_short_ply(tidier);
        length += count * property->size;
    }
    tidier->out = (char *)memcpy(tidier->out, bytes, length) + length;
    tidier->next += length;
    return true;
}

static bool tidy_ply(Tidier *tidier) {
    PlyHeader header = {0};
    if (!read_ply_header(tidier, &header)) return false;
    // After a bare line feed, Assimp would also swallow a first byte of data that happens to be one.
    tidier->out += sprintf(tidier->out, "end_header\r\n");
    for (const PlyElement *element = header.elements; element < header.elements + header.element_count; element++) {
        if (element->first == element->end && element->records > 0)
            return error_set(tidier->error, "an element has no properties");
        for (unsigned long long i = 0; i < element->records; i++)
            if (!(header.is_text ? keep_text_record(tidier, element)
                                 : keep_binary_record(tidier, element, header.is_big_endian)))
                return false;
    }
    return true;
}

/// A binary STL has 80 bytes of anything, "solid" too, and then a count of triangles. The count's top byte is zero.
static bool is_binary_stl(FileBytes contents) {
    return contents.length >= 84 && contents.bytes[83] == 0;
}

/// Passes over bytes after the last triangle.
static bool fit_binary_stl(FileBytes *contents, LobError *error) {
    const unsigned char *count = (const unsigned char *)contents->bytes + 80;
    size_t triangles = count[0] | count[1] << 8 | count[2] << 16, length = 84 + 50 * triangles;
    if (contents->length < length)
        return error_set(error, "it is cut off: its header promises %zu triangles", triangles);
    contents->length = length;
    return true;
}

static bool has_mark(FileBytes contents, const char *mark) {
    return contents.length >= strlen(mark) && memcmp(contents.bytes, mark, strlen(mark)) == 0;
}

bool mesh_text_tidy(const char *path, FileBytes *contents, char **copy, LobError *error) {
    bool (*tidy)(Tidier *) = has_extension(path, ".obj")   ? tidy_obj
                             : has_extension(path, ".stl") ? tidy_stl
                             : has_extension(path, ".ply") ? tidy_ply
                                                           : NULL;
    if (!tidy && !has_extension(path, ".gltf")) return true;
    if (tidy == tidy_stl && is_binary_stl(*contents) && !has_mark(*contents, "\xff\xfe"))
        return fit_binary_stl(contents, error);
    if (is_utf16(contents->bytes, contents->length)) return error_set(error, "it is UTF-16 text; save it as UTF-8");
    if (has_mark(*contents, "\xef\xbb\xbf")) *contents = (FileBytes){contents->bytes + 3, contents->length - 3};
    if (!tidy) return true;
    *copy = malloc(2 * contents->length + 4); // a word grows by at most a zero and a space
    if (!*copy) return error_no_memory(error);
    Tidier tidier = {contents->bytes, contents->bytes + contents->length, *copy, 0, error};
    if (!tidy(&tidier)) return false;
    *contents = (FileBytes){*copy, tidier.out - *copy};
    return true;
}
