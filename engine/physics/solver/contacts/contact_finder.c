#include "physics/solver/contacts/contact_finder.h"

/// Cosine. A contact whose normal has turned by more is a new one.
#define SAME_OLD_COSINE 0.9
/// Ratio to the smaller body's size. An overlap this deep keeps its normal rather than flip, so that a crushed body
/// stays on its side.
#define DEEP_RATIO 0.25

/// Ratio to the smaller body's size. A point that has moved farther is a new one.
#define SAME_POINT_RATIO 0.2

static Separation find_axis(const Encounter *encounter, double limit) {
    const ContactConstraint *old = encounter->old;
    LobVec3 hint = old ? from_float3(old->normal) : lob_vec3(0, 0, 0);
    Separation separation = separation_between(encounter->a, encounter->b, hint, limit);
    if (!old || !old->touching || separation.distance > -DEEP_RATIO * encounter->size ||
        lob_vec3_dot(separation.normal, hint) > SAME_OLD_COSINE)
        return separation;
    return separation_along(encounter->a, encounter->b, hint);
}

bool keep_near_points(const ContactFinder *finder, const Encounter *encounter, Manifold *manifold) {
    // A body pivots about its deepest point, which brings the others down faster than they now move.
    double margin = margin_of(finder, encounter) + encounter->swing / 2;
    double closing = -lob_vec3_dot(encounter->velocity, manifold->normal);
    LobVec3 tipping = lob_vec3_cross(encounter->spin, manifold->normal);
    int kept = 0;
    for (int i = 0; i < manifold->count; i++) {
        ManifoldPoint point = manifold->points[i];
        double speed = closing + lob_vec3_dot(tipping, lob_vec3_sub(point.point, finder->body->center));
        manifold->points[kept] = point;
        kept += point.separation < margin + greater(speed, greater(closing, 0)) * finder->horizon;
    }
    manifold->count = kept;
    return kept > 0;
}

bool measure_encounter(const ContactFinder *finder, const Encounter *encounter, Manifold *manifold, double *lead) {
    double reach = margin_of(finder, encounter) + encounter->swing, slop = SLOP_RATIO * encounter->size;
    Separation separation = find_axis(encounter, reach);
    *lead = 0;
    if (separation.distance <= reach || encounter->b->kind == PIECE_PLANE) {
        if (!(separation.distance <= reach + greater(-lob_vec3_dot(encounter->travel, separation.normal), 0)))
            return false;
        find_manifold(encounter->a, encounter->b, &separation, slop, manifold);
        return keep_near_points(finder, encounter, manifold);
    }
    // The plane between two things that are far apart is not where they will meet, if they do.
    if (!(separation.distance - reach < -lob_vec3_dot(encounter->travel, separation.normal))) return false;
    ConvexPiece moved = *encounter->a;
    double fraction = advance_piece(&moved, encounter->travel, encounter->b, reach, &separation);
    if (fraction > 1) return false;
    find_manifold(&moved, encounter->b, &separation, slop, manifold);
    LobVec3 back = lob_vec3_scale(encounter->travel, -fraction);
    for (ManifoldPoint *point = manifold->points; point < manifold->points + manifold->count; point++) {
        point->point = lob_vec3_add(point->point, back);
        point->separation += lob_vec3_dot(back, manifold->normal);
    }
    *lead = fraction * finder->horizon;
    return keep_near_points(finder, encounter, manifold);
}

/// Keeps the two ends of what is left in the plane.
static void flatten_manifold(Manifold *manifold) {
    manifold->normal = lob_vec3_normalized(flattened(manifold->normal));
    LobVec3 along = {-manifold->normal.y, manifold->normal.x, 0};
    ManifoldPoint low = manifold->points[0], high = low;
    for (const ManifoldPoint *point = manifold->points; point < manifold->points + manifold->count; point++) {
        if (lob_vec3_dot(lob_vec3_sub(point->point, low.point), along) < 0) low = *point;
        if (lob_vec3_dot(lob_vec3_sub(point->point, high.point), along) > 0) high = *point;
    }
    low.point.z = high.point.z = 0;
    double width = lob_vec3_distance(low.point, high.point);
    manifold->count = width > MIN_GAP_RATIO * largest_component(low.point) ? 2 : 1;
    manifold->points[0] = low, manifold->points[1] = high;
}

static void swap_points(Manifold *manifold, int first, int second) {
    ManifoldPoint swapped = manifold->points[first];
    manifold->points[first] = manifold->points[second];
    manifold->points[second] = swapped;
}

