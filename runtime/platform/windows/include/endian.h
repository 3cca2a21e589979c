// What is used of glibc's header, for a system that is always little-endian.
#pragma once

#define htole64(value) (value)
#define le64toh(value) (value)
