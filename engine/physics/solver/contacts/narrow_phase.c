#include "physics/solver/contacts/narrow_phase.h"

#include "physics/solver/contacts/contact_finder.h"
#include "physics/solver/state/poses.h"
#include "physics/state/character.h"

/// Ratio to the smaller body's size. Two bodies that have moved less keep their contact without measuring it again.
#define MAX_STALENESS_RATIO 0.05

static const ContactConstraint *find_old(const ContactFinder *finder, uint32_t other, int part_a, int part_b) {
    Range range = finder->body->contacts;
    for (uint32_t i = range.first; i < range.first + range.count; i = next_contact(finder->old_words, i)) {
        const ContactConstraint *old = contact_at(finder->old_words, i);
        if (old->other == other && old->side == SIDE_BODY && old->parts[0] == part_a && old->parts[1] == part_b)
            return old;
    }
    return NULL;
}

/// The quick way, for the commonest pair in a pit. False unless the two are spheres within the margin.
static bool measure_near_spheres(const ContactFinder *finder, const Encounter *encounter, Manifold *manifold) {
    const ConvexPiece *a = encounter->a, *b = encounter->b;
    if (!is_sphere(a) || !is_sphere(b)) return false;
    LobVec3 apart = lob_vec3_sub(a->core.a, b->core.a);
    double length = magnitude(apart), separation = length - a->radius - b->radius;
    manifold->normal = lob_vec3_scale(apart, 1 / length);
    manifold->count = 1;
    manifold->points[0] = (ManifoldPoint){lob_vec3_add_scaled(a->core.a, manifold->normal, -a->radius), separation};
    return separation <= margin_of(finder, encounter) && separation > -encounter->size / 4;
}

static ContactConstraint *add_pair_contact(const ContactFinder *finder, const Encounter *encounter, const SolverBody *b,
                                           Manifold *manifold, double lead) {
    const SolverBody *a = finder->body;
    // A tracked pair acts at one point in space, which conserves angular momentum.
    if (finder->group->tracked) lead = 0;
    double closing = -lob_vec3_dot(lob_vec3_sub(a->velocity, b->velocity), manifold->normal);
    for (ManifoldPoint *point = manifold->points; point < manifold->points + manifold->count; point++)
        point->point = lob_vec3_add_scaled(point->point, manifold->normal, (closing * lead - point->separation) / 2);
    ContactConstraint *contact = add_contact(finder, manifold, encounter->old, encounter->size, a->turns || b->turns);
    if (contact) contact->lead = (float)lead;
    return contact;
}

static float friction_with_character(const ContactFinder *finder, const SolverBody *a, const SolverBody *b,
                                     const ContactConstraint *contact) {
    const LobWorld *world = finder->group->slice->world;
    LobVec3 normal = from_float3(contact->normal);
    return (float)greater(a->walks ? character_friction(world, a->body, normal, 1) : 0,
                          b->walks ? character_friction(world, b->body, lob_vec3_negate(normal), 1) : 0);
}

/// False if the zone must wait for room.
static bool collide_parts(const ContactFinder *finder, Encounter *encounter, uint32_t index, int part_a, int part_b) {
    const SolverBody *a = finder->body, *b = &finder->group->bodies[index];
    const ContactConstraint *old = encounter->old = find_old(finder, b->slot, part_a, part_b);
    float staleness = old ? old->staleness + a->motion + b->motion : 0;
    ContactConstraint *contact;
    if (old && old->turning && old->lead == 0 && !finder->group->tracked &&
        staleness + encounter->swing + largest_component(encounter->travel) < MAX_STALENESS_RATIO * encounter->size) {
        contact = recycle_contact(finder, old);
        if (!contact) return false;
        contact->staleness = staleness;
    } else {
        Manifold manifold;
        double lead = 0;
        if (!measure_near_spheres(finder, encounter, &manifold) &&
            !measure_encounter(finder, encounter, &manifold, &lead))
            return true;
        contact = add_pair_contact(finder, encounter, b, &manifold, lead);
        if (!contact) return false;
    }
    contact->b = index;
    contact->other = b->slot;
    contact->parts[0] = (uint8_t)part_a, contact->parts[1] = (uint8_t)part_b;
    contact->friction =
        a->walks || b->walks ? friction_with_character(finder, a, b, contact) : (a->friction + b->friction) / 2;
    contact->rolling_arm = a->rolling_arm > b->rolling_arm ? a->rolling_arm : b->rolling_arm;
    return true;
}

