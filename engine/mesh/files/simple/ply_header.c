#include "mesh/files/simple/ply_header.h"

typedef struct Keyword {
    const char *word;
    int value;
} Keyword;

static const Keyword ENCODINGS[] = {
    {"ascii", PLY_TEXT}, {"binary_little_endian", PLY_LITTLE_ENDIAN}, {"binary_big_endian", PLY_BIG_ENDIAN}, {0}};
static const Keyword KINDS[] = {{"vertex", PLY_VERTEX}, {"face", PLY_FACE}, {"tristrips", PLY_STRIPS}, {0}};
static const Keyword TYPES[] = {{"char", SCALAR_INT8},
                                {"int8", SCALAR_INT8},
                                {"uchar", SCALAR_UINT8},
                                {"uint8", SCALAR_UINT8},
                                {"short", SCALAR_INT16},
                                {"int16", SCALAR_INT16},
                                {"ushort", SCALAR_UINT16},
                                {"uint16", SCALAR_UINT16},
                                {"int", SCALAR_INT32},
                                {"int32", SCALAR_INT32},
                                {"uint", SCALAR_UINT32},
                                {"uint32", SCALAR_UINT32},
                                {"float", SCALAR_FLOAT32},
                                {"float32", SCALAR_FLOAT32},
                                {"double", SCALAR_FLOAT64},
                                {"float64", SCALAR_FLOAT64},
                                {0}};
static const Keyword NUMBER_ROLES[] = {
    {"x", PLY_X},         {"y", PLY_Y},         {"z", PLY_Z},         {"nx", PLY_NX},       {"ny", PLY_NY},
    {"nz", PLY_NZ},       {"normal_x", PLY_NX}, {"normal_y", PLY_NY}, {"normal_z", PLY_NZ}, {"u", PLY_U},
    {"v", PLY_V},         {"s", PLY_U},         {"t", PLY_V},         {"tx", PLY_U},        {"ty", PLY_V},
    {"texture_u", PLY_U}, {"texture_v", PLY_V}, {"texture_s", PLY_U}, {"texture_t", PLY_V}, {0}};
static const Keyword LIST_ROLES[] = {
    {"vertex_indices", PLY_INDICES}, {"vertex_index", PLY_INDICES}, {"texcoord", PLY_CORNER_UVS}, {0}};

/// The value of the next word. An unknown word gives 0, and fails the draft if there is a `wanted` to report.
static int read_keyword(Scanner *scanner, const Keyword *keywords, const char *wanted) {
    for (; keywords->word; keywords++)
        if (scanner_accept(scanner, keywords->word)) return keywords->value;
    if (wanted) scanner_fail(scanner, wanted);
    scanner_skip_word(scanner);
    return 0;
}

static bool read_element(Scanner *scanner, PlyHeader *header) {
    if (header->element_count == MAX_PLY_ELEMENTS)
        return draft_fail(scanner->draft, "it has more than the limit of %d elements", MAX_PLY_ELEMENTS);
    PlyKind kind = read_keyword(scanner, KINDS, NULL);
    const PlyProperty *first = header->properties + header->property_count;
    header->elements[header->element_count++] = (PlyElement){kind, scanner_count(scanner), first, first};
    return true;
}

static bool read_property(Scanner *scanner, PlyHeader *header) {
    if (header->element_count == 0)
        return draft_fail(scanner->draft, "line %zu: a property comes before any element", scanner->line);
    if (header->property_count == MAX_PLY_PROPERTIES)
        return draft_fail(scanner->draft, "it has more than the limit of %d properties", MAX_PLY_PROPERTIES);
    PlyProperty *property = &header->properties[header->property_count++];
    header->elements[header->element_count - 1].end++;
    bool is_list = scanner_accept(scanner, "list");
    if (is_list) property->count_type = read_keyword(scanner, TYPES, "a type such as uchar");
    property->type = read_keyword(scanner, TYPES, "a type such as float");
    if (!scanner_has_word(scanner)) return scanner_fail(scanner, "a name");
    property->role = read_keyword(scanner, is_list ? LIST_ROLES : NUMBER_ROLES, NULL);
    return true;
}

static bool has_role(const PlyElement *element, PlyRole role) {
    for (const PlyProperty *property = element->first; property < element->end; property++)
        if (property->role == role) return true;
    return false;
}

static bool check_header(const PlyHeader *header, MeshDraft *draft) {
    if (header->encoding == PLY_UNDECLARED) draft_fail(draft, "its header has no 'format' line");
    for (const PlyElement *element = header->elements; element < header->elements + header->element_count; element++) {
        if (element->record_count == 0) continue;
        if (element->first == element->end) draft_fail(draft, "an element has no properties");
        if (element->kind == PLY_VERTEX && !(has_role(element, PLY_X) && has_role(element, PLY_Y)))
            draft_fail(draft, "its vertices lack the property 'x' or 'y'");
        if ((element->kind == PLY_FACE || element->kind == PLY_STRIPS) && !has_role(element, PLY_INDICES))
            draft_fail(draft, "its faces lack the list 'vertex_indices'");
    }
    return !draft->failed;
}

/// Other lines, such as `comment` and `obj_info`, are skipped.
bool ply_read_header(Scanner *scanner, PlyHeader *header) {
    if (!scanner_accept(scanner, "ply")) return scanner_fail(scanner, "'ply'");
    for (scanner_next_line(scanner); scanner_has_more(scanner); scanner_next_line(scanner)) {
        if (scanner_accept(scanner, "end_header")) return check_header(header, scanner->draft);
        if (scanner_accept(scanner, "element")) read_element(scanner, header);
        else if (scanner_accept(scanner, "property")) read_property(scanner, header);
        else if (scanner_accept(scanner, "format"))
            header->encoding = read_keyword(scanner, ENCODINGS, "a format such as ascii");
    }
    return draft_fail(scanner->draft, "it is cut off before 'end_header'");
}
