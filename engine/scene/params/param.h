/// One param: its kind, its range, and its values as data and as text.
#ifndef SCENE_PARAMS_PARAM_H
#define SCENE_PARAMS_PARAM_H

#include <lob/color.h>

/// In bytes. MAX_CHOICE_BYTES is for all of a param's choices, counting one more for each.
enum { MAX_PARAM_NAME = 127, MAX_PARAM_TEXT = 127, MAX_CHOICE_BYTES = 512 };

typedef enum ParamKind {
    PARAM_NUMBER,
    PARAM_INTEGER,
    PARAM_BOOLEAN,
    PARAM_VEC2,
    PARAM_VEC3,
    PARAM_COLOR,
    PARAM_CHOICE
} ParamKind;

/// What a kind does not use is zero.
typedef struct ParamValue {
    union {
        double number;   ///< Booleans are 0 and 1.
        double parts[4]; ///< Of a vector.
        LobColor color;
    };
    char choice[MAX_PARAM_TEXT + 1];
} ParamValue;

typedef struct Param {
    char name[MAX_PARAM_NAME + 1];
    ParamKind kind;
    ParamValue value, default_value;
    bool has_range;
    double min, max, step;              ///< `step` is 0 if there is none.
    char choices[MAX_CHOICE_BYTES + 1]; ///< Each ends with a zero, and an empty one ends them all.
    int line;                           ///< Of the call.
    bool in_set_up;                     ///< The call came in a set-up, not in a tick.
} Param;

/// A value as `--set` takes it: "2.5", "true", "1,2,3", "#ff8000" or "walk".
typedef struct ParamText {
    char text[MAX_PARAM_TEXT + 1];
} ParamText;

static inline bool param_is_number(ParamKind kind) {
    return kind == PARAM_NUMBER || kind == PARAM_INTEGER;
}

/// 2 or 3 for a vector, and 0 for any other kind.
static inline int param_vector_size(ParamKind kind) {
    return kind == PARAM_VEC2 ? 2 : kind == PARAM_VEC3 ? 3 : 0;
}

/// Whether it is whole, and small enough that no integer near it is rounded.
bool is_exact_integer(double number);
bool param_values_equal(const ParamValue *a, const ParamValue *b);
/// Whether its value differs from its default.
bool param_is_changed(const Param *param);

/// NULL past the last.
const char *param_choice(const Param *param, int index);
int param_choice_count(const Param *param);
/// False if it is empty, or does not fit.
bool param_add_choice(Param *param, const char *choice);
/// The value that stands for that choice.
ParamValue choice_value(const char *choice);

/// It reads back exactly.
ParamText param_text(ParamKind kind, const ParamValue *value);
/// The error says what was wanted.
bool param_parse(const Param *param, const char *text, ParamValue *value, LobError *error);

#endif
