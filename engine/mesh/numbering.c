#include "mesh/numbering.h"

#include "base/context.h"
#include "mesh/hash.h"
#include "mesh/mesh.h"

#include <string.h>

void numbering_free(const LobContext *scratch, Numbering *numbering) {
    memory_free(scratch, numbering->numbers, numbering->key_count, sizeof(uint32_t));
}

/// A corner's edge, in the list of those that have the same lower vertex.
typedef struct EdgeLink {
    uint32_t higher; ///< Its other vertex.
    uint32_t next;   ///< A corner plus one, or 0 at the end of the list.
} EdgeLink;

typedef struct VertexEdges {
    uint32_t first; ///< Of the list of edges to higher vertices: a corner plus one, or 0.
    /// The latest lower vertex, plus one, whose list has an edge to this one; and the first corner with that edge.
    uint32_t lower, corner;
} VertexEdges;

/// Each list is in ascending order of corner.
static void link_edges(const LobMeshData *data, VertexEdges *vertices, EdgeLink *links) {
    for (size_t face = data->face_count; face-- > 0;) {
        const uint32_t *range = data->face_starts + face;
        for (uint32_t i = range[1]; i-- > range[0];) {
            uint32_t a = data->corners[i].vertex, b = data->corners[next_corner(range, i)].vertex;
            VertexEdges *lower = &vertices[a < b ? a : b];
            links[i] = (EdgeLink){a < b ? b : a, lower->first};
            lower->first = i + 1;
        }
    }
}

/// Gives each corner the first corner that has the same edge, and then turns those into numbers.
static void number_linked_edges(Numbering *numbering, VertexEdges *vertices, size_t count, const EdgeLink *links) {
    uint32_t *numbers = numbering->numbers;
    for (uint32_t lower = 0; lower < count; lower++) {
        for (uint32_t link = vertices[lower].first; link > 0; link = links[link - 1].next) {
            VertexEdges *higher = &vertices[links[link - 1].higher];
            if (higher->lower != lower + 1) *higher = (VertexEdges){higher->first, lower + 1, link - 1};
            numbers[link - 1] = higher->corner;
        }
    }
    for (size_t i = 0; i < numbering->key_count; i++)
        numbers[i] = numbers[i] == i ? (uint32_t)numbering->unique_count++ : numbers[numbers[i]];
}

bool number_edges(const LobContext *scratch, Numbering *numbering, const LobMeshData *data) {
    *numbering = (Numbering){memory_allocate(scratch, data->corner_count, sizeof(uint32_t)), data->corner_count};
    VertexEdges *vertices = memory_allocate(scratch, data->vertex_count, sizeof *vertices);
    EdgeLink *links = memory_allocate(scratch, data->corner_count, sizeof *links);
    bool has_memory = numbering->numbers && vertices && links;
    if (has_memory) {
        link_edges(data, vertices, links);
        number_linked_edges(numbering, vertices, data->vertex_count, links);
    }
    memory_free(scratch, links, data->corner_count, sizeof *links);
    memory_free(scratch, vertices, data->vertex_count, sizeof *vertices);
    return has_memory;
}

/// The bits of a corner's vertex, normal and UV.
typedef struct CornerKey {
    uint64_t words[6];
} CornerKey;

/// Adding 0 turns -0 into 0.
static CornerKey corner_key(const LobCorner *corner, bool by_uv) {
    double numbers[] = {corner->normal.x + 0.0, corner->normal.y + 0.0, corner->normal.z + 0.0,
                        by_uv ? corner->uv.x + 0.0 : 0, by_uv ? corner->uv.y + 0.0 : 0};
    CornerKey key = {{corner->vertex}};
    memcpy(key.words + 1, numbers, sizeof numbers);
    return key;
}

/// A slot holds a corner's index plus one, or 0 if it is empty.
static void number_by_hash(Numbering *numbering, uint32_t *slots, size_t mask, const LobCorner *corners, bool by_uv) {
    for (size_t i = 0; i < numbering->key_count; i++) {
        CornerKey key = corner_key(&corners[i], by_uv);
        size_t slot = hash_words(key.words, COUNT_OF(key.words)) & mask;
        for (; slots[slot]; slot = (slot + 1) & mask) {
            CornerKey other = corner_key(&corners[slots[slot] - 1], by_uv);
            if (memcmp(&key, &other, sizeof key) == 0) break;
        }
        numbering->numbers[i] = slots[slot] ? numbering->numbers[slots[slot] - 1] : (uint32_t)numbering->unique_count++;
        if (!slots[slot]) slots[slot] = (uint32_t)i + 1;
    }
}

bool number_corners(const LobContext *scratch, Numbering *numbering, const LobMeshData *data, bool by_uv) {
    *numbering = (Numbering){memory_allocate(scratch, data->corner_count, sizeof(uint32_t)), data->corner_count};
    size_t size = hash_table_size(data->corner_count);
    uint32_t *slots = numbering->numbers ? memory_allocate(scratch, size, sizeof *slots) : NULL;
    if (!slots) return false;
    number_by_hash(numbering, slots, size - 1, data->corners, by_uv);
    memory_free(scratch, slots, size, sizeof *slots);
    return true;
}
