/// Puts new defaults into the `lob.param` calls of a Lua source: text in, text out, and no other byte changed.
#ifndef APP_SOURCE_EDIT_REWRITE_H
#define APP_SOURCE_EDIT_REWRITE_H

#include <lob/base.h>

/// Booleans are 0 and 1.
typedef struct Rewrite {
    const char *name;
    bool is_boolean;
    double old_value, new_value; ///< Finite.
    bool found;                  ///< Output: a call has this name.
    bool not_literal; ///< Output: some such call's default is not the literal `old_value`, so no call was changed.
} Rewrite;

/// The new text, followed by a zero; free it. NULL only if memory is short.
char *rewrite_defaults(const char *text, size_t length, Rewrite *rewrites, size_t count, size_t *new_length);

enum { LITERAL_SIZE = 40 };

/// The fewest digits that read back as `value`, with an exponent only below 1e-5 and from 1e16 on.
void number_literal(double value, char text[LITERAL_SIZE]);

#endif
