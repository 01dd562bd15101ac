/// Maps between a param's value and the fraction of the way along its slider.
#ifndef SCENE_PARAMS_SLIDER_H
#define SCENE_PARAMS_SLIDER_H

#include "scene/params/param.h"

typedef struct Span {
    double min, max;
} Span;

/// The least of 1, 2 or 5 times a power of ten that is not below `least`.
double round_step(double least);
/// Removes rounding error far below the step, as in 0.30000000000000004.
double tidied(double value, double step);

/// A param with no range spans zero to twice its default.
Span slider_span(const Param *param);
/// 0 at the left end and 1 at the right.
double slider_fraction(const Param *param, double value);
/// A multiple of the param's step from its minimum, or else of 1, 2 or 5 times a power of ten; `fine` makes those
/// steps a tenth as large. Only a param with no range goes past the ends.
double slider_value(const Param *param, double fraction, bool fine);

#endif
