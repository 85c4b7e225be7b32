// SPDX-License-Identifier: GPL-2.0
/*
 * The head and the tail of a trace.dat, as trace-cmd.dat.v7(5) specifies them. Numbers
 * have the kernel's byte order. The output is a bare buffer, so a size or an offset
 * can be filled in once it is known.
 */
#include <linux/utsname.h>

#include "formats.h"

/* A section, and the option that says where it is, have the same id. */
enum dat_id {
	DAT_OPTIONS	= 0,
	DAT_BUFFER	= 3,
	DAT_CLOCK	= 4,
	DAT_UNAME	= 5,
	DAT_CPU_COUNT	= 8,
	DAT_STRINGS	= 15,
	DAT_HEADERS	= 16,
	DAT_OWN_FORMATS	= 17,
	DAT_FORMATS	= 18,
	DAT_SYMBOLS	= 19,
	DAT_PRINTK	= 20,
	DAT_TASKS	= 21,
};

struct dat_start {
	char magic[12] __nonstring;
	u8 big_endian;
	u8 long_size;
	u32 page_size;
	char compression[6] __nonstring;
	u64 options;
} __packed;

/* @description is an offset among the strings. */
struct dat_section {
	u16 id;
	u16 flags;
	u32 description;
} __packed;

#define put(m, type, value)	seq_write(m, &(type) { value }, sizeof(type))

/* Fills in a number that was put @at an offset in the output. */
#define fill(m, type, at, value) \
	({ if (!seq_has_overflowed(m)) put_unaligned(value, (type *)((m)->buf + (at))); })

/* The statement that follows writes something, before which its size is to stand. */
#define sized(m, type) \
	for (size_t __at = (put(m, type, 0), (m)->count); __at; \
	     fill(m, type, __at - sizeof(type), (m)->count - __at), __at = 0)

static void put_string(struct seq_file *m, const char *string)
{
	seq_write(m, string, strlen(string) + 1);
}

static int show_headers(const struct dat_layout *layout, struct seq_file *m)
{
	put_string(m, "header_page");
	sized(m, u64)
		event_show_header_page(layout->page_size, m);
	put_string(m, "header_event");
	sized(m, u64)
		event_show_header_event(m);
	return 0;
}

/* Tools look for all of these, whether or not they occur. */
static int show_own_formats(const struct dat_layout *layout, struct seq_file *m)
{
	struct event_system *system;
	struct event_type *type;
	size_t start = m->count;
	unsigned long number;
	u32 count = 0;

	guard(mutex)(&event_mutex);
	put(m, u32, 0);
	xa_for_each(&event_systems, number, system) {
		if (!system->own)
			continue;
		for_each_event_of(type, system) {
			sized(m, u64)
				event_show_format(type, m);
			count++;
		}
	}
	fill(m, u32, start, count);
	return 0;
}

/* A system may be listed more than once, so each event comes as a system of one. */
static int show_formats(const struct dat_layout *layout, struct seq_file *m)
{
	size_t start = m->count;
	unsigned long id;
	u32 count = 0;

	guard(mutex)(&event_mutex);
	put(m, u32, 0);
	for_each_set_bit(id, layout->survey->types, U16_MAX + 1) {
		const struct event_type *type = event_of_record(id, U32_MAX);

		if (!type || type->system->own || test_bit(id, layout->survey->stale))
			continue;
		put_string(m, type->system->name);
		put(m, u32, 1);
		sized(m, u64)
			event_show_format(type, m);
		count++;
	}
	fill(m, u32, start, count);
	return 0;
}

/* Where /proc/kallsyms would show zeros there is nothing, and tools show addresses. */
static int show_symbols(const struct dat_layout *layout, struct seq_file *m)
{
	int err = 0;

	sized(m, u32)
		err = layout->shows_symbols ? survey_show_symbols(layout->survey, m) : 0;
	return err;
}

static int show_printk(const struct dat_layout *layout, struct seq_file *m)
{
	guard(mutex)(&instance_lock);
	sized(m, u32)
		trace_formats_show(m);
	return 0;
}

static int show_tasks(const struct dat_layout *layout, struct seq_file *m)
{
	sized(m, u64)
		survey_show_tasks(layout->survey, m);
	return 0;
}

