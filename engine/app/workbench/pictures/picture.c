#include "app/workbench/pictures/picture.h"

View picture_view(const Picture *picture) {
    return camera_view(picture->session->scene->state->camera, picture->orbit, picture->viewport.size);
}

bool picture_fit_canvas(const Picture *picture, Canvas *canvas, LobError *error) {
    return canvas_resize(canvas, picture->viewport.width, picture->viewport.height, picture->viewport.scale, error);
}

bool picture_draw(const Picture *picture, Canvas *canvas, View *view, LobError *error) {
    Session *session = picture->session;
    bool is_preview = session_is_stopped(session) && session_begin_preview(session);
    *view = picture_view(picture);
    bool drawn = canvas_draw_scene(canvas, &session->scene->state->draw_list, view, error);
    if (is_preview) session_end_preview(session);
    if (picture->trails == TRAILS_PAST_AND_FUTURE) draw_fans(picture->inquiry, canvas, view);
    draw_trails(session, canvas, view, picture->trails);
    return drawn;
}
