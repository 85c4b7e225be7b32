/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An instance with a few events, in which probes and triggers can be made and set off.
 * The registry, the files' callbacks, probes and histograms are the tracer's own.
 */
#ifndef _FUZZ_WORLD_H
#define _FUZZ_WORLD_H

#include "fuzz.h"

void world_prepare(void);
void world_begin(void);
void world_forget_records(void);
void world_end(void);

/* The place of dynamic_events or of another file at the top, by its first letter. */
bool world_top_file(char letter, struct tracefs_place *place);

/* The @n-th event: two of the kernel's and the marker, and then those that were defined. */
struct event_type *world_event(unsigned int n);
struct tracefs_place world_trigger_file(const struct event_type *type);
struct tracefs_place world_hist_file(const struct event_type *type);

/* Enables each event in turn and has all occur, and prints what they write. */
void world_fire(void);

#endif /* _FUZZ_WORLD_H */
