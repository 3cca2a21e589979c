// The part of the control server that differs by system: where clients connect. It never blocks.
#pragma once

#include "base/error.h"

typedef struct ControlListener ControlListener;

// Listens where only this user can connect. NULL on failure.
ControlListener *control_listener_open(const char *path, Error *error);
void control_listener_close(ControlListener *listener);

// The file descriptor of a new connection, or -1 if no client is waiting.
int control_listener_accept(ControlListener *listener);
