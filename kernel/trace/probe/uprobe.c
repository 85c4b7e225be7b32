// SPDX-License-Identifier: GPL-2.0
/*
 * Probes in programs and libraries:
 *
 *	path ":" offset [ "%return" ] [ "(" offset of a reference counter ")" ]
 */
#include <linux/namei.h>
#include <linux/slab.h>
#include <linux/uprobes.h>

#include "kinds.h"

/* A payload up to this size is fetched on the stack. */
#define SMALL_PAYLOAD	128

/**
 * struct user_probe - a uprobe event's probe
 * @probe: the common part
 * @consumer: what Linux calls
 * @uprobe: Linux's, while it is armed
 * @path: the file
 * @file: its name
 * @offset: of the instruction in it
 * @counter: of a word in it that tells the program of the probe, or 0
 */
struct user_probe {
	struct probe probe;
	struct uprobe_consumer consumer;
	struct uprobe *uprobe;
	struct path path;
	char *file;
	unsigned long offset;
	unsigned long counter;
};

/* A consumer that was unregistered may still be running. */
static bool must_wait;

static struct user_probe *user_probe_of(struct probe *probe)
{
	return container_of(probe, struct user_probe, probe);
}

/* Reading the task's memory may sleep, so the payload is made first. */
static int report(struct uprobe_consumer *consumer, struct pt_regs *regs, unsigned long ip)
{
	void *large __free(kfree) = NULL;
	struct user_probe *own = container_of(consumer, struct user_probe, consumer);
	const struct probe_args *args = &own->probe.args;
	struct probe_hit hit = {
		.ip = ip,
		.caller = instruction_pointer(regs),
		.site = _RET_IP_,
		.regs = regs,
		.file_start = ip - own->offset,
	};
	u64 small[SMALL_PAYLOAD / sizeof(u64)];
	void *payload = small;
	size_t size;

	if (probe_has_programs(&own->probe))
		hit.spares_perf = !probe_wants_process(&own->probe, current->mm, true) ||
				  !probe_run_user_programs(&own->probe, &hit);
	if (args->has_strings || args->size > sizeof(small)) {
		large = kmalloc(PROBE_PAYLOAD_MAX, GFP_KERNEL);
		payload = large;
	}
	if (!payload) {
		atomic_long_inc(&own->probe.missed);
		return 0;
	}
	size = probe_fetch(args, &hit, payload);
	guard(preempt_notrace)();
	probe_write_copy(&own->probe, &hit, payload, size);
	return 0;
}

/* Only the processes that somebody watches pay for the breakpoint. */
static bool enters(struct uprobe_consumer *consumer, struct mm_struct *mm)
{
	return probe_wants_process(&container_of(consumer, struct user_probe, consumer)->probe, mm,
				   false);
}

static int on_instruction(struct uprobe_consumer *consumer, struct pt_regs *regs)
{
	/* It came with a fork, or the watcher has gone. */
	if (!enters(consumer, current->mm))
		return UPROBE_HANDLER_REMOVE;
	return consumer->ret_handler ? 0 : report(consumer, regs, instruction_pointer(regs));
}

static int on_return(struct uprobe_consumer *consumer, unsigned long function, struct pt_regs *regs)
{
	return report(consumer, regs, function);
}

static int wait_for_handlers(struct event_work *work)
{
	if (must_wait)
		uprobe_unregister_sync();
	must_wait = false;
	return 0;
}

static struct event_work waiting = { wait_for_handlers };

static int arm(struct probe *probe)
{
	struct user_probe *own = user_probe_of(probe);

	wait_for_handlers(&waiting);
	own->uprobe = uprobe_register(d_real_inode(own->path.dentry), own->offset, own->counter,
				      &own->consumer);
	return PTR_ERR_OR_ZERO(own->uprobe);
}

static void disarm(struct probe *probe)
{
	struct user_probe *own = user_probe_of(probe);

	uprobe_unregister_nosync(own->uprobe, &own->consumer);
	must_wait = true;
	event_defer(&waiting);
}

static int widen(struct probe *probe)
{
	return uprobe_apply(user_probe_of(probe)->uprobe, &user_probe_of(probe)->consumer, true);
}

