// Does to a window what a desktop would, and xdotool cannot:
//   desktop WINDOW close        as its close button does
//   desktop WINDOW mark         paints its corner white
//   desktop WINDOW drop URI     as dragging a file onto it does
//   desktop WINDOW time FROM TO renames a file, and prints the milliseconds until the window's corner changes colour
#include "platform/clock.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Display *display;

static long atom(const char *name) {
    return (long)XInternAtom(display, name, False);
}

static void send_message(Window target, const char *type, const long data[5]) {
    XEvent event = {.xclient = {ClientMessage, .window = target, .message_type = atom(type), .format = 32}};
    memcpy(event.xclient.data.l, data, sizeof event.xclient.data.l);
    XSendEvent(display, target, False, NoEventMask, &event);
}

static void hand_over(XSelectionRequestEvent request, const char *uri) {
    XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    (const unsigned char *)uri, (int)strlen(uri));
    XEvent reply = {.xselection = {SelectionNotify, .requestor = request.requestor, .selection = request.selection,
                                   .target = request.target, .property = request.property, .time = request.time}};
    XSendEvent(display, request.requestor, False, NoEventMask, &reply);
}

/// The source's side of the XDND protocol, version 5.
static void drop(Window target, const char *uri) {
    long source = (long)XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    send_message(target, "XdndEnter", (long[5]){source, 5L << 24, atom("text/uri-list")});
    send_message(target, "XdndPosition", (long[5]){source, 0, 0, CurrentTime, atom("XdndActionCopy")});
    send_message(target, "XdndDrop", (long[5]){source, 0, CurrentTime});
    XEvent event;
    do {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest) hand_over(event.xselectionrequest, uri);
    } while (event.type != ClientMessage || (long)event.xclient.message_type != atom("XdndFinished"));
}

static unsigned long corner_of(Window target) {
    XImage *image = XGetImage(display, target, 0, 0, 1, 1, AllPlanes, ZPixmap);
    unsigned long color = XGetPixel(image, 0, 0);
    XDestroyImage(image);
    return color;
}

static void mark(Window target) {
    GC pen = XCreateGC(display, target, GCForeground, &(XGCValues){.foreground = 0xffffff});
    XDrawPoint(display, target, pen, 0, 0);
    XFreeGC(display, pen);
}

static void time_save(Window target, const char *from, const char *to) {
    unsigned long before = corner_of(target);
    double start = clock_now();
    rename(from, to);
    while (corner_of(target) == before && clock_now() - start < 10) usleep(500);
    printf("%.1f\n", (clock_now() - start) * 1000);
}

int main(int count, char **arguments) {
    display = XOpenDisplay(NULL);
    if (!display || count < 3) return 2;
    Window target = strtoul(arguments[1], NULL, 10);
    if (count > 4) time_save(target, arguments[3], arguments[4]);
    else if (count > 3) drop(target, arguments[3]);
    else if (strcmp(arguments[2], "mark") == 0) mark(target);
    else send_message(target, "WM_PROTOCOLS", (long[5]){atom("WM_DELETE_WINDOW"), CurrentTime});
    return XCloseDisplay(display);
}
