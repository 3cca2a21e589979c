// The computer that the game runs on.
#pragma once

// Its memory in bytes, or that of the container that this process is in. 0 if that is not known.
double machine_memory(void);
