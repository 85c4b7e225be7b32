/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Getting at the trace when the machine is in trouble.
 *
 * A CPU that has crashed, or that the debugger has stopped, may hold any lock and
 * answers no signal. So what runs then allocates nothing, takes no lock and waits
 * for nobody. It reads pages in place, and takes nothing away.
 *
 * Or nothing runs then at all, and the next boot reads the pages: see survive.h.
 */
#ifndef _TRACE_CRASH_H
#define _TRACE_CRASH_H

#include "../output/output.h"

/* print.c: the caller has paused the instance, and keeps it from being freed. */

/**
 * struct crash_printer - a printer with all the memory that it will need
 * @say: puts out one line, given without its end; returns false to have no more
 * @printer: the printer
 * @cursors: for its stream, by CPU
 */
struct crash_printer {
	bool (*say)(const char *line);
	struct printer *printer;
	struct record_cursor *cursors;
};

int crash_printer_init(struct crash_printer *out);
void crash_printer_open(struct crash_printer *out, struct trace_array *tr, int which);
bool crash_printer_flush(struct crash_printer *out);
unsigned long crash_printer_count(struct crash_printer *out, struct trace_array *tr, int which);
void crash_printer_dump(struct crash_printer *out, struct trace_array *tr, int which, long skip);

/* dump.c */

int dump_init(void);

/* survive.c */

struct trace_array *survivor_create(const char *name, char *where);

/* kdb_read.c, kdb_select.c */

int kdb_read_init(void);
int kdb_select_init(void);

#if defined(CONFIG_KGDB_KDB) && defined(CONFIG_FUNCTION_TRACER)
bool kdb_changes_wait(void);
void kdb_changes_apply(void);
#else
static inline bool kdb_changes_wait(void) { return false; }
static inline void kdb_changes_apply(void) { }
#endif

#endif /* _TRACE_CRASH_H */
