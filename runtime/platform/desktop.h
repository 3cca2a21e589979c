// What differs between the systems' desktops.
#pragma once

#include "platform/files.h"

// The video driver to ask SDL for, or NULL to let it choose. Call it before SDL starts its video.
const char *desktop_video_driver(void);

// Visits the files of the fonts that are installed, and perhaps some others.
void desktop_visit_fonts(FileVisitor *visit, void *data);
