/* SPDX-License-Identifier: GPL-2.0 */
/* Linux's blktrace.c includes this. Only its helper for the block events is built. */
#include "trace.h"
