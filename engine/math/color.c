/// Colour conversions, and the parser of CSS colours.
#include <lob/color.h>

#include "base/context.h"
#include "base/elementary/real.h"
#include "base/error.h"
#include "math/color_names.h"
#include "math/components.h"
#include "platform/c_locale.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SPEC_LENGTH = 120 };

static double clamp_unit(double value) {
    return real_min(real_max(value, 0), 1);
}

static LobColor from_rgba(uint32_t rgba) {
    return (LobColor){(rgba >> 24) / 255.0, (rgba >> 16 & 255) / 255.0, (rgba >> 8 & 255) / 255.0,
                      (rgba & 255) / 255.0};
}

LobColor lob_color_from_rgb(uint32_t rgb) {
    return from_rgba(rgb << 8 | 255);
}

/// In HSL, each RGB channel is a trapezoid wave over the twelve 30-degree sectors of the hue circle.
static double hue_wave(double hue, double offset) {
    double sector = fmod(offset + 12 * (hue - floor(hue)), 12);
    return real_max(-1, real_min(real_min(sector - 3, 9 - sector), 1));
}

LobColor lob_color_hsl(double hue, double saturation, double lightness) {
    double half_chroma = saturation * real_min(lightness, 1 - lightness);
    return (LobColor){clamp_unit(lightness - half_chroma * hue_wave(hue, 0)),
                      clamp_unit(lightness - half_chroma * hue_wave(hue, 8)),
                      clamp_unit(lightness - half_chroma * hue_wave(hue, 4)), 1};
}

static uint32_t to_byte(double component) {
    return (uint32_t)(component * 255 + 0.5);
}

uint32_t lob_color_to_rgba(LobColor color) {
    return to_byte(color.r) << 24 | to_byte(color.g) << 16 | to_byte(color.b) << 8 | to_byte(color.a);
}

void lob_color_hex(LobColor color, char text[10]) {
    uint32_t rgba = lob_color_to_rgba(color);
    snprintf(text, 10, "#%08x", (unsigned)rgba);
    if ((rgba & 255) == 255) text[7] = '\0';
}

LobColor lob_color_mix(LobColor a, LobColor b, double t) {
    return (LobColor){clamp_unit(component_lerp(a.r, b.r, t)), clamp_unit(component_lerp(a.g, b.g, t)),
                      clamp_unit(component_lerp(a.b, b.b, t)), clamp_unit(component_lerp(a.a, b.a, t))};
}

static bool parse_hex(const char *spec, LobColor *color) {
    bool has_hash = spec[0] == '#';
    const char *digits = spec + (has_hash ? 1 : strncmp(spec, "0x", 2) == 0 ? 2 : 0);
    size_t count = strspn(digits, "0123456789abcdef");
    if (digits[count] != '\0' || !(count == 6 || (has_hash && (count == 3 || count == 4 || count == 8)))) return false;
    char full[] = "ffffffff";
    for (size_t i = 0; i < (count < 6 ? 2 * count : count); i++) full[i] = digits[count < 6 ? i / 2 : i];
    *color = from_rgba((uint32_t)strtoul(full, NULL, 16));
    return true;
}

typedef struct Unit {
    const char *suffix;
    double full_scale; ///< The number that stands for 1, such as 100 for a percentage.
} Unit;

// Each list ends with the empty suffix, which always matches.
static const Unit channel_units[] = {{"%", 100}, {"", 255}}, percent_units[] = {{"%", 100}, {"", 100}};
static const Unit alpha_units[] = {{"%", 100}, {"", 1}};
static const Unit hue_units[] = {{"deg", 360}, {"grad", 400}, {"rad", 2 * LOB_PI}, {"turn", 1}, {"", 360}};

static const char SPACES[] = " \t\r\n";

/// Reads `separator` and then a number with its unit. A `separator` of ' ' matches any run of white space.
static bool parse_component(const char **text, char separator, const Unit *unit, double *component) {
    const char *start = *text + strspn(*text, SPACES);
    if (separator == ' ' ? start == *text : *start++ != separator) return false;
    char *end;
    double number = strtod(start, &end);
    if (end == start || !isfinite(number) || memchr(start, 'x', end - start)) return false;
    while (strncmp(end, unit->suffix, strlen(unit->suffix)) != 0) unit++;
    *component = number / unit->full_scale;
    *text = end + strlen(unit->suffix);
    return true;
}

/// Parses rgb(), rgba(), hsl() or hsla(). As in CSS, components out of range are clamped.
static bool parse_function(const char *spec, LobColor *color) {
    bool hsl = strncmp(spec, "hsl", 3) == 0;
    if (!hsl && strncmp(spec, "rgb", 3) != 0) return false;
    const char *text = spec + (spec[3] == 'a' ? 4 : 3);
    const char *separators = strchr(text, ',') ? "(,,," : "(  /";
    const Unit *first = hsl ? hue_units : channel_units, *rest = hsl ? percent_units : channel_units;
    double components[4] = {0, 0, 0, 1};
    for (int i = 0; i < 3; i++)
        if (!parse_component(&text, separators[i], i == 0 ? first : rest, &components[i])) return false;
    parse_component(&text, separators[3], alpha_units, &components[3]); // optional
    if (strcmp(text + strspn(text, SPACES), ")") != 0) return false;
    for (int i = hsl; i < 4; i++) components[i] = clamp_unit(components[i]);
    *color = hsl ? lob_color_hsl(components[0], components[1], components[2])
                 : (LobColor){components[0], components[1], components[2]};
    color->a = components[3];
    return true;
}

static bool parse_color(const char *text, LobColor *color, LobError *error) {
    char spec[MAX_SPEC_LENGTH + 1] = "";
    while (isspace((unsigned char)*text)) text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1])) length--;
    if (length > MAX_SPEC_LENGTH) return error_set(error, "a colour has at most %d characters", MAX_SPEC_LENGTH);
    for (size_t i = 0; i < length; i++) spec[i] = (char)tolower((unsigned char)text[i]);
    if (parse_hex(spec, color) || color_from_name(spec, color) || parse_function(spec, color)) return true;
    if (length == 0 || strpbrk(spec, "#(0123456789"))
        return error_set(error, "'%s' is not a colour; wanted a name, #rgb, #rrggbb, #rrggbbaa, rgb() or hsl()", spec);
    Suggestion suggestion = {spec};
    color_offer_names(&suggestion);
    error_set(error, "unknown colour '%s'", spec);
    return error_suggest(error, &suggestion);
}

bool lob_color_parse(const char *text, LobColor *color, LobError *error) {
    HostLocale *host = c_locale_enter();
    bool parsed = parse_color(text, color, error);
    c_locale_leave(host);
    return parsed;
}
