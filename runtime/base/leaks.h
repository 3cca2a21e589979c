// Brackets a call into a system library that keeps memory for good, where LeakSanitizer would
// blame it on this program. In other builds both do nothing.
#pragma once

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define leaks_ignore_begin() __lsan_disable()
#define leaks_ignore_end() __lsan_enable()
#else
#define leaks_ignore_begin() ((void)0)
#define leaks_ignore_end() ((void)0)
#endif
