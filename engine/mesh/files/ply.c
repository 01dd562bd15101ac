/// Checks that a text or binary PLY holds every record that its header declares.
#include "mesh/files/formats.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_PLY_ELEMENTS = 32, MAX_PLY_PROPERTIES = 256 };

/// Sizes in bytes of a list's count and of one value. `count_size` is 0 for a property that is not a list.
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

/// In bytes; 0 if the word is not a type name.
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
    if (!is_count(count)) return sanitizer_fail_at_word(sanitizer, "a count", count);
    if (header->element_count == MAX_PLY_ELEMENTS)
        return error_set(sanitizer->error, "it has more than the limit of %d elements", MAX_PLY_ELEMENTS);
    const PlyProperty *first = header->properties + header->property_count;
    header->elements[header->element_count++] = (PlyElement){strtoull(count, NULL, 10), first, first};
    return true;
}

static bool read_ply_property(const Sanitizer *sanitizer, PlyHeader *header) {
    if (header->element_count == 0) return sanitizer_fail_at_word(sanitizer, "'element'", sanitizer->out);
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
    if (property.size == 0) return sanitizer_fail_at_word(sanitizer, "a type such as float", type);
    if (!*next_word(type)) return sanitizer_fail_at_word(sanitizer, "a name", "");
    header->properties[header->property_count++] = property;
    header->elements[header->element_count - 1].end++;
    return true;
}

static bool read_ply_header(Sanitizer *sanitizer, PlyHeader *header) {
    if (!sanitizer_read_line(sanitizer) || !starts_with(sanitizer->out, "ply "))
        return sanitizer_fail_at_word(sanitizer, "'ply'", sanitizer->out);
    for (sanitizer_keep_line(sanitizer); sanitizer_read_line(sanitizer);) {
        const char *line = sanitizer->out;
        if (starts_with(line, "end_header ")) return true;
        bool is_element = starts_with(line, "element "), is_property = starts_with(line, "property ");
        if ((is_element && !read_ply_element(sanitizer, header)) ||
            (is_property && !read_ply_property(sanitizer, header)))
            return false;
        header->is_text |= starts_with(line, "format ascii ");
        header->is_big_endian |= starts_with(line, "format binary_big_endian ");
        if (is_element || is_property || starts_with(line, "format ")) sanitizer_keep_line(sanitizer);
    }
    return error_set(sanitizer->error, "it is cut off before 'end_header'");
}

static bool fail_truncated(const Sanitizer *sanitizer) {
    return error_set(sanitizer->error, "it is cut off: it holds less than its header promises");
}

static bool keep_text_record(Sanitizer *sanitizer, const PlyElement *element) {
    if (!sanitizer_read_line(sanitizer)) return fail_truncated(sanitizer);
    const char *word = sanitizer->out;
    for (const PlyProperty *property = element->first; property < element->end; property++) {
        if (property->count_size > 0 && !is_count(word)) return sanitizer_fail_at_word(sanitizer, "a count", word);
        unsigned long long count = property->count_size > 0 ? strtoull(word, NULL, 10) : 1;
        if (property->count_size > 0) word = next_word(word);
        for (; count > 0; count--, word = next_word(word))
            if (!word_is_number(word) && !starts_with(word + (*word == '-'), "nan "))
                return sanitizer_fail_at_word(sanitizer, "a number such as -1.5", word);
    }
    sanitizer_keep_line(sanitizer);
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

bool sanitize_ply(Sanitizer *sanitizer) {
    PlyHeader header = {0};
    if (!read_ply_header(sanitizer, &header)) return false;
    // Ends with CRLF: after a bare LF, Assimp would also skip a first data byte that happens to be LF.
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
