#include "shapes/mass.h"

#include "math/principal_axes.h"
#include "shapes/hull.h"

/// A hull's centroid is the middle of its bounds if it is this near, relative to their size.
static const double CENTROID_ROUNDING = 1e-14;

/// What parts may share the mass by. The first that any part has is used.
typedef enum Measure { BY_VOLUME, BY_AREA, BY_LENGTH, BY_COUNT, MEASURE_COUNT } Measure;

typedef struct Part {
    /// An area is that of the section in a flat world. Otherwise it is that of a plate, and matters only for one.
    double measures[MEASURE_COUNT];
    LobVec3 center;
    Symmetric3 covariance; ///< The mean of r r^T, with r measured from `center`.
} Part;

static Part capsule_part(LobCapsule capsule) {
    LobVec3 axis = lob_vec3_sub(capsule.b, capsule.a);
    double r = capsule.radius, length = lob_vec3_length(axis), disc = LOB_PI * r * r;
    Part part = {{disc * (length + 4 * r / 3), disc + 2 * r * length, length, 1},
                 lob_vec3_add_scaled(capsule.a, axis, 0.5)};
    double tube = length > 0 ? length / (length + 4 * r / 3) : 0, caps = 1 - tube; // shares of the mass
    double across = r * r * (tube / 4 + caps / 5);
    double along = tube * length * length / 12 + caps * (r * r / 5 + 3 * r * length / 8 + length * length / 4);
    for (int i = 0; i < 3; i++) part.covariance.m[i][i] = across;
    symmetric_add_outer(&part.covariance, lob_vec3_normalized(axis), along - across);
    return part;
}

static Part box_part(const LobBox *box, bool flat) {
    LobVec3 size = box->size;
    double area = flat ? size.x * size.y : size.x * size.y + size.y * size.z + size.z * size.x;
    Part part = {{size.x * size.y * size.z, area, size.x + size.y + (flat ? 0 : size.z), 1}, box->center};
    for (int i = 0; i < 3; i++) {
        LobVec3 edge = lob_vec3_mul(size, lob_vec3(i == 0, i == 1, i == 2));
        symmetric_add_outer(&part.covariance, lob_quat_rotate(box->rotation, edge), 1.0 / 12);
    }
    return part;
}

/// Integrals of 1, r and r r^T.
typedef struct Integrals {
    double measure;
    LobVec3 first;
    Symmetric3 second;
} Integrals;

/// Adds a triangle, or the tetrahedron between it and the origin.
static void add_simplex(Integrals *sums, Triangle t, bool is_triangle) {
    LobVec3 cross = triangle_cross(&t), total = lob_vec3_add(lob_vec3_add(t.a, t.b), t.c);
    double measure = is_triangle ? lob_vec3_length(cross) / 2 : lob_vec3_dot(t.a, cross) / 6;
    double corners = is_triangle ? 3 : 4;
    sums->measure += measure;
    sums->first = lob_vec3_add_scaled(sums->first, total, measure / corners);
    const LobVec3 terms[] = {t.a, t.b, t.c, total};
    for (int i = 0; i < 4; i++) symmetric_add_outer(&sums->second, terms[i], measure / (corners * (corners + 1)));
}

static double zero_if_within(double value, double tolerance) {
    return fabs(value) <= tolerance ? 0 : value;
}

static Part hull_part(const LobHull *hull, bool flat) {
    LobBounds bounds = lob_shape_bounds(&hull->surface);
    LobVec3 origin = bounds_center(bounds), size = lob_vec3_sub(bounds.max, bounds.min);
    bool is_plate = hull_is_polygon(hull);
    Integrals sums = {0};
    for (const HullFace *face = hull->faces; face < hull->faces + (is_plate ? 1 : hull->face_count); face++)
        for (uint32_t i = 2; i < face->count; i++)
            add_simplex(&sums,
                        (Triangle){lob_vec3_sub(hull_corner(hull, face, 0), origin),
                                   lob_vec3_sub(hull_corner(hull, face, i - 1), origin),
                                   lob_vec3_sub(hull_corner(hull, face, i), origin)},
                        is_plate);
    LobVec3 mean = lob_vec3_scale(sums.first, 1 / sums.measure), rounding = lob_vec3_scale(size, CENTROID_ROUNDING);
    mean = lob_vec3(zero_if_within(mean.x, rounding.x), zero_if_within(mean.y, rounding.y),
                    zero_if_within(mean.z, rounding.z));
    Part part = {{[BY_COUNT] = 1}, lob_vec3_add(origin, mean)};
    part.measures[is_plate ? BY_AREA : BY_VOLUME] = sums.measure;
    if (flat && !is_plate) part.measures[BY_AREA] = sums.measure / size.z;
    symmetric_add_scaled(&part.covariance, &sums.second, 1 / sums.measure);
    symmetric_add_outer(&part.covariance, mean, -1);
    return part;
}

static Part part_of(const LobShape *shape, bool flat) {
    if (shape->kind == LOB_SHAPE_BOX) return box_part(&shape->box, flat);
    return shape->kind == LOB_SHAPE_HULL ? hull_part(shape->hull, flat) : capsule_part(shape_as_capsule(shape));
}

/// Adds a part to a whole, by the parallel axis theorem. Only the measure `by` is kept up.
static void add_part(Part *whole, const Part *part, Measure by) {
    whole->measures[by] += part->measures[by];
    double share = part->measures[by] / whole->measures[by];
    LobVec3 offset = lob_vec3_sub(part->center, whole->center);
    Symmetric3 covariance = {0};
    symmetric_add_scaled(&covariance, &whole->covariance, 1 - share);
    symmetric_add_scaled(&covariance, &part->covariance, share);
    symmetric_add_outer(&covariance, offset, share * (1 - share));
    whole->covariance = covariance;
    whole->center = lob_vec3_add_scaled(whole->center, offset, share);
}

MassProperties mass_properties(const LobShape *parts, size_t count, bool flat) {
    Part whole = {0};
    for (Measure by = flat ? BY_AREA : BY_VOLUME; by < MEASURE_COUNT; by++) {
        for (size_t i = 0; i < count; i++) {
            Part part = part_of(&parts[i], flat);
            if (part.measures[by] > 0) add_part(&whole, &part, by);
        }
        if (whole.measures[by] > 0) break;
    }
    if (flat) {
        double moment = whole.covariance.m[0][0] + whole.covariance.m[1][1];
        return (MassProperties){{whole.center.x, whole.center.y, 0}, lob_quat_identity(), {moment, moment, moment}};
    }
    PrincipalAxes principal = principal_axes(whole.covariance);
    LobVec3 v = principal.values;
    return (MassProperties){whole.center, principal.rotation, {v.y + v.z, v.x + v.z, v.x + v.y}};
}
