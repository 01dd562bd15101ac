/// What is it now? The tree of variables at the shown tick, and which of them have just changed.
#ifndef SCENE_QUESTIONS_INSPECTION_H
#define SCENE_QUESTIONS_INSPECTION_H

#include "scene/expressions/tree.h"
#include "scene/questions/question.h"

/// Starts zeroed.
typedef struct Inspection {
    Question question;
    TreeView view;
    Rows rows;
    Rows before, scratch;
    Tick tick;
    bool looks_back;
} Inspection;

/// The rows come with the first work. If `looks_back`, the tick before is then run again, to compare with. Otherwise
/// the rows are compared with those that they replace, as suits a scene that is playing.
void inspection_ask(Inspection *inspection, Session *session, bool looks_back);
void inspection_free(Inspection *inspection);

/// Finds the body at a place on the screen, at once. False if there is none.
bool inspect_body_at(Session *session, const View *view, LobVec2 position, Expression *found);
/// Reads an expression at the shown tick, at once. If it has no value there, returns false and says why.
bool inspect_value(Session *session, const char *expression, Value *value, LobError *error);

#endif
