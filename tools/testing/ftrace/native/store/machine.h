/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A machine that can be reset: memory that stays, and a recorder in it that does not.
 */
#ifndef _STORE_MACHINE_H
#define _STORE_MACHINE_H

#include "check.h"
#include "store/store.h"

#define FIRST_PAST	300
#define READING_MAX	(1 << 16)

/**
 * struct machine - what there is of it
 * @memory: the reserved memory
 * @pages: its size
 * @written: the serial number of the last record that was begun, in any boot
 * @store: of this boot
 * @recorder: likewise
 */
struct machine {
	void *memory;
	unsigned long pages;
	u32 written;
	struct store store;
	struct recorder recorder;
};

extern struct machine machine;

/**
 * struct reading - what a reader found on one CPU
 * @count: how many records
 * @lost: and how many it was told are missing
 * @serials: of the records
 */
struct reading {
	unsigned int count;
	unsigned long lost;
	u32 serials[READING_MAX];
};

void fill_by_chance(void *bytes, size_t size);
void machine_build(unsigned long pages);
void machine_scrap(void);
void machine_boot(void);
void machine_halt(void);
void machine_reset(void);
void write_records(int cpu, unsigned int count);
void read_records(int cpu, struct reading *reading);
void consume_records(int cpu, unsigned int count);

void test_resets(void);
void test_resets_at_any_moment(void);
void test_damage(void);
void test_version_1(void);

#endif /* _STORE_MACHINE_H */