/// Of too many points, keeps those that the old contact had, since another choice would jolt a body at rest. A point
/// that has become deeper than them all replaces the least loaded. False if they are not all still there.
static bool keep_old_points(Manifold *manifold, const ContactConstraint *old, LobVec3 center, double size) {
    if (!old || !old->pressed || old->point_count < MAX_MANIFOLD_POINTS) return false;
    const ManifoldPoint *points = manifold->points;
    int lightest = 0, deepest = 0;
    for (int i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        LobVec3 last = lob_vec3_add(center, from_float3(old->points[i].offset));
        double least = INFINITY;
        for (int k = i; k < manifold->count; k++) {
            double square = lob_vec3_length2(lob_vec3_sub(points[k].point, last));
            if (square < least) least = square, swap_points(manifold, i, k);
        }
        if (least > SAME_POINT_RATIO * SAME_POINT_RATIO * size * size) return false;
        if (old->points[i].force < old->points[lightest].force) lightest = i;
        if (points[i].separation < points[deepest].separation) deepest = i;
    }
    double to_beat = points[deepest].separation - SLOP_RATIO * size / 8;
    for (int k = MAX_MANIFOLD_POINTS; k < manifold->count; k++)
        if (points[k].separation < to_beat) to_beat = points[k].separation, swap_points(manifold, lightest, k);
    manifold->count = MAX_MANIFOLD_POINTS;
    return true;
}

/// Each old point's force and compression go to the nearest new point.
static void take_over(ContactConstraint *contact, const ContactConstraint *old, float compression_scale) {
    contact->touching = old->touching;
    contact->pressed = old->pressed;
    contact->yielding = old->yielding;
    contact->friction_force = old->friction_force;
    contact->torque = old->torque;
    for (const ContactPoint *from = old->points; from < old->points + old->point_count; from++) {
        ContactPoint *nearest = contact->points;
        float least = INFINITY;
        for (ContactPoint *to = contact->points;
             contact->point_count > 1 && to < contact->points + contact->point_count; to++) {
            float x = to->offset.x - from->offset.x, y = to->offset.y - from->offset.y,
                  z = to->offset.z - from->offset.z;
            float square = x * x + y * y + z * z;
            if (square < least) least = square, nearest = to;
        }
        nearest->force += from->force;
        nearest->compression = (float)greater(nearest->compression, from->compression * compression_scale);
    }
}

/// A force from a far shorter substep is mostly noise, and one far above the island's weight is from a load that has
/// gone. Either would throw the bodies apart.
static void limit_old_forces(const ContactFinder *finder, ContactConstraint *contact) {
    double load = 0;
    for (int i = 0; i < contact->point_count; i++) load += contact->points[i].force;
    if (finder->force_scale == 1 && load <= finder->max_force) return;
    float scale = load > finder->max_force ? 0 : (float)finder->force_scale;
    contact->friction_force = to_float3(lob_vec3_scale(from_float3(contact->friction_force), scale));
    contact->torque = to_float3(lob_vec3_scale(from_float3(contact->torque), scale));
    for (int i = 0; i < contact->point_count; i++)
        contact->points[i].force *= scale, contact->points[i].compression *= scale;
}

static void find_allowance(ContactConstraint *contact) {
    for (ContactPoint *point = contact->points; point < contact->points + contact->point_count; point++) {
        point->compression = (float)lesser(point->compression, greater(-point->separation, 0));
        contact->allowance = (float)greater(contact->allowance, allowance_at(point));
    }
}

static ContactConstraint *append_contact(Zone *zone, int point_count) {
    ContactStream *stream = &zone->contacts;
    size_t start = stream->count, end = start + contact_words(point_count);
    if (!has_room(zone, &stream->words, &stream->capacity, end, sizeof *stream->words)) return NULL;
    stream->count = end;
    return contact_at(stream->words, start);
}

ContactConstraint *add_contact(const ContactFinder *finder, Manifold *manifold, const ContactConstraint *old,
                               double size, bool turning) {
    if (finder->group->slice->world->def.flat) flatten_manifold(manifold);
    if (!turning) merge_manifold(manifold, SLOP_RATIO * size);
    else if (manifold->count > MAX_MANIFOLD_POINTS && !keep_old_points(manifold, old, finder->body->center, size))
        reduce_manifold(manifold);
    ContactConstraint *contact = append_contact(finder->zone, manifold->count);
    if (!contact) return NULL;
    if (old && lob_vec3_dot(from_float3(old->normal), manifold->normal) < SAME_OLD_COSINE) old = NULL;
    *contact = (ContactConstraint){finder->index, .point_count = (uint8_t)manifold->count, .turning = turning,
                                   .normal = to_float3(manifold->normal),
                                   .slop = (float)(size > 0 ? SLOP_RATIO * size : CONTACT_MARGIN)};
    for (int i = 0; i < manifold->count; i++) {
        const ManifoldPoint *point = &manifold->points[i];
        contact->points[i] =
            (ContactPoint){to_float3(lob_vec3_sub(point->point, finder->body->center)), (float)point->separation};
    }
    if (old) take_over(contact, old, (float)finder->compression_scale);
    limit_old_forces(finder, contact);
    find_allowance(contact);
    return contact;
}

ContactConstraint *recycle_contact(const ContactFinder *finder, const ContactConstraint *old) {
    ContactConstraint *contact = append_contact(finder->zone, old->point_count);
    if (!contact) return NULL;
    *contact = *old;
    contact->a = finder->index;
    contact->allowance = 0;
    for (int i = 0; i < old->point_count; i++) {
        contact->points[i] = old->points[i];
        contact->points[i].compression *= (float)finder->compression_scale;
    }
    limit_old_forces(finder, contact);
    find_allowance(contact);
    return contact;
}
