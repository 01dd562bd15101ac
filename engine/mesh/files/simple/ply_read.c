/// Reads the vertices, faces and triangle strips of a text or binary PLY. A text record is one line.
#include "mesh/files/simple/simple.h"

#include "mesh/files/simple/ply_header.h"

typedef LIST(double) Numbers;

typedef struct Ply {
    MeshInput *input;
    PlyHeader header;
    Scanner scanner; ///< It keeps the place in a binary file too.
    ListedCorners vertices;
    // The latest record.
    double numbers[PLY_ROLE_COUNT];
    Numbers indices, corner_uvs;
} Ply;

static size_t bytes_left(const Ply *ply) {
    return ply->scanner.end - ply->scanner.next;
}

/// The fewest bytes that a number of this type can take.
static double least_size(const Ply *ply, ScalarType type) {
    return ply->header.encoding == PLY_TEXT ? 2 : (double)scalar_size(type);
}

static double read_scalar(Ply *ply, ScalarType type) {
    if (ply->header.encoding == PLY_TEXT) return scanner_number(&ply->scanner);
    if (scalar_size(type) > bytes_left(ply)) {
        input_fail_cut_off(ply->input);
        return 0;
    }
    const char *bytes = ply->scanner.next;
    ply->scanner.next += scalar_size(type);
    return ply->header.encoding == PLY_BIG_ENDIAN ? big_endian_scalar_at(bytes, type) : scalar_at(bytes, type);
}

static void read_list(Ply *ply, const PlyProperty *property) {
    MeshInput *input = ply->input;
    bool is_text = ply->header.encoding == PLY_TEXT;
    double count = is_text ? scanner_count(&ply->scanner) : read_scalar(ply, property->count_type);
    if (!(count >= 0)) draft_fail(&input->draft, "a list has the length %g", count);
    if (count * least_size(ply, property->type) > (double)bytes_left(ply)) input_fail_cut_off(input);
    Numbers *kept = property->role == PLY_INDICES      ? &ply->indices
                    : property->role == PLY_CORNER_UVS ? &ply->corner_uvs
                                                       : NULL;
    if (kept) kept->count = 0;
    for (size_t i = 0; !input->draft.failed && i < (size_t)count; i++) {
        double number = read_scalar(ply, property->type);
        if (kept) LIST_ADD(&input->arena, *kept, number);
    }
    draft_check_memory(&input->draft, !input->arena.failed);
}

static bool read_record(Ply *ply, const PlyElement *element) {
    if (ply->header.encoding == PLY_TEXT) scanner_next_line(&ply->scanner);
    if (!scanner_has_more(&ply->scanner)) return input_fail_cut_off(ply->input);
    for (const PlyProperty *property = element->first; property < element->end; property++) {
        if (property->count_type != SCALAR_NONE) read_list(ply, property);
        else ply->numbers[property->role] = read_scalar(ply, property->type);
    }
    return !ply->input->draft.failed;
}

static ListedCorner vertex_of(const double *numbers) {
    return (ListedCorner){{lob_vec3(numbers[PLY_X], numbers[PLY_Y], numbers[PLY_Z])},
                          usable_normal(lob_vec3(numbers[PLY_NX], numbers[PLY_NY], numbers[PLY_NZ])),
                          usable_uv(numbers[PLY_U], numbers[PLY_V])};
}

/// Points and lines are left out.
static void add_face(Ply *ply) {
    MeshDraft *draft = &ply->input->draft;
    size_t count = ply->indices.count;
    if (count < 3 || !draft_check_corners(draft, count)) return;
    const double *uvs = ply->corner_uvs.count == 2 * count ? ply->corner_uvs.items : NULL;
    for (size_t i = 0; i < count; i++) {
        LobCorner corner = listed_corner_use(&ply->vertices, ply->indices.items[i], draft);
        if (uvs) corner.uv = usable_uv(uvs[2 * i], uvs[2 * i + 1]);
        draft_add_corner(draft, corner);
    }
    draft_close_face(draft);
}

/// The index -1 starts a new strip. Every second triangle is reversed, and one that repeats an index only joins strips.
static void add_strips(Ply *ply) {
    MeshDraft *draft = &ply->input->draft;
    const double *indices = ply->indices.items;
    for (size_t i = 0, length = 0; i < ply->indices.count && !draft->failed; i++) {
        length = indices[i] == -1 || indices[i] == UINT32_MAX ? 0 : length + 1;
        if (length < 3) continue;
        double triangle[] = {indices[i - 1 - length % 2], indices[i - 2 + length % 2], indices[i]};
        if (triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0]) continue;
        for (int j = 0; j < 3; j++) draft_add_corner(draft, listed_corner_use(&ply->vertices, triangle[j], draft));
        draft_close_face(draft);
    }
}

/// Reads all of an element's records. Faces are only passed over until the vertices are known.
static void read_element(Ply *ply, const PlyElement *element) {
    size_t count = (size_t)element->record_count;
    bool is_vertex_list = element->kind == PLY_VERTEX && !ply->vertices.items;
    if (is_vertex_list) ply->vertices = (ListedCorners){input_array(ply->input, count, sizeof(ListedCorner)), count};
    memset(ply->numbers, 0, sizeof ply->numbers);
    ply->corner_uvs.count = 0;
    for (size_t i = 0; i < count && read_record(ply, element); i++) {
        if (is_vertex_list) ply->vertices.items[i] = vertex_of(ply->numbers);
        else if (ply->vertices.items && element->kind == PLY_FACE) add_face(ply);
        else if (ply->vertices.items && element->kind == PLY_STRIPS) add_strips(ply);
    }
}

static bool check_size(const Ply *ply) {
    const PlyHeader *header = &ply->header;
    double bytes = 0;
    for (const PlyElement *element = header->elements; element < header->elements + header->element_count; element++)
        for (const PlyProperty *property = element->first; property < element->end; property++)
            bytes += element->record_count *
                     least_size(ply, property->count_type != SCALAR_NONE ? property->count_type : property->type);
    return bytes <= (double)bytes_left(ply) || input_fail_cut_off(ply->input);
}

void ply_read(MeshInput *input) {
    Ply ply = {input, .scanner = scanner_start(input)};
    if (!ply_read_header(&ply.scanner, &ply.header)) return;
    if (ply.header.encoding != PLY_TEXT) scanner_end_line(&ply.scanner);
    if (!check_size(&ply)) return;
    Scanner start = ply.scanner;
    const PlyElement *elements = ply.header.elements, *end = elements + ply.header.element_count;
    for (const PlyElement *element = elements; element < end; element++) read_element(&ply, element);
    ply.scanner = start; // for any faces that came before the vertices
    for (const PlyElement *element = elements; element < end && element->kind != PLY_VERTEX; element++)
        read_element(&ply, element);
}
