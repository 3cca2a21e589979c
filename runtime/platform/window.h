// The window and its OpenGL 3.3 context. The scene's view is fitted into it, between black bars.
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "base/vec.h"

typedef struct Window Window;

// Where the view lies in the window, in real pixels from the top left.
typedef struct Letterbox {
  int window_width, window_height;
  int x, y, width, height;
  double density; // pixels in one of the system's points: above 1 on a high-DPI screen
} Letterbox;

typedef enum Cursor {
  CURSOR_ARROW,
  CURSOR_TEXT,
  CURSOR_HAND,
  CURSOR_CROSSHAIR,
  CURSOR_RESIZE_X,
  CURSOR_NONE,
} Cursor;

// Whether there is a screen to show a window on. Opens none.
bool window_display_exists(void);

// Opens a resizable window for a view of this size, and makes its context current.
Window *window_open(const char *title, int view_width, int view_height, bool vsync, Error *error);

// A current context that needs no display, for drawing into textures.
Window *window_open_offscreen(Error *error);
void window_close(Window *window);

// With integer_scale, the view is only magnified a whole number of times, as pixel art wants.
void window_set_view(Window *window, int width, int height, bool integer_scale);

// Keeps the view this many points clear of each edge, leaving room for tools.
void window_set_inset(Window *window, double left, double top, double right, double bottom);
void window_letterbox(const Window *window, Letterbox *box);

// The largest centred area of the view's shape within a window of this size.
Letterbox letterbox_fit(int window_width, int window_height, int view_width, int view_height,
                        bool integer_scale);

// The place in the view of a point in the system's window coordinates, which on a high-DPI screen
// are not pixels. In the bars, it lies outside the view.
Vec2 window_to_view(const Window *window, Vec2 point);

// The address of an OpenGL function of the current context, or NULL.
void *window_find_gl(const char *name);

// Whether the window is known to be out of sight, so that there is no point in drawing.
bool window_is_hidden(const Window *window);

// Shows what has been drawn. With vsync it waits for the screen's refresh, or keeps the same pace
// by the clock where the window may be covered and the refresh might never come.
void window_present(Window *window);

void window_set_title(Window *window, const char *title);

// Four bytes a pixel: red, green, blue and straight alpha.
void window_set_icon(Window *window, void *pixels, int width, int height);

void window_set_fullscreen(Window *window, bool on);
bool window_is_fullscreen(const Window *window);

// The size is in the system's points. The window is centred, and no larger than the screen.
void window_set_size(Window *window, int width, int height);

// Has it take most of the screen, unless it does already.
void window_enlarge(Window *window);
void window_set_vsync(Window *window, bool on);
void window_set_cursor(Window *window, Cursor cursor);

// Tells the input method where text is being typed, in the view, so that its list appears there.
void window_set_text_area(const Window *window, double x, double y, double width, double height);

// The clipboard's UTF-8 text, valid until the next call.
const char *window_clipboard(Window *window);
void window_set_clipboard(const char *text);
