/// A collider changes speed in jumps, between slices. A jump that an ordinary acceleration would have made is lasting
/// contact to a body that rides on it: the body takes it too, with no hit and no hop.
#include "physics/state/slice.h"

/// A jump is taken for the acceleration of no more than so many seconds.
#define LONGEST_JOLT (1.0 / 30)

static bool may_have_jolted(const Body *body, const Collider *lift) {
    LobVec3 relative = lob_vec3_sub(lift->velocity, body->def.velocity);
    return lift->def.parent.id.world || fabs(lob_vec3_dot(relative, body->footing.normal)) > 1e-9;
}

/// Friction follows the load, which the jolt adds to or takes from. `slowing` is what it does between two jolts.
static LobVec3 slip_after(LobVec3 slip, double friction, double jolt, double slowing) {
    return jolt > 0 || lob_vec3_length(slip) > slowing ? shortened(slip, friction * jolt) : slip;
}

bool carry_rider(const LobWorld *world, const Body *body, LobBodyDef *def) {
    const Collider *lift = collider_at(world, body->footing.collider);
    if (!lift || !may_have_jolted(body, lift)) return false;
    Traveller traveller = body_traveller(world, body);
    Obstacle under;
    if (!obstacle_under(&traveller, body->footing, body->def.position, &under)) return false;
    Gap gap = gap_to(&under, traveller.form, body->def.position, 0);
    if (lob_vec3_dot(gap.normal, body->footing.normal) < 1 - 1e-12) return false;

    LobVec3 push = world_dynamics(world, &body->def.material, body->def.acceleration).push;
    LobVec3 relative = lob_vec3_sub(body->def.velocity, lift->velocity);
    double pressing = -lob_vec3_dot(push, gap.normal), jolt = -lob_vec3_dot(relative, gap.normal);
    double interval = lesser(body->steady, LONGEST_JOLT);
    // One that follows a parent's arc in straight lines also starts each a little off the end of the last.
    double skip = lift->def.parent.id.world ? pressing * interval * LONGEST_JOLT : 0;
    if (jolt > pressing * LONGEST_JOLT || -jolt > pressing * interval ||
        fabs(gap.distance) > skip + 2 * under.piece.slack)
        return false;

    double friction = surface_of(&traveller, lift).friction;
    LobVec3 slip = slip_after(across(relative, gap.normal), friction, jolt, friction * pressing * interval);
    LobVec3 position = shifted(&traveller, body->def.position, lob_vec3_scale(gap.normal, -gap.distance), 0);
    LobFlight flight = within_limits((LobFlight){position, lob_vec3_add(lift->velocity, slip)});
    def->position = flight.position;
    def->velocity = flight.velocity;
    return true;
}
