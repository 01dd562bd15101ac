#include "scene/params/slider.h"

#include "base/elementary/real.h"

#include <stdio.h>
#include <stdlib.h>

/// Few enough that each stop is more than a pixel wide, in the narrowest panel too.
static const double MAX_STOPS = 100;

Span slider_span(const Param *param) {
    if (param->has_range) return (Span){param->min, param->max};
    double twice = 2 * param->default_value.number;
    return twice == 0 || !isfinite(twice) ? (Span){-1, 1} : (Span){real_min(twice, 0), real_max(twice, 0)};
}

double slider_fraction(const Param *param, double value) {
    Span span = slider_span(param);
    return real_min(real_max((value / 2 - span.min / 2) / (span.max / 2 - span.min / 2), 0), 1);
}

double round_step(double least) {
    double power = real_pow(10, floor(real_log10(least))), digit = least / power - 1e-9;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

double tidied(double value, double step) {
    if (fabs(value) < step * 1e-9) return 0;
    char text[40];
    snprintf(text, sizeof text, "%.*g", (int)real_min(real_max(ceil(real_log10(fabs(value) / step)), 0) + 9, 15),
             value);
    return strtod(text, NULL);
}

double slider_value(const Param *param, double fraction, bool fine) {
    Span span = slider_span(param);
    double value = span.min * (1 - fraction) + span.max * fraction, origin = param->step > 0 ? span.min : 0;
    double step = param->step > 0 ? param->step : round_step(span.max / MAX_STOPS - span.min / MAX_STOPS);
    if (param->step == 0 && fine) step /= 10;
    if (param->step == 0 && param->has_range && (fraction <= 0 || fraction >= 1))
        return fraction <= 0 ? span.min : span.max;
    double stops = round((value - origin) / step);
    if (param->step > 0) stops = real_min(real_max(stops, 0), floor((span.max - origin) / step + 1e-9));
    value = origin + stops * step;
    if (!isfinite(value)) return param->default_value.number;
    if (param->kind != PARAM_INTEGER) value = tidied(value, step);
    return param->has_range ? real_min(real_max(value, span.min), span.max) : value;
}
