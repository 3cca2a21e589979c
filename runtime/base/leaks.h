// Brackets a call into a system library that keeps memory for good, where LeakSanitizer would
// blame it on this program. In other builds both do nothing.
#pragma once

// Older versions of Clang say so in a way of their own.
#if defined(__SANITIZE_ADDRESS__)
#define HAS_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ADDRESS_SANITIZER
#endif
#endif

#ifdef HAS_ADDRESS_SANITIZER
#include <sanitizer/lsan_interface.h>
#define leaks_ignore_begin() __lsan_disable()
#define leaks_ignore_end() __lsan_enable()
#else
#define leaks_ignore_begin() ((void)0)
#define leaks_ignore_end() ((void)0)
#endif
