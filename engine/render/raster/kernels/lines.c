/// Strokes and ink.
#include "render/raster/canvas.h"
#include "render/raster/kernels/kernels.h"

/// Rows of a stroke no wider than this are covered whole, which is quicker than finding their ends.
enum { NARROW = 8 };

/// A stroke's coverage is a function of the distance from its middle line. It falls off over one pixel along the
/// nearer axis, so that every row or column across the line sums to the same amount.
typedef struct Profile {
    float along_x, along_y, length;
    float reach, gain, peak;
} Profile;

static Profile profile_of(const Stroke *stroke) {
    float x = stroke->b.x - stroke->a.x, y = stroke->b.y - stroke->a.y, length = sqrtf(x * x + y * y);
    Profile profile = length > 1e-6f ? (Profile){x / length, y / length, length} : (Profile){1, 0, 1e-6f};
    float blur = (float)greater(fabsf(profile.along_x), fabsf(profile.along_y));
    profile.reach = (stroke->pen.width + blur) / 2;
    profile.gain = 255 / blur;
    profile.peak = (float)lesser(stroke->pen.width * profile.gain, 255);
    return profile;
}

#define SPECIALIZED static inline __attribute__((always_inline))

/// Covers the pixels of row `y` from `x` on that lie within the span. `is_plain` promises full strength and nothing to
/// hide behind.
SPECIALIZED void cover_lanes(const Raster *raster, const Stroke *stroke, const Profile *profile, int x, int y,
                             Span span, bool is_plain) {
    const StrokeEnd a = stroke->a, b = stroke->b;
    size_t place = y * raster->stride + x;
    Ints column = x + (Ints)LANE_NUMBERS;
    Floats over = to_floats(column) + (0.5f - a.x);
    float down = (float)y + 0.5f - a.y;
    Floats along = over * profile->along_x + down * profile->along_y;
    Floats across = over * profile->along_y - down * profile->along_x;
    Floats nearest = floats_clamp(along, 0, profile->length), beyond = along - nearest;
    Floats distance = floats_sqrt(across * across + beyond * beyond);
    Floats amount = floats_min((profile->reach - distance) * profile->gain, floats_of(profile->peak));
    if (!is_plain) {
        Floats t = nearest * (1 / profile->length), nearness = a.nearness + t * (b.nearness - a.nearness);
        amount *= a.strength + t * (b.strength - a.strength);
        amount *= visibility(raster, place, nearness, stroke->pen.hidden);
    }
    amount = (Floats)((Ints)(amount + 0.5f) & (column >= span.left) & (column < span.right));
    bytes_store(raster->coverage + place, to_ints(floats_max(amount, to_floats(bytes_load(raster->coverage + place)))));
}

SPECIALIZED void cover_rows(Band *band, const Stroke stroke, bool is_plain) {
    const Raster raster = *band->raster;
    const Area area = band->area;
    const StrokeEnd a = stroke.a, b = stroke.b;
    const Profile profile = profile_of(&stroke);
    int top = pixel_from(lesser(a.y, b.y) - profile.reach, area.top, area.bottom);
    int bottom = pixel_from(greater(a.y, b.y) + profile.reach, area.top, area.bottom);
    double min_x = clamped(lesser(a.x, b.x) - profile.reach + 0.25, area.left, area.right);
    double max_x = clamped(greater(a.x, b.x) + profile.reach + 0.75, area.left, area.right);
    Span span = {(int)min_x, (int)max_x};
    if (span.left == span.right) return;
    if (span.right - span.left <= NARROW) {
        for (int y = top; y < bottom; y++) {
            band_cover(band, y, span.left, span.right);
            for (int x = 0; x < NARROW; x += LANES)
                cover_lanes(&raster, &stroke, &profile, span.left + x, y, span, is_plain);
        }
        return;
    }
    bool is_level = fabsf(profile.along_y) < 1e-6f;
    double slope = is_level ? 0 : (double)profile.along_x / profile.along_y;
    double half_row = is_level ? 1e9 : profile.reach / fabs(profile.along_y);
    for (int y = top; y < bottom; y++) {
        double middle = a.x + ((float)y + 0.5f - a.y) * slope;
        span = (Span){(int)clamped(middle - half_row + 0.25, min_x, max_x),
                      (int)clamped(middle + half_row + 0.75, min_x, max_x)};
        if (span.left == span.right) continue;
        band_cover(band, y, span.left, span.right);
        for (int x = span.left; x < span.right; x += LANES)
            cover_lanes(&raster, &stroke, &profile, x, y, span, is_plain);
    }
}

