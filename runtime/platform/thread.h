// Threads that nothing waits for.
#pragma once

#include <stdbool.h>

// Calls the function on a new thread. False if the system has none to give.
bool thread_start(void (*run)(void *data), void *data);