static void locate(struct probe *probe, struct probe_location *where)
{
	struct user_probe *own = user_probe_of(probe);

	*where = (struct probe_location){
		own->file, own->offset, own->counter, atomic_long_read(&probe->missed)
	};
}

static void destroy(struct probe *probe)
{
	kfree(user_probe_of(probe)->file);
	path_put(&user_probe_of(probe)->path);
}

static int parse_offsets(struct probe_spec *spec, char *text, unsigned long *offset,
			 unsigned long *counter)
{
	char *inner = text, *end;
	int err;

	strsep(&inner, "(");
	if (inner) {
		end = strchrnul(inner, ')');
		if (!*end)
			return probe_refuse(spec, -EINVAL, "Expected a closing parenthesis", end);
		if (end[1])
			return probe_refuse(spec, -EINVAL, "The reference counter comes last", end + 1);
		*end = '\0';
		if (kstrtoul(inner, 0, counter))
			return probe_refuse(spec, -EINVAL, "Expected the offset of a counter", inner);
	}
	err = probe_take_suffix(spec, text);
	if (!err && kstrtoul(text, 0, offset))
		err = probe_refuse(spec, -EINVAL, "Expected an offset in the file", text);
	return err;
}

static int define(struct probe_spec *spec)
{
	char *file = spec->place, *offsets = strrchr(file, ':');
	unsigned long offset, counter = 0;
	char counter_text[24] = "";
	struct user_probe *own;
	const char *base;
	int err;

	if (!offsets || !(spec->for_perf || strchr(file, '/')))
		return probe_refuse(spec, -EINVAL, "Expected PATH:OFFSET, with a slash in the path",
				    file);
	*offsets++ = '\0';
	err = parse_offsets(spec, offsets, &offset, &counter);
	if (err)
		return err;

	base = kbasename(file);
	probe_name_default(spec, "p_%.*s_0x%lx", min_t(int, strcspn(base, ".-_"), 40), base, offset);
	if (counter)
		sprintf(counter_text, "(0x%lx)", counter);
	spec->offers = PLACE_USER | PLACE_REGISTERS;
	err = probe_new(spec, "%s:0x%0*lx%s", file, (int)(2 * sizeof(long)), offset, counter_text);
	if (err)
		return err;

	own = user_probe_of(spec->probe);
	own->file = kstrdup(file, GFP_KERNEL);
	if (!own->file)
		return -ENOMEM;
	own->offset = offset;
	own->counter = counter;
	own->consumer.filter = enters;
	own->consumer.handler = on_instruction;
	own->consumer.ret_handler = spec->is_return ? on_return : NULL;

	err = kern_path(file, LOOKUP_FOLLOW, &own->path);
	if (err)
		return probe_refuse(spec, err, "This file cannot be found", file);
	if (!d_is_reg(own->path.dentry))
		return probe_refuse(spec, -EINVAL, "This is not a regular file", file);
	return 0;
}

static bool claims(const char *text)
{
	const char *place = skip_spaces(text + strcspn(text, " \t"));

	return place[strcspn(place, "/ \t")] == '/';
}

struct probe_kind uprobe_kind = {
	.dynamic = { PROBE_DYNAMIC_KIND("trace_uprobe", "pr"), .claims = claims },
	.group = "uprobes",
	.size = sizeof(struct user_probe),
	.flags = TRACE_EVENT_FL_UPROBE,
	.define = define,
	.arm = arm,
	.disarm = disarm,
	.widen = widen,
	.locate = locate,
	.destroy = destroy,
};

static int show_profile(struct seq_file *m, const struct tracefs_place *place)
{
	struct dynamic_line *line;

	guard(mutex)(&event_mutex);
	for_each_dynamic_line(line, &uprobe_kind.dynamic) {
		struct probe *probe = probe_of_line(line);

		seq_printf(m, "  %s %-44s %15lu\n", user_probe_of(probe)->file, line->event->name,
			   probe_count_hits(probe));
	}
	return 0;
}

const struct control uprobe_profile_control = { .show = show_profile };
