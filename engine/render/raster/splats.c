/// Decides which placed meshes are splatted, and puts them in the form that the kernel takes.
#include "render/raster/splats.h"

#include <string.h>

/// In pixels. On a wider line, a splat's square caps would show.
static const float MAX_MESH_LINE_WIDTH = 4;

void group_edges(const LobMeshData *mesh, const LobMatrix *turn, EdgeGroup *groups) {
    size_t count = drawn_edge_count(mesh);
    for (size_t i = 0; i < edge_group_count(mesh) * EDGE_GROUP_SIZE; i++) {
        LobEdge edge = mesh->edges[i < count ? i : count - 1];
        for (int end = 0; end < 2; end++) {
            LobVec3 offset = lob_vec3_sub(mesh->vertices[end ? edge.b : edge.a], mesh->bounding_sphere.center);
            offset = lob_mat4_direction(turn, offset);
            for (int axis = 0; axis < 3; axis++)
                groups[i / EDGE_GROUP_SIZE].ends[end][axis][i % EDGE_GROUP_SIZE] =
                    (float)lob_vec3_component(offset, axis);
        }
    }
}

static SplatBounds sphere_bounds(const Projection *projection, LobSphere sphere, double margin) {
    double x = sphere.center.x, y = -sphere.center.y, radius = sphere.radius;
    double near = projection->focal * perspective_scale(projection, lob_vec3(0, 0, sphere.center.z + radius));
    double far = projection->focal * perspective_scale(projection, lob_vec3(0, 0, sphere.center.z - radius));
    return (SplatBounds){projection->center.x + lesser((x - radius) * near, (x - radius) * far) - margin,
                         projection->center.y + lesser((y - radius) * near, (y - radius) * far) - margin,
                         projection->center.x + greater((x + radius) * near, (x + radius) * far) + margin,
                         projection->center.y + greater((y + radius) * near, (y + radius) * far) + margin};
}

static bool has_depth_between(const Raster *raster, const float *depths, PixelRect rect, float back, float front) {
    int found = 0;
    // A mesh's own faces are likeliest in its middle row, so the search starts there and wraps round.
    for (int height = rect.bottom - rect.top, i = height / 2; depths && i < height / 2 + height && !found; i++) {
        int y = rect.top + (i < height ? i : i - height);
        const float *row = depths + y * raster->stride;
        for (int x = rect.left; x < rect.right; x++) found |= (row[x] >= back) & (row[x] <= front);
    }
    return found;
}

/// A splat has a single depth, so its depth test is right only if no surface passes through it.
static bool meets_surface(const Raster *raster, const Projection *projection, LobSphere sphere, SplatBounds bounds) {
    if (!raster_has_depth(raster)) return false;
    PixelRect rect = {first_pixel_at(bounds.left, 0, raster->width), first_pixel_at(bounds.top, 0, raster->height),
                      first_pixel_at(bounds.right, 0, raster->width), first_pixel_at(bounds.bottom, 0, raster->height)};
    float back = (float)project_point(projection, lob_vec3(0, 0, sphere.center.z - sphere.radius)).reversed_z;
    float front = (float)project_point(projection, lob_vec3(0, 0, sphere.center.z + sphere.radius)).reversed_z;
    return has_depth_between(raster, raster->opaque_z, rect, back, front) ||
           has_depth_between(raster, raster->dimming_z, rect, back, front);
}

bool place_splat(const Raster *raster, const Projection *projection, const LobMeshData *mesh, const LobMatrix *to_eye,
                 LineStyle style, Splat *splat, SplatBounds *bounds) {
    size_t edge_count = drawn_edge_count(mesh);
    if (edge_count == 0 || edge_count > MAX_SPLAT_EDGES || style.width > MAX_MESH_LINE_WIDTH) return false;
    LobSphere sphere = transform_sphere(to_eye, mesh->bounding_sphere);
    sphere.radius *= RADIUS_SLACK;
    if (!(-sphere.center.z - sphere.radius >= projection->near && -sphere.center.z + sphere.radius <= projection->far))
        return false;
    *bounds = sphere_bounds(projection, sphere, (style.width + 1) / 2);
    if (!(bounds->right - bounds->left <= MAX_SPLAT_EDGE_LENGTH &&
          bounds->bottom - bounds->top <= MAX_SPLAT_EDGE_LENGTH))
        return false;
    if (style.hidden != HIDDEN_SHOW && meets_surface(raster, projection, sphere, *bounds)) return false;

    splat->edge_count = (int)edge_count;
    splat->side = (float)greater(bounds->right - bounds->left, bounds->bottom - bounds->top);
    splat->radius = (float)sphere.radius;
    splat->style = style;
    for (int row = 0; row < 3; row++) {
        splat->center[row] = (float)lob_vec3_component(sphere.center, row);
        for (int column = 0; column < 3; column++)
            splat->axes[row][column] = (float)(to_eye->m[row][column] * mesh->bounding_sphere.radius);
    }
    // Floats have less range than doubles.
    return isnormal(splat->radius) && projection->focal < MAX_SPLAT_ZOOM &&
           projection->focal < MAX_SPLAT_ZOOM * -(sphere.center.z + sphere.radius) &&
           isfinite(splat->center[0] + splat->center[1] + splat->center[2]);
}

void edge_cache_empty(EdgeCache *cache) {
    memset(cache->slots, 0, sizeof cache->slots);
    cache->used = 0;
}

const EdgeGroup *edge_cache_get(EdgeCache *cache, const LobMeshData *mesh) {
    size_t slot = ((uint64_t)(uintptr_t)mesh * 0x9e3779b97f4a7c15 >> 32) % EDGE_CACHE_SLOTS;
    if (cache->slots[slot].mesh == mesh) return cache->slots[slot].edges;
    // The ends are scaled to a sphere of radius 1, so that they fit in floats whatever the mesh's size.
    LobMatrix to_unit = lob_matrix_identity(4);
    for (int i = 0; i < 3; i++) to_unit.m[i][i] = 1 / mesh->bounding_sphere.radius;
    EdgeGroup *edges = cache->groups + cache->used;
    group_edges(mesh, &to_unit, edges);
    cache->used += edge_group_count(mesh);
    cache->slots[slot].mesh = mesh;
    return cache->slots[slot].edges = edges;
}
