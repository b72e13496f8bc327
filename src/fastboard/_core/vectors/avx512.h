/* The AVX2 operations. With these flags they get three-input logic and twice the registers. */
#include "avx2.h"
