/// A scene's variables and objects as the rows of a tree, outside the heap.
#ifndef SCENE_EXPRESSIONS_TREE_H
#define SCENE_EXPRESSIONS_TREE_H

#include "scene/expressions/value.h"
#include "scene/scene.h"

/// MAX_EXPRESSION is in bytes, for one that the window holds.
enum { MAX_EXPRESSION = 255, MAX_TREE_ROWS = 2000 };

typedef struct Expression {
    char text[MAX_EXPRESSION + 1];
} Expression;

typedef enum RowKind {
    ROW_HEADING, ///< A file's name, above its variables.
    ROW_LEAF,
    ROW_BRANCH,
    ROW_MORE ///< Stands for the entries of its `path` that are left out.
} RowKind;

typedef struct Row {
    RowKind kind;
    int depth;
    char label[64], text[96];
    Expression path; ///< It tells rows apart, and starts with "?" if no expression gives the value.
    bool is_open;
    bool is_number, is_position;
    LobVec3 position;
    uint64_t digest;
    bool has_changed;
} Row;

/// Starts zeroed.
typedef struct Rows {
    Row *items;
    size_t count, capacity;
} Rows;

typedef struct OpenBranch {
    Expression path;
    int limit; ///< The most entries to show.
} OpenBranch;

/// What the user has opened. Starts zeroed.
typedef struct TreeView {
    OpenBranch *open;
    size_t count, capacity;
    Expression selected; ///< An object that is shown above the variables; or empty.
} TreeView;

/// Opens or closes a branch, or shows more of one.
void tree_toggle(TreeView *view, const Row *row);
void tree_select(TreeView *view, const Expression *object);
void tree_view_free(TreeView *view);

// These two leave garbage in the heap, and fail as `scene_call` does.

bool tree_read(Scene *scene, const TreeView *view, Rows *rows);
/// Finds the body at a place on the screen. `found` is empty if there is none.
bool tree_pick(Scene *scene, const View *view, LobVec2 position, Expression *found);

/// Sets `has_changed` in each row whose value was another in `before`.
void rows_compare(Rows *rows, const Rows *before);
void rows_free(Rows *rows);

#endif
