// SPDX-License-Identifier: GPL-2.0
/*
 * The registry of options. Each is defined by the code that obeys it.
 */
#include "instance.h"

/* Complete before a second instance is made. */
struct trace_option *trace_options[INSTANCE_OPTIONS_MAX + 1];

static unsigned int option_count;

void __init trace_options_register(struct trace_option *options, unsigned int count)
{
	if (WARN_ON(option_count + count > INSTANCE_OPTIONS_MAX))
		return;

	for (struct trace_option *option = options; option < options + count; option++) {
		option->bit = option_count++;
		trace_options[option->bit] = option;
		assign_bit(option->bit, top_instance->options, option->on || option->on_at_top);
	}
}

/* Reads "name" or "noname". Returns NULL if @tr has no such option. */
const struct trace_option *trace_option_parse(struct trace_array *tr, const char *word, bool *on)
{
	*on = !str_has_prefix(word, "no");
	if (!*on)
		word += strlen("no");

	for (struct trace_option **option = trace_options; *option; option++)
		if (!strcmp((*option)->name, word) && instance_offers(tr, *option))
			return *option;
	return NULL;
}

int instance_set_option(struct trace_array *tr, const struct trace_option *option, bool on)
{
	int err;

	lockdep_assert_held(&instance_lock);
	if (instance_has(tr, option) == on)
		return 0;

	assign_bit(option->bit, tr->options, on);
	err = option->changed ? option->changed(tr, on) : 0;
	if (err)
		assign_bit(option->bit, tr->options, !on);
	return err;
}

/* For &trace_option.changed, where writers look at the option only once in an epoch. */
int trace_option_reconsider(struct trace_array *tr, bool on)
{
	trace_epoch_advance();
	return 0;
}

/* For a new instance, whose state is what the defaults describe. */
void instance_default_options(struct trace_array *tr)
{
	for (struct trace_option **option = trace_options; *option; option++)
		assign_bit((*option)->bit, tr->options, (*option)->on);
}

/* One that cannot be set keeps its default, and shows so. */
void instance_inherit_options(struct trace_array *tr)
{
	for (struct trace_option **option = trace_options; *option; option++)
		if (!(*option)->own && !(*option)->top_only)
			instance_set_option(tr, *option, instance_has(top_instance, *option));
}
