/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the fuzzers share that are compiled with Linux's own headers. Those cannot be
 * mixed with the C library's, so the little that is needed of it is declared here.
 */
#ifndef _FUZZ_H
#define _FUZZ_H

#include "event/event.h"

void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void free(void *block);
void abort(void);
int dprintf(int fd, const char *format, ...);

/* Each fuzzer has one. A NUL follows @text, and it frees all that it allocates. */
void fuzz(const char *text, size_t length);

/* Optional; runs once, and may allocate for good. */
void fuzz_prepare(void);

#define REQUIRE(condition) \
	(likely(condition) ? (void)0 : fuzz_failed(#condition, __FILE__, __LINE__))

/* For what must succeed as long as there is memory. */
#define REQUIRE_FED(condition)	REQUIRE((condition) || starved)

void fuzz_failed(const char *what, const char *file, int line);
void require_same(const char *got, const char *wanted);

/* memory.c */

/* An allocation has failed during this input. */
extern bool starved;

extern long blocks_in_use;
extern unsigned long allocations, failing_allocation;

/* What has been read of the memory that probes and filters point at. */
extern unsigned int reads;

/* writes.c: control/file.c, less the file. */

/* How often the write in progress was refused, and the latest cause. */
extern unsigned int refusals;
extern const char *last_cause;

void input_begin(struct control_input *in, const char *text, size_t length);
void input_end(struct control_input *in);
int write_control(const struct tracefs_place *place, const char *text, size_t length, bool replace);
void reset_control(const struct tracefs_place *place);
char *read_control(const struct tracefs_place *place);

/* symbols.c: a kernel of a few functions, and two modules. */

#define FUNCTION_SIZE	64

extern struct module modules[2];

void sites_prepare(void);

/* payload.c: an event with every kind of field. */

#define PAYLOADS	3

extern const struct trace_event_field sample_fields[];

void *sample_payload(unsigned int n, size_t *size);

#endif /* _FUZZ_H */
