/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Histograms: triggers that count events by key. Within the folder, each of these
 * uses only those before it:
 *
 *	table.h		entries by key, for writers that cannot wait
 *	spec.h		what a line of the trigger file says
 *	histogram.h	what it means for one event, and how that is done and shown
 */
#ifndef _TRACE_HIST_H
#define _TRACE_HIST_H

int histograms_init(void);

#endif /* _TRACE_HIST_H */
