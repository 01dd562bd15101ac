/// Impacts in a crowd. Each is answered alone, before the forces act, so none can add energy.
#include "physics/solver/crowd.h"

typedef struct Rebound {
    LobVec3 change;
    bool is_hit, lively;
} Rebound;

/// Whether the two close fast enough to be worth a closer look.
static bool is_closing(const Crowd *crowd, const ContactConstraint *grip, double closing) {
    return (closing > LOB_MIN_REST_SPEED) & (grip->distance < closing * crowd->h + CONTACT_MARGIN);
}

static bool rebound(const Crowd *crowd, ContactConstraint *grip, LobVec3 relative, ContactMaterial surface, double gain,
                    Rebound *result) {
    double closing = -lob_vec3_dot(relative, grip->normal);
    if (closing < (grip->touching ? unrest_of(surface, gain) : surface.rest_speed) ||
        grip->distance > (closing + 2 * gain) * crowd->h)
        return false;
    double speed = rebound_speed(surface, closing);
    double normal = speed > 0 ? closing + speed : greater(closing - greater(grip->distance, 0) / crowd->h, 0);
    LobVec3 slip = project_on_plane(relative, grip->normal);
    result->change =
        lob_vec3_add_scaled(lob_vec3_sub(shortened(slip, surface.friction * normal), slip), grip->normal, normal);
    result->is_hit = !grip->touching || (speed > 0 && grip->normal_impulse == 0);
    result->lively = speed > 0 && surface.bounce > 0.5;
    grip->touching = true;
    return true;
}

static void bounce_pair(Crowd *crowd, Zone *zone, Pair *pair, LobVec3 relative) {
    Member *a = &crowd->members[pair->a], *b = &crowd->members[pair->b];
    ContactMaterial surface = pair_material(&a->material, &b->material);
    Rebound result;
    if (!rebound(crowd, &pair->grip, relative, surface, greater(a->gain, b->gain), &result)) return;
    if (result.is_hit) {
        Separation gap = pair_gap(crowd, pair);
        gap.normal = pair->grip.normal;
        LobVec3 positions[] = {crowd->flights[pair->a].position, crowd->flights[pair->b].position};
        double closing = -lob_vec3_dot(relative, gap.normal);
        double time = crowd->substep * crowd->h + lesser(greater(pair->grip.distance, 0) / closing, crowd->h);
        zone->hits[zone->hit_count++] =
            make_pair_hit(crowd->slice->world, a->body, b->body, positions, &gap, time, closing);
    }
    share_out(crowd, pair->a, pair->b, pair->share, result.change);
    a->struck = b->struck = true;
    a->setting.driven |= surface.bounce > 1;
    zone->lively |= result.lively;
}

void bounce_pairs(Crowd *crowd, Zone *zone) {
    for (size_t i = zone->done; i < zone->inner.count; i++) {
        Pair *pair = &zone->inner.pairs[i];
        fetch_later_pair(pair);
        if (pair->grip.distance == INFINITY) {
            if (!has_joined(crowd, pair->a) || !has_joined(crowd, pair->b)) continue;
            measure_pair(crowd, pair);
        }
        LobVec3 relative = pair_velocity(crowd, pair);
        double closing = -lob_vec3_dot(relative, pair->grip.normal);
        if (!(is_closing(crowd, &pair->grip, closing) & (closing >= (float)pair->grip.touching * pair->unrest)))
            continue;
        zone->done = i;
        if (!has_room_for_hits(zone, 1)) return;
        bounce_pair(crowd, zone, pair, relative);
    }
}

static void bounce_rest(Crowd *crowd, Zone *zone, Rest *rest, LobVec3 relative) {
    Member *member = &crowd->members[rest->member];
    const Contact *touch = &rest->touch;
    CollisionProxy traveller = member_traveller(crowd, member);
    ContactMaterial surface = collider_material(&traveller, touch->collider);
    Rebound result;
    if (!rebound(crowd, &rest->grip, relative, surface, member->gain, &result)) return;
    if (result.is_hit)
        zone->hits[zone->hit_count++] = make_collider_hit(
            &traveller, &(ColliderHit){touch->collider, crowd->substep * crowd->h,
                                       -lob_vec3_dot(relative, touch->separation.normal), touch->separation.point,
                                       touch->separation.normal, crowd->flights[rest->member].position});
    share_out(crowd, rest->member, NULL_INDEX, 1, result.change);
    member->struck = true;
    member->setting.driven |= surface.bounce > 1;
    zone->lively |= result.lively;
}

void bounce_rests(Crowd *crowd, Zone *zone) {
    for (; zone->done < zone->rests.count; zone->done++) {
        Rest *rest = &zone->rests.rests[zone->done];
        LobVec3 relative = rest_velocity(crowd, rest);
        if (!is_closing(crowd, &rest->grip, -lob_vec3_dot(relative, rest->grip.normal))) continue;
        if (!has_room_for_hits(zone, 1)) return;
        bounce_rest(crowd, zone, rest, relative);
    }
}
