/// Back-face culling, for the meshes whose back faces are sure to be behind their front faces.
#include "mesh/mesh.h"
#include "render/project/instance.h"

#include <string.h>

/// Twice the area, in pixels, below which rounding might have turned a triangle over.
static const float MIN_DOUBLE_AREA = 0.25f;

static uint32_t corner_vertex(const LobMeshData *mesh, size_t triangle, int corner) {
    return mesh->corners[mesh->triangles[triangle].corners[corner]].vertex;
}

/// Whether the mesh is closed, and every triangle faces away from its centre. No part of such a mesh is inside out, so
/// a ray from outside meets a front face first.
static bool is_star_shaped_solid(const LobMeshData *mesh) {
    if (!((const LobMesh *)mesh)->oriented) return false;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        LobVec3 spokes[3];
        for (int k = 0; k < 3; k++)
            spokes[k] = lob_vec3_sub(mesh->vertices[corner_vertex(mesh, i, k)], mesh->bounding_sphere.center);
        if (!(lob_vec3_dot(spokes[0], lob_vec3_cross(spokes[1], spokes[2])) > 0)) return false;
    }
    return mesh->triangle_count > 0;
}

static bool keeps_handedness(const LobMatrix *m) {
    LobVec3 rows[3];
    for (int i = 0; i < 3; i++) rows[i] = lob_vec3(m->m[i][0], m->m[i][1], m->m[i][2]);
    return lob_vec3_dot(rows[0], lob_vec3_cross(rows[1], rows[2])) > 0;
}

bool can_skip_back_faces(Projector *projector, const Instance *instance, Pass pass) {
    const LobMeshData *mesh = instance->mesh;
    const Style *style = instance->style;
    bool hides_lines = style->hidden == HIDDEN_HIDE || (style->hidden == HIDDEN_DEFAULT && argb_is_opaque(style->fill));
    if (pass == PASS_TRANSLUCENT || (pass == PASS_LINES && !hides_lines) || style->texture) return false;
    if (!instance->is_lob_mesh || !instance->is_affine || instance->triangle_count < mesh->triangle_count) return false;
    LobSphere sphere = transform_sphere(&instance->to_eye, mesh->bounding_sphere);
    if (!(-sphere.center.z - sphere.radius >= projector->projection.near) || !keeps_handedness(&instance->to_eye))
        return false;
    if (projector->last_solid.mesh != mesh) {
        projector->last_solid.mesh = mesh;
        projector->last_solid.is_star_shaped = is_star_shaped_solid(mesh);
    }
    return projector->last_solid.is_star_shaped;
}

void find_front_vertices(const LobMeshData *mesh, const LineEnd *ends, bool *is_in_front) {
    memset(is_in_front, false, mesh->vertex_count);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        uint32_t a = corner_vertex(mesh, i, 0), b = corner_vertex(mesh, i, 1), c = corner_vertex(mesh, i, 2);
        // Y is down on the screen, so a back face has a positive area.
        float area =
            (ends[b].x - ends[a].x) * (ends[c].y - ends[a].y) - (ends[c].x - ends[a].x) * (ends[b].y - ends[a].y);
        bool may_face_eye = area < MIN_DOUBLE_AREA;
        is_in_front[a] |= may_face_eye;
        is_in_front[b] |= may_face_eye;
        is_in_front[c] |= may_face_eye;
    }
}
