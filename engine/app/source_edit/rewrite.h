/// Puts new defaults into the `lob.param` calls of a Lua source: text in, text out, and no other byte changed.
#ifndef APP_SOURCE_EDIT_REWRITE_H
#define APP_SOURCE_EDIT_REWRITE_H

#include "scene/params/param.h"

typedef struct Rewrite {
    const char *name;
    ParamKind kind;
    ParamValue old_value, new_value;
    bool found;       ///< Output: a call has this name.
    bool not_literal; ///< Output: some such call's default is not the literal `old_value`, so no call was changed.
} Rewrite;

/// The new text, followed by a zero; free it. NULL only if memory is short.
char *rewrite_defaults(const char *text, size_t length, Rewrite *rewrites, size_t count, size_t *new_length);

#endif
