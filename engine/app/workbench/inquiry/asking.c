#include "app/workbench/inquiry/asking.h"

#include "app/cli/messages.h"
#include "scene/questions/inspection.h"

#include <inttypes.h>

enum { SHOWN_DIGITS = 4 };

/// Writes the answer to stderr too, where it stays and can be copied.
static void announce(const Asking *asking) {
    const Answer *answer = &asking->answer;
    log_message("%s%s%s%s%s", answer->headline, *answer->change ? ": " : "", answer->change, *answer->note ? "; " : "",
                answer->note);
}

static void show_problem(Asking *asking, ThemeColor color, const char *problem) {
    asking->answer = (Answer){color};
    snprintf(asking->answer.headline, sizeof asking->answer.headline, "%s", problem);
    announce(asking);
}

static Ask take_first_word(const char **text) {
    static const char *const words[] = {[ASK_PIN] = "plot ", [ASK_WHEN] = "when ", [ASK_WHY] = "why "};
    for (Ask ask = ASK_PIN; ask <= ASK_WHY; ask++) {
        if (strncmp(*text, words[ask], strlen(words[ask])) != 0) continue;
        const char *rest = *text + strlen(words[ask]);
        LobError unused;
        if (!expression_check(rest, &unused) && expression_check(*text, &unused)) break; // as in `plot > 1`
        *text = rest;
        return ask;
    }
    return ASK_BY_VALUE;
}

/// An expression with no value at this tick may have one at others, so it is pinned if that was asked for.
static Ask ask_by_value(Asking *asking, Pins *pins, Ask ask) {
    Value value;
    LobError error;
    bool has_value = inspect_value(pins->session, asking->expression.text, &value, &error);
    if (has_value && value.kind == VALUE_BOOLEAN && ask == ASK_BY_VALUE) return ASK_WHEN;
    bool is_drawn = has_value ? value.size == 1 || value_is_position(&value) : ask == ASK_PIN;
    if (!has_value) show_problem(asking, is_drawn ? COLOR_CHANGED : COLOR_ERROR, error.message);
    else if (!is_drawn) value_text(&value, ALL_DIGITS, asking->answer.change, sizeof asking->answer.change);
    if (is_drawn && !pins_add(pins, &asking->expression, &error)) show_problem(asking, COLOR_ERROR, error.message);
    return ASK_PIN;
}

void asking_ask(Asking *asking, Pins *pins, Ask ask, const char *text) {
    Session *session = pins->session;
    LobError error;
    asking_stop(asking);
    asking->answer = (Answer){COLOR_GOOD};
    text += strspn(text, " ");
    Ask typed = take_first_word(&text);
    if (ask == ASK_BY_VALUE) ask = typed;
    snprintf(asking->expression.text, sizeof asking->expression.text, "%s", text);
    if (!*text || session->state == SESSION_BLANK) return;
    if (!expression_check(text, &error)) {
        show_problem(asking, COLOR_ERROR, error.message);
        return;
    }
    session_finish_seek(session);
    session_cancel_goal(session);
    if (ask == ASK_BY_VALUE || ask == ASK_PIN) ask = ask_by_value(asking, pins, ask);
    if (ask == ASK_WHEN) asking->when = when_ask(session, asking->expression.text, session->input.last_tick);
    if (ask == ASK_WHY) why_ask(&asking->why, session, asking->expression.text, session_tick(session));
    session->is_paused |= ask != ASK_PIN;
    asking->revision = session->revision;
}

const Question *asking_question(const Asking *asking) {
    return asking->when.question.is_open  ? &asking->when.question
           : asking->why.question.is_open ? &asking->why.question
                                          : NULL;
}

/// Each returns the tick to go to, or -1.
static Tick tell_when(const When *when, Answer *answer) {
    const char *text = when->condition.text;
    answer->color = when->found >= 0 ? COLOR_GOOD : COLOR_CHANGED;
    if (when->found >= 0) snprintf(answer->headline, sizeof answer->headline, "tick %" PRId64, when->found);
    else snprintf(answer->headline, sizeof answer->headline, "never, up to tick %" PRId64, when->last);
    snprintf(answer->change, sizeof answer->change, "%s", text);
    return when->found;
}

static Tick tell_why(const Why *why, Answer *answer) {
    char place[256];
    why_place(why, place, sizeof place);
    snprintf(answer->headline, sizeof answer->headline, "tick %" PRId64 ", %s", why->tick, place);
    why_change(why, SHOWN_DIGITS, "→", answer->change, sizeof answer->change);
    const Failure *line = &why->culprit.place;
    memcpy(answer->source, line->source_line, sizeof answer->source);
    snprintf(answer->note, sizeof answer->note, "%.500s",
             why->tick > 0 ? line->message : "it is the same after every tick");
    return why->tick > 0 ? why->tick : -1;
}

void asking_work(Asking *asking, Playback *playback, double seconds) {
    if (asking->revision != playback->session->revision || !playback->session->is_paused) {
        asking_stop(asking);
        return;
    }
    bool is_when = asking->when.question.is_open;
    Question *question = is_when ? &asking->when.question : &asking->why.question;
    question_work(question, seconds);
    if (question->is_open) return;
    if (question->problem.message[0]) {
        show_problem(asking, COLOR_ERROR, question->problem.message);
    } else {
        playback->wanted_tick =
            is_when ? tell_when(&asking->when, &asking->answer) : tell_why(&asking->why, &asking->answer);
        announce(asking);
    }
    asking_stop(asking);
}

void asking_stop(Asking *asking) {
    when_free(&asking->when);
    why_free(&asking->why);
}
