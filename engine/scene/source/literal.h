/// Values as Lua source spells them: reading a param's default from its tokens, and writing numbers and strings.
#ifndef SCENE_SOURCE_LITERAL_H
#define SCENE_SOURCE_LITERAL_H

#include "scene/params/param.h"
#include "scene/source/calls.h"

typedef struct Literal {
    ParamKind kind; ///< PARAM_INTEGER for a number with no point and no exponent, and PARAM_CHOICE for a string.
    ParamValue value;
    /// The arguments of a constructor such as `vec3(1, 2, 3)`; for the other kinds, the whole literal.
    Argument parts[4];
    int part_count;
} Literal;

/// False unless the argument is `true`, `false`, a finite number with or without a minus sign, a string, or a call of
/// `vec2`, `vec3` or `lob.color` on such literals.
bool literal_read(Argument argument, Literal *literal);

enum { NUMBER_LITERAL_SIZE = 40 };

/// The fewest digits that read back as `value`, with an exponent only below 1e-5 and from 1e16 on.
void number_literal(double value, char text[NUMBER_LITERAL_SIZE]);
/// In double quotes, on one line, and valid UTF-8. If it does not fit, it is cut short and ends with an ellipsis.
void string_literal(const char *bytes, size_t length, char *text, size_t size);

#endif
