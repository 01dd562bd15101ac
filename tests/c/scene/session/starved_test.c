/// Memory runs out at one point after another during a reload. The scene must be the old one or the new one, whole,
/// and the next save must work. A question must give its answer or name the shortage, and leave the run whole.
/// LOB_STRIDE=1 tries every point in the scene's heap; by default it takes a sample.
#include "../../support.h"

#include "scene/questions/futures.h"
#include "scene/questions/inspection.h"
#include "scene/questions/why.h"

#include <string.h>

typedef enum Shortage { SHORTAGE_PASSING, SHORTAGE_LASTING, SHORTAGE_OF_MALLOC } Shortage;

static struct {
    Shortage shortage;
    long countdown; ///< To the first refusal; 0 is off.
    bool refused;
} plan;

static bool refuses(bool in_heap) {
    if (plan.countdown == 0 || in_heap == (plan.shortage == SHORTAGE_OF_MALLOC)) return false;
    if (plan.countdown > 1 || plan.shortage != SHORTAGE_LASTING) plan.countdown--;
    else return plan.refused = true;
    plan.refused |= plan.countdown == 0;
    return plan.countdown == 0;
}

// NOLINTBEGIN(readability-redundant-declaration)
void *__real_heap_resize(void *heap, void *block, size_t old_size, size_t new_size);
void *__wrap_heap_resize(void *heap, void *block, size_t old_size, size_t new_size);
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
char *__real_strdup(const char *text), *__wrap_strdup(const char *text);
// NOLINTEND(readability-redundant-declaration)

/// A passing shortage is one that Lua's emergency collection mends. A lasting one also trips the guard, and ends then.
void *__wrap_heap_resize(void *heap, void *block, size_t old_size, size_t new_size) {
    bool second = plan.refused;
    if (new_size == 0 || !refuses(true)) return __real_heap_resize(heap, block, old_size, new_size);
    if (second) plan.countdown = 0;
    return plan.shortage == SHORTAGE_LASTING ? __real_heap_resize(heap, NULL, 0, PTRDIFF_MAX) : NULL;
}

void *__wrap_malloc(size_t size) {
    return refuses(false) ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return refuses(false) ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    return refuses(false) ? NULL : __real_realloc(block, size);
}

char *__wrap_strdup(const char *text) {
    return refuses(false) ? NULL : __real_strdup(text);
}

static char path[MAX_PATH_LENGTH];

static void save(Session *session, int speed) {
    char text[1000];
    int length = snprintf(text, sizeof text,
                          "local x, skin, ball = 0, lob.mesh.box{ size = lob.param('size', 1) }, lob.transform{}\n"
                          "lob.task(function() lob.wait(lob.tween(ball, { position = vec3(1) }, 1)) end)\n"
                          "local world = lob.world{}\n"
                          "for i = 1, %d do world:rod{ a = world:body{}, b = vec3(i) } world:particles{}:emit{} end\n"
                          "function lob.update() x = x + %d lob.plot('x', x) world:step(0.01) end\n"
                          "function lob.draw() lob.gfx.mesh(skin, ball) end\n",
                          speed, speed);
    FILE *file = fopen(path, "w");
    assert_int_equal(fwrite(text, 1, length, file), length);
    fclose(file);
    static double now; // the watch gets a clock that never has to wait
    while (session && !sources_poll(&session->scene->sources, now += 1)) {
    }
}

/// By how much x grows in the next tick.
static double speed_of(Session *session) {
    double x[2];
    for (int i = 0; i < 2; i++) {
        assert_true(session_advance(session));
        x[i] = *samples_at(&session->scene->series.items[0].samples, 1, session_tick(session));
    }
    return x[1] - x[0];
}

/// False once the reload has fewer allocations than `point`.
static bool starve_reload(ReloadMode mode, Shortage shortage, long point) {
    save(NULL, 1);
    Session *session = session_create((SceneOptions){path, .memory = 16 << 20}, true, NULL);
    assert_true(session_start(session));
    assert_near(speed_of(session), 1, 0);
    save(session, 2);
    plan.shortage = shortage;
    plan.refused = false;
    plan.countdown = point;
    session_reload(session, mode, NULL);
    session_work(session, INFINITY);
    plan.countdown = 0;
    if (session->error_source != ERROR_NONE) assert_true(strstr(session->failure.message, "memory"));
    if (session->state != SESSION_HALTED)
        assert_near(speed_of(session), session->error_source == ERROR_IN_SAVE ? 1 : 2, 0);
    save(session, 3);
    session_reload(session, mode, NULL);
    assert_int_equal(session->error_source, ERROR_NONE);
    assert_near(speed_of(session), 3, 0);
    session_seek(session, 0);
    assert_true(session_work(session, INFINITY) && session_tick(session) == 0);
    session_destroy(session);
    return plan.refused;
}

