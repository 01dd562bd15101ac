/// `world:predict`.
#include "bind/physics/group.h"
#include "bind/physics/objects/body.h"
#include "bind/physics/queries/queries.h"

enum { DEFAULT_SAMPLES = 60, MAX_SAMPLES = 1000000 };
/// The stack indices of `world_predict`: four arguments, then its own values.
enum { WORLD = 1, BODY, SECONDS, SAMPLES, GROUP, SHAPES, FORECAST, POINTS, HITS };

static void destroy(void *self) {
    LobForecast *forecast = self;
    lob_world_destroy(forecast->world);
    forecast->world = NULL;
}

const BindType forecast_type = {"forecast", .destroy = destroy};

typedef struct Prediction {
    LobForecast *forecast;
    double clock_offset; ///< Seconds to add to a time in the forecast to get the world's time.
    double seconds, reached;
    HitTrend trend;
    lua_Integer point_count, hit_count;
    LobVec3 last_point;
} Prediction;

/// Reads a body, or a body's options. A group named in the options is kept at GROUP, so that its number stays valid.
/// Leaves the list of shapes, or nil, at SHAPES.
static LobBodyDef check_predicted_body(lua_State *L) {
    LobBodyDef def;
    if (is_body(L, BODY)) {
        check_same_world(L, BODY, WORLD);
        load_object(L, BODY, &def);
        lua_getiuservalue(L, BODY, OBJECT_SHAPE);
    } else {
        if (!lua_istable(L, BODY)) bind_type_error(L, BODY, "a body or a body's options");
        def = check_body_options(L, BODY);
        def.filter = check_query_filter(L, BODY);
        def.filter.layer = check_query_layer(L, BODY);
        if (push_option(L, BODY, "group")) {
            def.group = push_group(L, WORLD);
            lua_replace(L, GROUP);
        }
    }
    lua_settop(L, SHAPES);
    return def;
}

static void add_point(lua_State *L, Prediction *prediction, LobVec3 point) {
    push_vec3(L, point);
    lua_rawseti(L, POINTS, ++prediction->point_count);
    prediction->last_point = point;
}

static bool same_point(LobVec3 a, LobVec3 b) {
    return lob_vec3_is_zero(lob_vec3_sub(a, b));
}

static void add_hit(lua_State *L, Prediction *prediction, LobHit hit) {
    hit.time += prediction->clock_offset;
    push_hit(L, &hit);
    if (!lua_istable(L, BODY)) {
        lua_pushvalue(L, BODY);
        lua_setfield(L, -2, "body");
    }
    push_collider(L, WORLD, lob_forecast_collider(hit.other.collider));
    set_other_fields(L, &hit);
    lua_rawseti(L, HITS, ++prediction->hit_count);
}

static void advance(lua_State *L, Prediction *prediction, double goal) {
    LobForecast forecast = *prediction->forecast;
    LobError error;
    bind_ensure(L, step_interruptibly(forecast.world, goal - prediction->reached, &error), &error);
    prediction->reached = goal;
    LobVec3 end = lob_body_get(forecast.body).position;
    size_t count;
    const LobHit *hits = lob_world_hits(forecast.world, &count);
    size_t total = (size_t)prediction->hit_count + count;
    if (total > LOB_MAX_HITS || foresees_too_many_hits(&prediction->trend, total, goal, prediction->seconds))
        bind_error(L, "a prediction may have at most %d hits", LOB_MAX_HITS);
    for (size_t i = 0; i < count; i++) {
        add_hit(L, prediction, hits[i]);
        LobVec3 point = hits[i].position;
        if (!same_point(point, prediction->last_point) && !same_point(point, end)) add_point(L, prediction, point);
    }
    add_point(L, prediction, end);
}

static void push_motion(lua_State *L, LobBodyDef def) {
    lua_createtable(L, 0, 4);
    push_vec3(L, def.position);
    lua_setfield(L, -2, "position");
    push_vec3(L, def.velocity);
    lua_setfield(L, -2, "velocity");
    push_quat(L, def.rotation);
    lua_setfield(L, -2, "rotation");
    push_vec3(L, def.spin);
    lua_setfield(L, -2, "spin");
}

int world_predict(lua_State *L) {
    check_world(L, WORLD);
    double seconds = check_range(L, SECONDS, 0, LOB_MAX_STEP);
    int samples = is_given(L, SAMPLES) ? (int)check_integer(L, SAMPLES, 2, MAX_SAMPLES) : DEFAULT_SAMPLES;
    lua_settop(L, GROUP);
    LobBodyDef def = check_predicted_body(L);
    Prediction prediction = {bind_new(L, &forecast_type, sizeof(LobForecast), 0), .seconds = seconds};
    lua_createtable(L, samples, 0);
    lua_newtable(L);
    borrow_shapes(L, SHAPES, &def);
    LobWorld *world = check_world(L, WORLD);
    LobBody original = {lua_istable(L, BODY) ? (LobId){0} : object_at(L, BODY)->id};
    LobError error;
    LobForecast forecast;
    bind_ensure(L, lob_world_forecast(world, bind_context(L), &def, original, &forecast, &error), &error);
    *prediction.forecast = forecast;
    lua_settop(L, HITS);
    prediction.clock_offset = lob_world_time(world) - lob_world_time(forecast.world);
    add_point(L, &prediction, def.position);
    for (int i = 1; i < samples; i++) advance(L, &prediction, seconds * ((double)i / (samples - 1)));
    push_motion(L, lob_body_get(forecast.body));
    destroy(prediction.forecast);
    return 3;
}
