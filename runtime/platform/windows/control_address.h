#pragma once

#include "platform/control.h"

// The file that shows that a game listens at this pipe. The caller frees it.
char *control_marker_path(const char *pipe);
