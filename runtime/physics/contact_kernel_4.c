// Four contacts at a time, which every 64-bit processor can do.
#define LANES 4
#define KERNEL
#include "physics/contact_kernel.h"

const ContactKernel contact_kernel_4 = CONTACT_KERNEL;
