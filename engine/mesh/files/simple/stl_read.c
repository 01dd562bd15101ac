/// Reads a text or binary STL. All the solids of a file make one mesh.
#include "mesh/files/simple/simple.h"

#include "mesh/files/io/scalars.h"
#include "mesh/files/io/scanner.h"

/// In bytes. The header is 80 of free text, which may start with "solid" too, and then the number of triangles.
enum { HEADER_SIZE = 84, TRIANGLE_SIZE = 50 };

static LobVec3 vec3_at(const char *bytes) {
    return lob_vec3(scalar_at(bytes, SCALAR_FLOAT32), scalar_at(bytes + 4, SCALAR_FLOAT32),
                    scalar_at(bytes + 8, SCALAR_FLOAT32));
}

/// The top byte of a count that is within the limit is zero, which text does not contain, unless it is UTF-16.
static bool is_binary(FileBytes contents) {
    if (contents.length < HEADER_SIZE) return false;
    uint64_t count = uint32_at(contents.bytes + HEADER_SIZE - 4);
    if (contents.length == HEADER_SIZE + TRIANGLE_SIZE * count) return true;
    return count >> 24 == 0 && memcmp(contents.bytes, "\xff\xfe", 2) != 0;
}

/// Any bytes after the last triangle are ignored.
static void read_binary(FileBytes contents, MeshDraft *draft) {
    size_t count = uint32_at(contents.bytes + HEADER_SIZE - 4);
    if (count > (contents.length - HEADER_SIZE) / TRIANGLE_SIZE)
        draft_fail(draft, "it is cut off: its header promises %zu triangles", count);
    draft_check_triangles(draft, (double)count);
    for (size_t i = 0; i < count && !draft->failed; i++) {
        const char *triangle = contents.bytes + HEADER_SIZE + TRIANGLE_SIZE * i;
        LobVec3 normal = usable_normal(vec3_at(triangle));
        for (int j = 1; j <= 3; j++)
            draft_add_corner(draft, (LobCorner){draft_add_vertex(draft, vec3_at(triangle + 12 * j)), normal});
        draft_close_face(draft);
    }
}

typedef struct Facet {
    LobVec3 normal;
    size_t corner_count;
} Facet;

static void close_facet(Scanner *scanner, Facet *facet) {
    if (facet->corner_count >= 3) draft_close_face(scanner->draft);
    else if (facet->corner_count > 0)
        draft_fail(scanner->draft, "line %zu: a facet ends with fewer than three vertices", scanner->line);
    *facet = (Facet){0};
}

static void read_facet_word(Scanner *scanner, Facet *facet) {
    MeshDraft *draft = scanner->draft;
    if (scanner_accept(scanner, "vertex")) {
        draft_add_corner(draft, (LobCorner){draft_add_vertex(draft, scanner_vec3(scanner)), facet->normal});
        draft_check_corners(draft, ++facet->corner_count);
    } else if (scanner_accept(scanner, "facet") || scanner_accept(scanner, "endfacet")) {
        close_facet(scanner, facet);
        if (scanner_accept(scanner, "normal")) facet->normal = scanner_normal(scanner);
    } else if (scanner_accept_prefix(scanner, "vertex")) {
        scanner_fail(scanner, "a plain space after 'vertex'");
    } else {
        scanner_skip_word(scanner);
    }
}

static bool accept_end(Scanner *scanner) {
    return scanner_accept_prefix(scanner, "endsolid") || scanner_accept(scanner, "end solid");
}

/// A name takes the rest of its line. Stray words after the end are no sign that the file is cut off.
static void read_text(Scanner *scanner) {
    if (!scanner_accept_prefix(scanner, "solid")) scanner_fail(scanner, "'solid'");
    Facet facet = {0};
    size_t corners_at_end = SIZE_MAX;
    for (scanner_next_line(scanner); scanner_has_more(scanner); scanner_next_line(scanner)) {
        if (scanner_accept_prefix(scanner, "solid")) {
            corners_at_end = SIZE_MAX;
            continue;
        }
        bool ends = false;
        while (scanner_has_word(scanner) && scanner_has_more(scanner) && !(ends = accept_end(scanner)))
            read_facet_word(scanner, &facet);
        if (!ends) continue;
        close_facet(scanner, &facet);
        corners_at_end = scanner->draft->corner_count;
    }
    if (corners_at_end != scanner->draft->corner_count) draft_fail(scanner->draft, "it is cut off before 'endsolid'");
}

void stl_read(MeshInput *input) {
    if (is_binary(input->contents)) {
        read_binary(input->contents, &input->draft);
        return;
    }
    Scanner scanner = scanner_start(input);
    read_text(&scanner);
}
