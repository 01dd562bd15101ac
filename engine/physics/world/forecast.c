/// Forecasts: a world of one body and copies of another world's colliders.
#include "physics/impacts/riding.h"
#include "physics/state/collider_tree.h"
#include "physics/state/validation.h"

static bool copy_colliders(const LobWorld *from, LobWorld *to, const Body *original, LobError *error) {
    EACH (const Collider, collider, &from->colliders) {
        const Body *parent = find_body(collider->def.parent);
        if (parent && parent == original) continue;
        LobCollider handle = {id_of(from, collider)};
        LobColliderDef def = collider->def;
        LobFlight motion = clamp_flight((LobFlight){
            lob_collider_offset(handle), parent ? lob_vec3_add(def.velocity, parent->def.velocity) : def.velocity});
        def.position = motion.position;
        def.velocity = motion.velocity;
        def.parent = (LobBody){0};
        Collider *copy = find_collider(lob_collider_create(to, &def, error));
        if (!copy) return false;
        copy->original = handle;
        copy->repositioned = collider->repositioned || parent;
    }
    return true;
}

bool lob_world_forecast(LobWorld *world, const LobContext *context, const LobBodyDef *def, LobBody original,
                        LobForecast *forecast, LobError *error) {
    const Body *model = original.id.world == world ? find_body(original) : NULL;
    *forecast = (LobForecast){lob_world_create(context, &world->def, error)};
    if (!forecast->world) return false;
    forecast->world->time = world->time;
    LobBodyDef start = *def;
    if (model && model->riding && lob_vec3_equal(def->position, model->def.position) &&
        lob_vec3_equal(def->velocity, model->def.velocity)) {
        collider_tree_prepare_query(world);
        carry_rider(world, model, &start);
    }
    if (copy_colliders(world, forecast->world, model, error))
        forecast->body = lob_body_create(forecast->world, &start, error);
    if (lob_body_exists(forecast->body)) return true;
    lob_world_destroy(forecast->world);
    *forecast = (LobForecast){0};
    return false;
}

LobCollider lob_forecast_collider(LobCollider collider) {
    const Collider *copy = find_collider(collider);
    return copy ? copy->original : (LobCollider){0};
}