/* The last three are written apart. */
static const struct {
	enum dat_id id;
	const char *description;
	int (*show)(const struct dat_layout *layout, struct seq_file *m);
} sections[] = {
	{ DAT_HEADERS, "headers", show_headers },
	{ DAT_OWN_FORMATS, "ftrace events", show_own_formats },
	{ DAT_FORMATS, "event formats", show_formats },
	{ DAT_SYMBOLS, "kallsyms", show_symbols },
	{ DAT_PRINTK, "printk formats", show_printk },
	{ DAT_TASKS, "task names", show_tasks },
	{ DAT_BUFFER, "pages" },
	{ DAT_OPTIONS, "options" },
	{ DAT_STRINGS, "strings" },
};

/* Its size follows. */
static void begin_section(struct seq_file *m, enum dat_id id)
{
	struct dat_section section = { .id = id };

	for (int i = 0; sections[i].id != id; i++)
		section.description += strlen(sections[i].description) + 1;
	seq_write(m, &section, sizeof(section));
}

/* The start of the file and of the pages' section. Zeros follow, up to the first page. */
void dat_show_head(const struct dat_layout *layout, struct seq_file *m)
{
	struct dat_start start = {
		.magic = "\x17\x08\x44tracing7",
		.big_endian = IS_ENABLED(CONFIG_CPU_BIG_ENDIAN),
		.long_size = sizeof(long),
		.page_size = layout->page_size,
		.compression = "none",
		.options = layout->pages_end,
	};

	seq_write(m, &start, sizeof(start));
	begin_section(m, DAT_BUFFER);
	put(m, u64, layout->pages_end - (m->count + sizeof(u64)));
}

/* Any instance is written as the top one, so that tools show it with no prefix. */
static void show_buffer(const struct dat_layout *layout, struct seq_file *m)
{
	u32 count = 0;

	for (int cpu = 0; cpu < nr_cpu_ids; cpu++)
		count += !!layout->cpus[cpu].size;

	put(m, u64, sizeof(struct dat_start));
	put_string(m, "");
	put_string(m, layout->clock);
	put(m, u32, layout->page_size);
	put(m, u32, count);
	for (int cpu = 0; cpu < nr_cpu_ids; cpu++) {
		if (!layout->cpus[cpu].size)
			continue;
		put(m, u32, cpu);
		put(m, u64, layout->cpus[cpu].start);
		put(m, u64, layout->cpus[cpu].size);
	}
}

/* Returns where the number is. */
static size_t put_offset_option(struct seq_file *m, enum dat_id id)
{
	put(m, u16, id);
	sized(m, u32)
		put(m, u64, 0);
	return m->count - sizeof(u64);
}

/* Notes in @places where the offset of each section is to be filled in. */
static void show_options(const struct dat_layout *layout, struct seq_file *m, size_t *places)
{
	const struct new_utsname *system = init_utsname();

	for (int i = 0; sections[i].show; i++)
		places[i] = put_offset_option(m, sections[i].id);

	put(m, u16, DAT_CPU_COUNT);
	sized(m, u32)
		put(m, u32, nr_cpu_ids);
	put(m, u16, DAT_CLOCK);
	sized(m, u32)
		seq_printf(m, "[%s]\n%c", layout->clock, '\0');
	put(m, u16, DAT_UNAME);
	sized(m, u32)
		seq_printf(m, "%s %s %s %s%c", system->sysname, system->nodename, system->release,
			   system->machine, '\0');
	put(m, u16, DAT_BUFFER);
	sized(m, u32)
		show_buffer(layout, m);

	/* No more options follow. */
	put_offset_option(m, DAT_OPTIONS);
}

/* All that follows the room for the pages. Returns 0 or an error; @m may overflow. */
int dat_show_tail(const struct dat_layout *layout, struct seq_file *m)
{
	size_t places[ARRAY_SIZE(sections)];
	int err = 0;

	begin_section(m, DAT_OPTIONS);
	sized(m, u64)
		show_options(layout, m, places);

	for (int i = 0; !err && sections[i].show; i++) {
		fill(m, u64, places[i], layout->pages_end + m->count);
		begin_section(m, sections[i].id);
		sized(m, u64)
			err = sections[i].show(layout, m);
	}

	begin_section(m, DAT_STRINGS);
	sized(m, u64)
		for (int i = 0; i < ARRAY_SIZE(sections); i++)
			put_string(m, sections[i].description);
	return err;
}
