#include "platform/window.h"

#include <SDL.h>

#include "base/leaks.h"
#include "base/memory.h"
#include "platform/clock.h"
#include "platform/desktop.h"

enum {
  HIDDEN_SIZE = 64
};

struct Window {
  SDL_Window *handle;
  SDL_GLContext context;
  int view_width, view_height;
  bool integer_scale;
  Vec2 inset_min, inset_max;
  SDL_Cursor *cursors[CURSOR_NONE];
  char *clipboard;
  bool is_vsync_suspended; // it is wanted, but the clock paces the frames for now
  double stalled_until;    // vsync is not trusted before this time
  double presented_at;
};

// driver is NULL for the system's own.
static bool start_video(const char *driver) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  leaks_ignore_begin();
  bool has_started = SDL_VideoInit(driver) == 0;
  leaks_ignore_end();
  return has_started;
}

static bool start_screen(void) {
  return start_video(desktop_video_driver());
}

// With no display SDL falls back, without a word, on a driver that shows nothing.
static bool driver_has_screen(void) {
  const char *driver = SDL_GetCurrentVideoDriver();
  return driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 &&
         strcmp(driver, "evdev") != 0;
}

bool window_display_exists(void) {
  if (!SDL_GetCurrentVideoDriver()) {
    start_screen();
  }
  return driver_has_screen();
}

static Window *create(const char *title, int width, int height, Uint32 flags, Error *error) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);

  Window *window = memory_new(1, sizeof *window);
  leaks_ignore_begin();
  window->handle = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                    height, flags | SDL_WINDOW_OPENGL);
  window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
  leaks_ignore_end();
  if (!window->context) {
    error_set(error, "OpenGL 3.3 cannot be started (%s); install a graphics driver, such as Mesa",
              SDL_GetError());
    window_close(window);
    return NULL;
  }
  window_set_view(window, width, height, false);
  return window;
}

// A small view is magnified to a comfortable size, and one too large for the screen is reduced.
static double opening_scale(int view_width, int view_height) {
  SDL_Rect screen;
  if (SDL_GetDisplayUsableBounds(0, &screen) != 0) {
    return 1;
  }
  double room = fmin((double)screen.w / view_width, (double)screen.h / view_height);
  if (room < 1) {
    return room * 0.9;
  }
  bool is_small = view_width < 640 && view_height < 480;
  return is_small ? fmax(1, floor(room * 0.75)) : 1;
}

Window *window_open(const char *title, int view_width, int view_height, bool vsync, Error *error) {
  if (!driver_has_screen() && !(start_screen() && driver_has_screen())) {
    error_set(error, "there is no display to open a window on");
    return NULL;
  }
  double scale = opening_scale(view_width, view_height);
  Window *window = create(title, (int)ceil(view_width * scale), (int)ceil(view_height * scale),
                          SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI, error);
  if (window) {
    window_set_view(window, view_width, view_height, false);
    SDL_GL_SetSwapInterval(vsync);
  }
  return window;
}

static Window *create_hidden(Error *error) {
  return create("", HIDDEN_SIZE, HIDDEN_SIZE, SDL_WINDOW_HIDDEN, error);
}

Window *window_open_offscreen(Error *error) {
  // The offscreen driver needs EGL. Without that, a hidden window on a display does as well.
  error_set(error, "OpenGL 3.3 cannot be started; install a graphics driver, such as Mesa");
  Window *window = start_video("offscreen") ? create_hidden(error) : NULL;
  return window || !start_screen() ? window : create_hidden(error);
}

void window_close(Window *window) {
  if (window->context) {
    SDL_GL_DeleteContext(window->context);
  }
  if (window->handle) {
    SDL_DestroyWindow(window->handle);
  }
  for (int i = 0; i < CURSOR_NONE; i++) {
    SDL_FreeCursor(window->cursors[i]);
  }
  SDL_free(window->clipboard);
  memory_free(window);
  SDL_VideoQuit();
}

void window_set_view(Window *window, int width, int height, bool integer_scale) {
  window->view_width = width;
  window->view_height = height;
  window->integer_scale = integer_scale;
}

Letterbox letterbox_fit(int window_width, int window_height, int view_width, int view_height,
                        bool integer_scale) {
  double scale = fmin((double)window_width / view_width, (double)window_height / view_height);
  if (integer_scale && scale >= 1) {
    scale = floor(scale);
  }
  int width = (int)fmax(1, round(view_width * scale));
  int height = (int)fmax(1, round(view_height * scale));
  return (Letterbox){.window_width = window_width,
                     .window_height = window_height,
                     .x = (window_width - width) / 2,
                     .y = (window_height - height) / 2,
                     .width = width,
                     .height = height,
                     .density = 1};
}

void window_set_inset(Window *window, double left, double top, double right, double bottom) {
  window->inset_min = (Vec2){left, top};
  window->inset_max = (Vec2){right, bottom};
}

void window_letterbox(const Window *window, Letterbox *box) {
  int width = 0;
  int height = 0;
  int points = 0;
  SDL_GL_GetDrawableSize(window->handle, &width, &height);
  SDL_GetWindowSize(window->handle, &points, NULL);
  double density = width > 0 && points > 0 ? (double)width / points : 1;
  Vec2 taken = vec2_scale(vec2_add(window->inset_min, window->inset_max), density);
  *box = letterbox_fit((int)fmax(width - taken.x, 1), (int)fmax(height - taken.y, 1),
                       window->view_width, window->view_height, window->integer_scale);
  box->x += (int)(window->inset_min.x * density);
  box->y += (int)(window->inset_min.y * density);
  box->window_width = width;
  box->window_height = height;
  box->density = density;
}

