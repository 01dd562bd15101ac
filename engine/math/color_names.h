/// The CSS colour names.
#ifndef MATH_COLOR_NAMES_H
#define MATH_COLOR_NAMES_H

#include <lob/color.h>

/// Looks up a lower-case CSS colour name.
bool color_from_name(const char *name, LobColor *color);
/// The colour name that is spelt most like `wrong`, for an error message.
const char *color_name_nearest(const char *wrong);

#endif
