/// The coverage of anti-aliased lines with round caps.
#include "render/raster/kernels/kernels.h"

/// If a line's bounds are at most this many pixels wide, whole rows are covered, which is quicker than finding spans.
enum { MAX_NARROW_SPAN = 8 };
/// In pixels. A shorter line has no usable direction, and is drawn as a dot.
static const float MIN_LENGTH = 1e-6f;
/// A line is horizontal if the sine of its angle to the x axis is below this.
static const float MIN_SINE = 1e-6f;

/// A line's coverage is a function of the distance from its centre line. It falls off over one pixel along the nearer
/// axis, so that every row or column across the line sums to the same amount.
typedef struct Profile {
    float along_x, along_y, length;
    float radius, gain, peak;
} Profile;

static Profile profile_of(const ScreenLine *line) {
    float x = line->b.x - line->a.x, y = line->b.y - line->a.y, length = sqrtf(x * x + y * y);
    Profile profile = length > MIN_LENGTH ? (Profile){x / length, y / length, length} : (Profile){1, 0, MIN_LENGTH};
    float filter_width = (float)greater(fabsf(profile.along_x), fabsf(profile.along_y));
    profile.radius = (line->style.width + filter_width) / 2;
    profile.gain = 255 / filter_width;
    profile.peak = (float)lesser(line->style.width * profile.gain, 255);
    return profile;
}

/// Covers those of the LANES pixels from (`x`, `y`) that lie within the span. `is_plain` means that the line has full
/// intensity and needs no depth test.
SPECIALIZED void cover_lanes(const Raster *raster, const ScreenLine *line, const Profile *profile, int x, int y,
                             Span span, bool is_plain) {
    const LineEnd a = line->a, b = line->b;
    size_t index = y * raster->stride + x;
    Ints column = x + (Ints)LANE_INDICES;
    Floats dx = to_floats(column) + (0.5f - a.x);
    float dy = (float)y + 0.5f - a.y;
    Floats along = dx * profile->along_x + dy * profile->along_y;
    Floats across = dx * profile->along_y - dy * profile->along_x;
    Floats nearest = floats_clamp(along, 0, profile->length), beyond = along - nearest;
    Floats distance = floats_sqrt(across * across + beyond * beyond);
    Floats amount = floats_min((profile->radius - distance) * profile->gain, floats_broadcast(profile->peak));
    if (!is_plain) {
        Floats t = nearest * (1 / profile->length), reversed_z = a.reversed_z + t * (b.reversed_z - a.reversed_z);
        amount *= a.intensity + t * (b.intensity - a.intensity);
        amount *= visibility_lanes(raster, index, reversed_z, line->style.hidden);
    }
    amount = (Floats)((Ints)(amount + 0.5f) & (column >= span.left) & (column < span.right));
    bytes_store(raster->coverage + index, to_ints(floats_max(amount, to_floats(bytes_load(raster->coverage + index)))));
}

SPECIALIZED void cover_rows(Band *band, const ScreenLine line, bool is_plain) {
    const Raster raster = *band->raster;
    const PixelRect rect = band->rect;
    const LineEnd a = line.a, b = line.b;
    const Profile profile = profile_of(&line);
    int top = first_pixel_at(lesser(a.y, b.y) - profile.radius, rect.top, rect.bottom);
    int bottom = first_pixel_at(greater(a.y, b.y) + profile.radius, rect.top, rect.bottom);
    double min_x = clamped(lesser(a.x, b.x) - profile.radius + 0.25, rect.left, rect.right);
    double max_x = clamped(greater(a.x, b.x) + profile.radius + 0.75, rect.left, rect.right);
    Span span = {(int)min_x, (int)max_x};
    if (span.left == span.right) return;
    if (span.right - span.left <= MAX_NARROW_SPAN) {
        for (int y = top; y < bottom; y++) {
            band_cover(band, y, span.left, span.right);
            for (int x = 0; x < MAX_NARROW_SPAN; x += LANES)
                cover_lanes(&raster, &line, &profile, span.left + x, y, span, is_plain);
        }
        return;
    }
    bool is_horizontal = fabsf(profile.along_y) < MIN_SINE;
    double slope = is_horizontal ? 0 : (double)profile.along_x / profile.along_y;
    double half_row = is_horizontal ? 1e9 : profile.radius / fabs(profile.along_y);
    for (int y = top; y < bottom; y++) {
        double middle = a.x + ((float)y + 0.5f - a.y) * slope;
        span = (Span){(int)clamped(middle - half_row + 0.25, min_x, max_x),
                      (int)clamped(middle + half_row + 0.75, min_x, max_x)};
        if (span.left == span.right) continue;
        band_cover(band, y, span.left, span.right);
        for (int x = span.left; x < span.right; x += LANES) cover_lanes(&raster, &line, &profile, x, y, span, is_plain);
    }
}

void KERNEL(cover_line)(Band *band, const ScreenLine *line) {
    bool may_hide = line->style.hidden != HIDDEN_SHOW && (band->raster->opaque_z || band->raster->dimming_z);
    if (!may_hide && line->a.intensity == 1 && line->b.intensity == 1) cover_rows(band, *line, true);
    else cover_rows(band, *line, false);
}
