/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What tracing costs, measured inside a guest through tracefs alone, so that
 * one program judges any kernel. It prints "name value" lines. A row whose files
 * are missing, or whose trace lacks what the row paid for, is left out.
 */
#ifndef _BENCH_COSTS_H
#define _BENCH_COSTS_H

#define _GNU_SOURCE
#include <fcntl.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 2000, SAMPLE_ROUNDS = 20, NAMES = 100, PROBES = 100 };

#define COUNT(array)	((int)(sizeof(array) / sizeof(*(array))))

/* main.c. A value of 0 or less stands for a failure, and is not printed. */

void report(const char *name, double value);
void report_for(const char *group, const char *what, double value);

/* files.c. Paths are from the folder of the instance under test, and times in ns. */

double now(void);
bool put_with(const char *path, const char *text, int flags);
bool put(const char *path, const char *text);
double timed_put(const char *path, const char *text);
double timed_read(const char *path, long records);
long count_lines(const char *path, const char *holding);
long buffer_stat(const char *field);
long records_written(void);
char *spread_names(int count, const char *prefix);

/* workload.c */

extern double untraced;		/* ns for one round with tracing off */
extern double lines_per_round;	/* as cost_per_line() last counted them */

bool workload_start(void);
double work(int rounds);
double recorded_work(int rounds);
double cost_per_line(const char *mark);

/* The groups of rows. Each finds the tracer idle, and leaves it so. */

void measure_function(void);
void measure_graph(void);
void measure_answers(void);
void measure_instance(void);
void measure_filters(void);
void measure_profiler(void);
void measure_stack(void);
void measure_marker(void);
void measure_events(void);
void measure_probes(void);
void measure_printk(void);
void measure_wall(void);
void measure_scale(void);

#endif /* _BENCH_COSTS_H */
