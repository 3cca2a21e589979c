// One contact at a time, for those that fit in no batch.
#define LANES 1
#define KERNEL
#include "physics/contact_kernel.h"

const ContactKernel contact_kernel_1 = CONTACT_KERNEL;
