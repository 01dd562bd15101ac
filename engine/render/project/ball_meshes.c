#include "render/project/ball_meshes.h"

#include <stdlib.h>
#include <string.h>

static void add_vertex(BallMesh *mesh, LobVec3 vertex) {
    uint32_t index = (uint32_t)mesh->data.vertex_count++;
    mesh->vertices[index] = vertex;
    mesh->corners[index] = (LobCorner){index};
}

static void add_edge(BallMesh *mesh, uint32_t a, uint32_t b) {
    mesh->edges[mesh->data.edge_count++] = (LobEdge){a, b};
}

static void add_triangle(BallMesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    if (a != b && b != c && c != a) mesh->triangles[mesh->data.triangle_count++] = (LobTriangle){{a, b, c}};
}

static void make_circle(BallMesh *mesh, uint32_t sides) {
    for (uint32_t i = 0; i < sides; i++) {
        LobVec2 at = lob_vec2_polar(0.5, 2 * LOB_PI * i / sides);
        add_vertex(mesh, lob_vec3(at.x, at.y, 0));
        add_edge(mesh, i, (i + 1) % sides);
        if (i > 0) add_triangle(mesh, 0, i - 1, i);
    }
}

static void make_meridian(BallMesh *mesh, uint32_t segments) {
    for (uint32_t i = 0; i <= segments; i++) {
        LobVec2 at = lob_vec2_polar(0.5, LOB_PI * i / segments);
        add_vertex(mesh, lob_vec3(0, at.x, at.y));
        if (i > 0) add_edge(mesh, i - 1, i);
    }
}

static void make_spoke(BallMesh *mesh) {
    add_vertex(mesh, lob_vec3(0, 0, 0));
    add_vertex(mesh, lob_vec3(0.5, 0, 0));
    add_edge(mesh, 0, 1);
}

/// The poles come first, and then the parallels from the top down.
static uint32_t sphere_vertex(uint32_t slices, uint32_t row, uint32_t column) {
    return row == 0 ? 0 : row == slices / 2 ? 1 : 2 + (row - 1) * slices + column % slices;
}

/// A sphere of half as many stacks as slices, with every `step`th line of its grid. It has faces if it has them all.
static void make_sphere(BallMesh *mesh, uint32_t slices, uint32_t step) {
    add_vertex(mesh, lob_vec3(0, 0.5, 0));
    add_vertex(mesh, lob_vec3(0, -0.5, 0));
    for (uint32_t row = 0; row < slices / 2; row++) {
        LobVec2 profile = lob_vec2_polar(0.5, 2 * LOB_PI * row / slices);
        for (uint32_t column = 0; column < slices; column++) {
            LobVec2 round = lob_vec2_polar(profile.y, 2 * LOB_PI * column / slices);
            if (row > 0) add_vertex(mesh, lob_vec3(round.y, profile.x, round.x));
            uint32_t here = sphere_vertex(slices, row, column), beside = sphere_vertex(slices, row, column + 1);
            uint32_t below = sphere_vertex(slices, row + 1, column),
                     across = sphere_vertex(slices, row + 1, column + 1);
            if (column % step == 0) add_edge(mesh, here, below);
            if (row % step == 0 && row > 0) add_edge(mesh, here, beside);
            if (step > 1) continue;
            add_triangle(mesh, here, below, across);
            add_triangle(mesh, here, across, beside);
        }
    }
}

static void make_mesh(BallMesh *mesh, BallMeshKind kind) {
    mesh->data = (LobMeshData){.vertices = mesh->vertices,
                               .edges = mesh->edges,
                               .corners = mesh->corners,
                               .triangles = mesh->triangles,
                               .bounding_sphere.radius = 0.5};
    switch (kind) {
    case CIRCLE_OF_8: make_circle(mesh, 8); break;
    case CIRCLE_OF_16: make_circle(mesh, 16); break;
    case CIRCLE_OF_24: make_circle(mesh, 24); break;
    case CAGE_OF_4_MERIDIANS: make_sphere(mesh, 12, 3); break;
    case CAGE_OF_8_MERIDIANS: make_sphere(mesh, 16, 2); break;
    case SPHERE_OF_8_SLICES: make_sphere(mesh, 8, 1); break;
    case SPHERE_OF_12_SLICES: make_sphere(mesh, 12, 1); break;
    case MERIDIAN_OF_8: make_meridian(mesh, 8); break;
    case MERIDIAN_OF_24: make_meridian(mesh, 24); break;
    default: make_spoke(mesh);
    }
}

BallMeshes *ball_meshes_create(void) {
    BallMeshes *meshes = malloc(sizeof *meshes);
    if (meshes) memset(meshes->is_made, false, sizeof meshes->is_made);
    return meshes;
}

const LobMeshData *ball_mesh(BallMeshes *meshes, BallMeshKind kind) {
    if (!meshes->is_made[kind]) make_mesh(&meshes->meshes[kind], kind);
    meshes->is_made[kind] = true;
    return &meshes->meshes[kind].data;
}
