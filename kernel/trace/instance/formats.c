// SPDX-License-Identifier: GPL-2.0
/*
 * The constant strings that records point to. Those of a module are copied when
 * it loads and never freed, since records outlive it; loading it again finds the
 * same copies.
 */
#include <linux/hashtable.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/stringhash.h>

#include "conversion.h"

struct format {
	struct hlist_node link;
	char text[];
};

extern const char *__start___trace_bprintk_fmt[], *__stop___trace_bprintk_fmt[];
extern const char *__start___tracepoint_str[], *__stop___tracepoint_str[];

/* Under instance_lock. */
static DEFINE_HASHTABLE(module_formats, 6);

static const char *lasting_copy(const char *text)
{
	size_t length = strlen(text);
	u32 hash = full_name_hash(NULL, text, length);
	struct format *format;

	hash_for_each_possible(module_formats, format, link, hash)
		if (!strcmp(format->text, text))
			return format->text;

	format = kmalloc(struct_size(format, text, length + 1), GFP_KERNEL);
	if (!format)
		return NULL;
	memcpy(format->text, text, length + 1);
	hash_add(module_formats, &format->link, hash);
	return format->text;
}

static int __maybe_unused adopt_formats(const char **formats, unsigned int count)
{
	guard(mutex)(&instance_lock);
	for (unsigned int i = 0; i < count; i++) {
		/* NULL stands for a format that is not constant. */
		if (!formats[i])
			continue;
		formats[i] = lasting_copy(formats[i]);
		if (!formats[i])
			return -ENOMEM;
		plan_add(formats[i]);
	}
	return count ? recorder_expand(&top_instance->recorder) : 0;
}

static int on_module(struct notifier_block *block, unsigned long state, void *data)
{
#ifdef CONFIG_MODULES
	struct module *mod = data;

	if (state == MODULE_STATE_COMING)
		return notifier_from_errno(adopt_formats(mod->trace_bprintk_fmt_start,
							 mod->num_trace_bprintk_fmt));
#endif
	return NOTIFY_DONE;
}

static struct notifier_block module_watch = { .notifier_call = on_module };

/* A kernel with a trace_printk() in it needs its buffer from the start. */
int __init trace_formats_init(void)
{
	int err = register_module_notifier(&module_watch);

	if (err || &__start___trace_bprintk_fmt[0] == &__stop___trace_bprintk_fmt[0])
		return err;

	guard(mutex)(&instance_lock);
	for (const char **fmt = __start___trace_bprintk_fmt; fmt < __stop___trace_bprintk_fmt; fmt++)
		if (*fmt)
			plan_add(*fmt);
	return recorder_expand(&top_instance->recorder);
}

static void show_format(struct seq_file *m, const char *text)
{
	if (!text)
		return;
	seq_printf(m, "0x%lx : \"", (unsigned long)text);
	/* Tools undo these four escapes and no others. */
	seq_escape_str(m, text, ESCAPE_SPACE | ESCAPE_SPECIAL, "\n\t\\\"");
	seq_puts(m, "\"\n");
}

/* Lists the strings by address, for those who read raw records. */
void trace_formats_show(struct seq_file *m)
{
	struct format *format;
	const char **text;
	int bucket;

	lockdep_assert_held(&instance_lock);
	for (text = __start___trace_bprintk_fmt; text < __stop___trace_bprintk_fmt; text++)
		show_format(m, *text);
	for (text = __start___tracepoint_str; text < __stop___tracepoint_str; text++)
		show_format(m, *text);
	hash_for_each(module_formats, bucket, format, link)
		show_format(m, format->text);
}