static void a_reload_survives_each_shortage(void **state) {
    (void)state;
    long stride = getenv("LOB_STRIDE") ? atol(getenv("LOB_STRIDE")) : 197, tried = 0;
    for (ReloadMode mode = RELOAD_AUTO; mode <= RELOAD_REPLAY; mode++)
        for (Shortage shortage = SHORTAGE_PASSING; shortage <= SHORTAGE_OF_MALLOC; shortage++)
            for (long point = 1; starve_reload(mode, shortage, point);
                 point += shortage == SHORTAGE_OF_MALLOC ? 1 : stride)
                tried++;
    print_message("# %ld points\n", tried);
    assert_true(tried > 10);
}

/// False once a restart and its undo have fewer allocations than `point`.
static bool starve_undo(long point) {
    save(NULL, 1);
    Session *session = session_create((SceneOptions){path, .memory = 16 << 20}, true, NULL);
    assert_true(session_start(session));
    assert_near(speed_of(session), 1, 0);
    plan.shortage = SHORTAGE_OF_MALLOC;
    plan.refused = false;
    plan.countdown = point;
    session_reload(session, RELOAD_RESTART, NULL);
    bool is_undone = session_undo(session, UNDO);
    session_work(session, INFINITY);
    plan.countdown = 0;
    assert_true(is_undone || plan.refused);
    if (is_undone) assert_int_equal(session_tick(session), 2);
    if (session->state != SESSION_HALTED) assert_near(speed_of(session), 1, 0);
    session_destroy(session);
    return plan.refused;
}

static void an_undo_survives_each_shortage(void **state) {
    (void)state;
    long point = 1;
    while (starve_undo(point)) point++;
    assert_true(point > 10);
}

static bool is_answered(Question *question) {
    while (question->is_open) question_work(question, 0.001);
    if (question->problem.message[0]) assert_non_null(strstr(question->problem.message, "memory"));
    return !question->problem.message[0];
}

static void ask_questions(Session *session) {
    Why why;
    why_ask(&why, session, "x + (function() return 0 end)()", 2);
    if (is_answered(&why.question)) assert_true(why.tick == 2 && why.culprit.place.line == 5);
    why_free(&why);

    Inspection inspection = {0};
    inspection_ask(&inspection, session, true);
    is_answered(&inspection.question);
    inspection_free(&inspection);

    Pins pins = {session};
    Futures futures;
    assert_true(pins_add(&pins, &(Expression){"ball"}, NULL));
    while (pins_update(&pins)) pins_work(&pins, 0.001);
    futures_ask(&futures, &pins, &session->scene->params.items[0], 2);
    futures.search.grid = 2;
    is_answered(&futures.question);
    futures_free(&futures);
    pins_free(&pins);
}

/// False once the questions have fewer allocations than `point`.
static bool starve_questions(Shortage shortage, long point) {
    save(NULL, 1);
    Session *session = session_create((SceneOptions){path, .memory = 16 << 20}, true, NULL);
    assert_true(session_start(session));
    assert_near(speed_of(session), 1, 0);
    plan.shortage = shortage;
    plan.refused = false;
    plan.countdown = point;
    ask_questions(session);
    plan.countdown = 0;
    assert_int_equal(session_tick(session), 2);
    assert_near(speed_of(session), 1, 0);
    session_destroy(session);
    return plan.refused;
}

static void questions_survive_each_shortage(void **state) {
    (void)state;
    long stride = getenv("LOB_STRIDE") ? atol(getenv("LOB_STRIDE")) : 797, point = 1;
    while (starve_questions(SHORTAGE_OF_MALLOC, point)) point++;
    assert_true(point > 10);
    for (point = 1; starve_questions(SHORTAGE_LASTING, point);) point += stride;
    assert_true(point > stride);
}

int main(void) {
    snprintf(path, sizeof path, "%s/scene.lua", getenv("TMPDIR"));
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_reload_survives_each_shortage),
                                       cmocka_unit_test(an_undo_survives_each_shortage),
                                       cmocka_unit_test(questions_survive_each_shortage)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
