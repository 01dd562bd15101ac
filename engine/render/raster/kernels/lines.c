/// The coverage of anti-aliased lines with round caps.
#include "render/raster/kernels/kernels.h"

/// If a line's bounds are at most this many pixels wide, whole rows are covered, which is quicker than finding spans.
enum { MAX_NARROW_SPAN = 8 };
/// In pixels. A shorter line has no usable direction, and is drawn as a dot.
static const float MIN_LENGTH = 1e-6f;
/// A line is horizontal if the sine of its angle to the x axis is below this.
static const float MIN_SINE = 1e-6f;

/// In 255ths of alpha. A graded line that is fainter by more than this does not replace the tint of one that it
/// crosses.
enum { FAINTER_ALPHA = 16 };

typedef enum LineKind {
    LINE_PLAIN, ///< It has full intensity, and needs no depth test.
    LINE_TESTED,
    LINE_SILHOUETTE, ///< It is tested on its open side too.
    LINE_GRADED,     ///< It is tested, and writes tints as well.
} LineKind;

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

/// The tint of a pixel with `covered` of `tint`, once it has `amount` of `color` too.
static Argb tint_after(Argb tint, unsigned covered, Argb color, unsigned amount) {
    unsigned most = amount > covered ? amount : covered;
    if (covered == 0 || argb_alpha(color) + FAINTER_ALPHA >= argb_alpha(tint))
        return argb_mix(tint, color, 256 * amount / most);
    unsigned old_weight = covered * argb_alpha(tint), new_weight = amount * argb_alpha(color);
    return argb_with_alpha(new_weight > old_weight ? color : tint, (unsigned)greater(old_weight, new_weight) / most);
}

/// A line's first cap lies over the line before it, whose tint it leaves alone.
static void tint_lanes(const Raster *raster, size_t index, Argb color, Ints amounts, Ints is_in_first_cap) {
    for (int i = 0; i < LANES; i++) {
        int covered = raster->coverage[index + i];
        if (amounts[i] > (is_in_first_cap[i] ? covered : 0))
            raster->tints[index + i] = tint_after(raster->tints[index + i], covered, color, amounts[i]);
    }
}

/// The visibility one pixel to the open side of the points `nearest` along the line. The surface that curves away at a
/// silhouette is nearer than the line, and would otherwise eat into its other half.
static Floats visibility_beside(const Raster *raster, const ScreenLine *line, const Profile *profile, Floats nearest,
                                Floats reversed_z) {
    float side = line->style.open_side;
    Floats x = line->a.x - side * profile->along_y + nearest * profile->along_x;
    Floats y = line->a.y + side * profile->along_x + nearest * profile->along_y;
    Ints columns = to_ints(floats_clamp(x, 0, (float)raster->width - 1));
    Ints rows = to_ints(floats_clamp(y, 0, (float)raster->height - 1));
    Floats shown = {0};
    for (int i = 0; i < LANES; i++)
        shown[i] = raster_visibility(raster, columns[i], rows[i], reversed_z[i], line->style.hidden);
    return shown;
}

/// Covers those of the LANES pixels from (`x`, `y`) that lie within the span.
SPECIALIZED void cover_lanes(const Raster *raster, const ScreenLine *line, const Profile *profile, int x, int y,
                             Span span, LineKind kind) {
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
    if (kind != LINE_PLAIN) {
        Floats t = nearest * (1 / profile->length), reversed_z = a.reversed_z + t * (b.reversed_z - a.reversed_z);
        amount *= a.intensity + t * (b.intensity - a.intensity);
        Floats shown = visibility_lanes(raster, index, reversed_z, line->style.hidden);
        if (kind == LINE_SILHOUETTE)
            shown = floats_max(shown, visibility_beside(raster, line, profile, nearest, reversed_z));
        amount *= shown;
    }
    amount = (Floats)((Ints)(amount + 0.5f) & (column >= span.left) & (column < span.right));
    if (kind == LINE_GRADED)
        tint_lanes(raster, index, line->style.color, to_ints(floats_clamp(amount, 0, 255)), along < 0);
    bytes_store(raster->coverage + index, to_ints(floats_max(amount, to_floats(bytes_load(raster->coverage + index)))));
}

SPECIALIZED void cover_rows(Band *band, const ScreenLine line, LineKind kind) {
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
                cover_lanes(&raster, &line, &profile, span.left + x, y, span, kind);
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
        for (int x = span.left; x < span.right; x += LANES) cover_lanes(&raster, &line, &profile, x, y, span, kind);
    }
}

void KERNEL(cover_line)(Band *band, const ScreenLine *line) {
    bool may_hide = line->style.hidden != HIDDEN_SHOW && raster_has_depth(band->raster);
    if (line->style.is_graded) cover_rows(band, *line, LINE_GRADED);
    else if (may_hide && line->style.open_side != 0) cover_rows(band, *line, LINE_SILHOUETTE);
    else if (!may_hide && line->a.intensity == 1 && line->b.intensity == 1) cover_rows(band, *line, LINE_PLAIN);
    else cover_rows(band, *line, LINE_TESTED);
}
