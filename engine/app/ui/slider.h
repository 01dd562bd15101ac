/// Maps between a param's value and the fraction of the way along its slider.
#ifndef APP_UI_SLIDER_H
#define APP_UI_SLIDER_H

#include "scene/state/params.h"

/// 0 at the left end and 1 at the right. A param with no range spans zero to twice its default.
double slider_fraction(const Param *param, double value);
/// A multiple of the param's step from its minimum, or else of 1, 2 or 5 times a power of ten; `fine` makes those
/// steps a tenth as large. Only a param with no range goes past the ends.
double slider_value(const Param *param, double fraction, bool fine);

#endif