Vec2 window_to_view(const Window *window, Vec2 point) {
  Letterbox box;
  window_letterbox(window, &box);
  Vec2 pixel = vec2_scale(point, box.density);
  return (Vec2){(pixel.x - box.x) * window->view_width / box.width,
                (pixel.y - box.y) * window->view_height / box.height};
}

void *window_find_gl(const char *name) {
  return SDL_GL_GetProcAddress(name);
}

bool window_is_hidden(const Window *window) {
  return (SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) != 0;
}

// Wayland sends no refreshes to a covered window, and does not say that it is covered. So vsync is
// trusted only while the window has the focus, and has not lately been kept waiting.
static void suspend_or_resume_vsync(Window *window) {
  bool has_focus = (SDL_GetWindowFlags(window->handle) & SDL_WINDOW_INPUT_FOCUS) != 0;
  bool is_trusted = has_focus && clock_now() >= window->stalled_until;
  if (is_trusted && window->is_vsync_suspended) {
    SDL_GL_SetSwapInterval(1);
    window->is_vsync_suspended = false;
  } else if (!is_trusted && SDL_GL_GetSwapInterval() != 0) {
    SDL_GL_SetSwapInterval(0);
    window->is_vsync_suspended = true;
  }
}

static double refresh_seconds(const Window *window) {
  SDL_DisplayMode mode = {0};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
  return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

void window_present(Window *window) {
  static const double stall_seconds = 0.1;
  static const double distrust_per_second = 20;
  suspend_or_resume_vsync(window);
  double began = clock_now();
  SDL_GL_SwapWindow(window->handle);
  double now = clock_now();
  if (window->is_vsync_suspended) {
    double due = fmax(window->presented_at + refresh_seconds(window), now);
    clock_sleep(due - now);
    now = due;
  } else if (now - began > stall_seconds) {
    window->stalled_until = now + (now - began) * distrust_per_second;
  }
  window->presented_at = now;
}

void window_set_title(Window *window, const char *title) {
  SDL_SetWindowTitle(window->handle, title);
}

void window_set_icon(Window *window, void *pixels, int width, int height) {
  SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 32, 4 * width,
                                                         SDL_PIXELFORMAT_RGBA32);
  SDL_SetWindowIcon(window->handle, icon);
  SDL_FreeSurface(icon);
}

void window_set_fullscreen(Window *window, bool on) {
  SDL_SetWindowFullscreen(window->handle, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

bool window_is_fullscreen(const Window *window) {
  return (SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN) != 0;
}

void window_set_size(Window *window, int width, int height) {
  int screen = SDL_max(0, SDL_GetWindowDisplayIndex(window->handle));
  SDL_Rect room = {0, 0, width, height};
  SDL_GetDisplayUsableBounds(screen, &room);
  double scale = fmin(1, fmin((double)room.w / width, (double)room.h / height));
  SDL_RestoreWindow(window->handle);
  SDL_SetWindowSize(window->handle, (int)ceil(width * scale), (int)ceil(height * scale));
  int centre = (int)SDL_WINDOWPOS_CENTERED_DISPLAY(screen);
  SDL_SetWindowPosition(window->handle, centre, centre);
}

void window_enlarge(Window *window) {
  SDL_Rect screen;
  if (SDL_GetDisplayUsableBounds(SDL_max(0, SDL_GetWindowDisplayIndex(window->handle)), &screen)) {
    return;
  }
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(window->handle, &width, &height);
  int wide = screen.w * 7 / 8;
  int high = screen.h * 7 / 8;
  if (wide > width && high > height) {
    window_set_size(window, wide, high);
  }
}

void window_set_vsync(Window *window, bool on) {
  window->is_vsync_suspended = false;
  SDL_GL_SetSwapInterval(on);
}

void window_set_cursor(Window *window, Cursor cursor) {
  static const SDL_SystemCursor shapes[CURSOR_NONE] = {
      SDL_SYSTEM_CURSOR_ARROW, SDL_SYSTEM_CURSOR_IBEAM, SDL_SYSTEM_CURSOR_HAND,
      SDL_SYSTEM_CURSOR_CROSSHAIR, SDL_SYSTEM_CURSOR_SIZEWE};
  SDL_ShowCursor(cursor == CURSOR_NONE ? SDL_DISABLE : SDL_ENABLE);
  if (cursor == CURSOR_NONE) {
    return;
  }
  if (!window->cursors[cursor]) {
    window->cursors[cursor] = SDL_CreateSystemCursor(shapes[cursor]);
  }
  SDL_SetCursor(window->cursors[cursor]);
}

void window_set_text_area(const Window *window, double x, double y, double width, double height) {
  Letterbox box;
  window_letterbox(window, &box);
  double density = box.density;
  double scale = (double)box.width / window->view_width / density;
  SDL_Rect area = {(int)(box.x / density + x * scale), (int)(box.y / density + y * scale),
                   (int)(width * scale), (int)(height * scale)};
  SDL_SetTextInputRect(&area);
}

const char *window_clipboard(Window *window) {
  SDL_free(window->clipboard);
  window->clipboard = SDL_GetClipboardText();
  return window->clipboard ? window->clipboard : "";
}

void window_set_clipboard(const char *text) {
  SDL_SetClipboardText(text);
}
