/// `lob.key`, `lob.mouse` and `lob.pad`.
#include "scene/api/api.h"
#include "scene/input/input_names.h"

static const double DEAD_ZONE = 0.15; ///< As a fraction of an axis's full travel.

#define DEVICE lua_upvalueindex(1)
#define KNOWN_NAMES lua_upvalueindex(2) ///< A cache from each name to its two codes, packed in one integer.

static Codes check_codes(lua_State *L, int index, Device device) {
    const char *name = check_string(L, index);
    Codes codes;
    LobError error;
    if (!input_codes(device, name, &codes, &error)) bind_arg_error(L, index, error.message);
    return codes;
}

static Codes check_button(lua_State *L, int index) {
    check_string(L, index);
    lua_pushvalue(L, index);
    lua_rawget(L, KNOWN_NAMES);
    lua_Integer packed = lua_tointeger(L, -1);
    lua_pop(L, 1);
    Codes codes = {(int)(packed / BUTTON_COUNT), (int)(packed % BUTTON_COUNT)};
    if (packed == 0) {
        codes = check_codes(L, index, (Device)lua_tointeger(L, DEVICE));
        lua_pushinteger(L, codes.left * BUTTON_COUNT + codes.right);
        lua_setfield(L, KNOWN_NAMES, lua_tostring(L, index));
    }
    scene_of(L)->reads_ctrl |= is_ctrl_key(codes.left);
    return codes;
}

static bool is_set(lua_State *L, int index, const bool *buttons) {
    Codes codes = check_button(L, index);
    return buttons[codes.left] || buttons[codes.right];
}

/// A tap shorter than a tick is down for that tick.
static bool is_down(lua_State *L, int index) {
    return is_set(L, index, state_of(L)->input.down) || is_set(L, index, state_of(L)->input.pressed);
}

static int button_down(lua_State *L) {
    lua_pushboolean(L, is_down(L, 1));
    return 1;
}

static int button_pressed(lua_State *L) {
    lua_pushboolean(L, is_set(L, 1, state_of(L)->input.pressed));
    return 1;
}

static int button_released(lua_State *L) {
    lua_pushboolean(L, is_set(L, 1, state_of(L)->input.released));
    return 1;
}

static int key_axis(lua_State *L) {
    bool negative = is_down(L, 1);
    lua_pushinteger(L, is_down(L, 2) - negative);
    return 1;
}

static int mouse_position(lua_State *L) {
    const Input *input = &state_of(L)->input;
    push_vec2(L, input->mouse_known ? input->mouse : lob_vec2_scale(input->size, 0.5));
    return 1;
}

static int mouse_delta(lua_State *L) {
    push_vec2(L, state_of(L)->input.mouse_delta);
    return 1;
}

static int mouse_wheel(lua_State *L) {
    lua_pushnumber(L, state_of(L)->input.wheel);
    return 1;
}

/// Rescales the range outside the dead zone to start from 0, so that there is no jump at its edge.
static int pad_axis(lua_State *L) {
    double value = state_of(L)->input.axes[check_codes(L, 1, DEVICE_AXIS).left];
    lua_pushnumber(L, fabs(value) > DEAD_ZONE ? (value - copysign(DEAD_ZONE, value)) / (1 - DEAD_ZONE) : 0);
    return 1;
}

static void add_device(lua_State *L, const char *name, Device device, const luaL_Reg *own_functions) {
    static const luaL_Reg buttons[] = {
        {"down", button_down}, {"pressed", button_pressed}, {"released", button_released}, {NULL}};
    bind_push_namespace(L, lua_pushfstring(L, "lob.%s", name), NULL, NULL);
    for (int i = 0; i < 2; i++) {
        lua_pushinteger(L, device);
        lua_newtable(L);
        luaL_setfuncs(L, i == 0 ? buttons : own_functions, 2);
    }
    lua_setfield(L, -3, name);
    lua_pop(L, 1);
}

void open_input(lua_State *L) {
    add_device(L, "key", DEVICE_KEY, (const luaL_Reg[]){{"axis", key_axis}, {NULL}});
    add_device(
        L, "mouse", DEVICE_MOUSE,
        (const luaL_Reg[]){{"position", mouse_position}, {"delta", mouse_delta}, {"wheel", mouse_wheel}, {NULL}});
    add_device(L, "pad", DEVICE_PAD, (const luaL_Reg[]){{"axis", pad_axis}, {NULL}});
}