static bool collide_compounds(const ContactFinder *finder, Encounter encounter, uint32_t index) {
    const SolverBody *a = finder->body, *b = &finder->group->bodies[index];
    Frame frame_a = solver_frame(a), frame_b = solver_frame(b);
    double reach = margin_of(finder, &encounter) + encounter.swing + magnitude(encounter.travel);
    ConvexPiece piece_a, piece_b;
    LobBounds bounds[LOB_MAX_BODY_SHAPES], whole = bounds_empty();
    for (int j = 0; j < b->part_count; j++) {
        place_part(&piece_b, &b->body->geometry, j, &frame_b);
        whole = bounds_union(whole, bounds[j] = piece_bounds(&piece_b));
    }
    encounter.a = &piece_a, encounter.b = &piece_b;
    for (int i = 0; i < a->part_count; i++) {
        place_part(&piece_a, &a->body->geometry, i, &frame_a);
        LobBounds own = bounds_grown(piece_bounds(&piece_a), reach);
        for (int j = 0; j < b->part_count && bounds_overlap(own, whole); j++) {
            if (!bounds_overlap(own, bounds[j])) continue;
            place_part(&piece_b, &b->body->geometry, j, &frame_b);
            if (!collide_parts(finder, &encounter, index, i, j)) return false;
        }
    }
    return true;
}

static bool collide_bodies(const ContactFinder *finder, uint32_t index) {
    const SolverBody *a = finder->body, *b = &finder->group->bodies[index];
    LobVec3 velocity = lob_vec3_sub(a->velocity, b->velocity);
    Encounter encounter = {&a->piece,
                           &b->piece,
                           velocity,
                           {0, 0, 0},
                           lob_vec3_scale(velocity, finder->horizon),
                           (a->swing + b->swing) * finder->horizon,
                           a->size < b->size ? a->size : b->size};
    if (a->turns || b->turns) {
        encounter.velocity = lob_vec3_sub(velocity, lob_vec3_cross(b->spin, lob_vec3_sub(a->center, b->center)));
        encounter.spin = lob_vec3_sub(a->spin, b->spin);
    }
    return a->part_count + b->part_count == 2 ? collide_parts(finder, &encounter, index, 0, 0)
                                              : collide_compounds(finder, encounter, index);
}

void retire_contacts(Group *group, Zone *zone) {
    (void)group;
    ContactStream spare = zone->old_contacts;
    zone->old_contacts = zone->contacts;
    zone->contacts = (ContactStream){spare.words, 0, spare.capacity};
}

static bool find_body_contacts(Group *group, Zone *zone, uint32_t index) {
    SolverBody *body = &group->bodies[index];
    ContactFinder finder = {group, zone, index, body, zone->old_contacts.words, 1, 1, INFINITY, pose_interval(group)};
    if (group->pose_time == 0) {
        double ratio = body->contacts.count > 0 ? lesser(group->h / body->last_substep, 1) : 1;
        finder.old_words = group->slice->world->contact_cache;
        finder.compression_scale = ratio * ratio;
        finder.force_scale = old_force_scale(group, body);
        finder.max_force = body->max_force;
    }
    finder.sag = magnitude(group->drives[index].acceleration) * finder.horizon * finder.horizon;
    if (body->size == 0) finder.sag += CONTACT_MARGIN;
    for (uint32_t i = 0; i < body->partners.count; i++)
        if (!collide_bodies(&finder, group->partners[body->partners.first + i] - group->first)) return false;
    return find_collider_contacts(&finder);
}

static void fetch_for(const Group *group, const SolverBody *body) {
    for (uint32_t i = 0; i < body->contacts.count; i += CACHE_LINE / sizeof(uint32_t))
        __builtin_prefetch(group->slice->world->contact_cache + body->contacts.first + i);
    for (uint32_t i = 0; i < body->partners.count; i++) {
        const char *partner = (const char *)&group->bodies[group->partners[body->partners.first + i] - group->first];
        for (size_t offset = 0; offset < offsetof(SolverBody, piece.center) + sizeof(Segment); offset += CACHE_LINE)
            __builtin_prefetch(partner + offset);
    }
}

void find_zone_contacts(Group *group, Zone *zone) {
    for (; zone->first + zone->done < zone->end; zone->done++) {
        uint32_t index = zone->first + (uint32_t)zone->done, first = (uint32_t)zone->contacts.count;
        if (index + 2 < zone->end && group->pose_time == 0) fetch_for(group, &group->bodies[index + 2]);
        if (!find_body_contacts(group, zone, index)) {
            zone->contacts.count = first;
            return;
        }
        group->bodies[index].contacts = (Range){first, (uint32_t)zone->contacts.count - first};
    }
}