static void cover_stroke(Band *band, const Stroke *stroke) {
    bool may_hide = stroke->pen.hidden != HIDDEN_SHOW && (band->raster->solids || band->raster->veils);
    if (!may_hide && stroke->a.strength == 1 && stroke->b.strength == 1) cover_rows(band, *stroke, true);
    else cover_rows(band, *stroke, false);
}

/// The paint's alpha mixes sRGB numbers, as in CSS; the coverage then mixes their squares, which stand for light.
static inline Ints ink_channel(Ints pixels, int shift, Paint paint, bool is_opaque, Floats coverage) {
    Floats below = to_floats(pixels >> shift & 255), inked = floats_of((float)(paint >> shift & 255));
    if (!is_opaque) inked = below + (inked - below) * ((float)paint_alpha(paint) / 255);
    Floats light = below * below * (1 - coverage) + inked * inked * coverage;
    return to_ints(floats_sqrt(light) + 0.5f) << shift;
}

static inline void ink_lanes(Paint *pixels, size_t count, const uint8_t *amounts, Paint paint, bool is_opaque) {
    Floats coverage = to_floats(bytes_load(amounts)) * (1.0f / 255);
    Ints below = {0};
    memcpy(&below, pixels, count * sizeof *pixels);
    Ints inked = ink_channel(below, 0, paint, is_opaque, coverage) | ink_channel(below, 8, paint, is_opaque, coverage) |
                 ink_channel(below, 16, paint, is_opaque, coverage) | ~0xffffff;
    memcpy(pixels, &inked, count * sizeof *pixels);
}

/// Lists where the span's covered vectors start, with no branch to guess wrong.
static inline int find_covered(const uint8_t *amounts, Span span, uint16_t *found) {
    int count = 0;
    for (int x = span.left & -LANES; x < span.right; x += LANES) {
        uint64_t any = 0;
        memcpy(&any, amounts + x, LANES);
        found[count] = (uint16_t)x;
        count += any != 0;
    }
    return count;
}

SPECIALIZED void ink_rows(const Band *band, Paint paint, bool is_opaque) {
    const Raster raster = *band->raster;
    uint16_t found[MAX_PICTURE_SIDE / LANES];
    for (int y = band->covered_top, bottom = band->covered_bottom; y < bottom; y++) {
        uint8_t *amounts = raster.coverage + y * raster.stride;
        Paint *pixels = raster.pixels + (size_t)y * raster.width;
        // Ink tends to go on downward.
        size_t ahead = y + 2 < raster.height ? 2 * raster.width : 0;
        for (int count = find_covered(amounts, raster.covered[y], found), i = 0; i < count; i++) {
            int x = found[i];
            __builtin_prefetch(pixels + ahead + x, 1);
            if (x + LANES <= raster.width) ink_lanes(pixels + x, LANES, amounts + x, paint, is_opaque);
            else ink_lanes(pixels + x, raster.width - x, amounts + x, paint, is_opaque);
            memset(amounts + x, 0, LANES);
        }
        raster.covered[y] = (Span){0};
    }
}

static void ink(Band *band, Paint paint) {
    if (paint_is_opaque(paint)) ink_rows(band, paint, true);
    else ink_rows(band, paint, false);
    *band = band_of(band->raster, band->area);
}

static void add_coverage(uint8_t *restrict sums, const uint8_t *restrict amounts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint8_t room = (uint8_t)~sums[i];
        sums[i] += amounts[i] < room ? amounts[i] : room;
    }
}

const Kernels KERNEL(kernels) = {cover_stroke, ink, KERNEL(stamp_dots), KERNEL(stamp_meshes), add_coverage};
