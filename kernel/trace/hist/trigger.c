// SPDX-License-Identifier: GPL-2.0
/*
 * Histograms in the trigger file.
 *
 * A line may need the variables of the line before it, so each is bound and listed as
 * it is read. But no hit can tell until settle(), which cannot fail: that either puts
 * the new ones on their events and takes the doomed ones off, or forgets the write.
 */
#include <linux/slab.h>

#include "hist.h"
#include "histogram.h"

static void put(struct histogram *hist)
{
	struct hist_store *store = hist->store;

	if (--hist->references)
		return;
	if (store && !--store->users) {
		table_free(store_table(store));
		kfree(store);
	}
	spec_free(hist->spec);
	kfree(hist->identity);
	kfree(hist->text);
	kfree(hist);
}

/*
 * When an instance goes, so do its histograms, in any order. One that is removed
 * before its readers leaves them its table.
 */
static void release(struct event_trigger *hook)
{
	struct histogram *hist = histogram_of(hook);

	list_del_init(&hist->link);
	for (int i = 0; i < hist->peer_count; i++) {
		struct histogram *peer = hist->peers[i];
		bool is_spent = peer->is_carrier && peer->references == 2 && !peer->is_new &&
				!list_empty(&peer->link) && peer->file != hist->file;

		event_unpin(peer->type);
		put(peer);
		if (is_spent)
			event_trigger_remove(peer->file, &peer->hook);
	}
	if (hist->is_armed)
		recorder_disarm_snapshot(&hist->file->sink.tr->recorder);
	histogram_unbind(hist);
	filter_free(hook->condition);
	put(hist);
}

static bool can_share(const struct histogram *a, const struct histogram *b)
{
	if (strcmp(a->identity, b->identity) || memcmp(&a->shape, &b->shape, sizeof(a->shape)))
		return false;
	for (int i = 0; i < a->spec->key_count; i++)
		if (!slots_are_alike(&a->columns[i].slot, &b->columns[i].slot))
			return false;
	for (int i = 0; i < a->spec->variable_count; i++)
		if (!slots_are_alike(&a->variables[i].slot, &b->variables[i].slot))
			return false;
	for (int i = 0; i < a->spec->action_count; i++)
		for (int j = 0; j < a->spec->actions[i].count; j++)
			if (!slots_are_alike(&a->actions[i].parameters[j],
					     &b->actions[i].parameters[j]))
				return false;
	return true;
}

static int give_store(struct histogram *hist, struct fault *fault)
{
	struct span name = hist->spec->name;
	struct histogram *other;
	struct table *table;

	for_each_histogram(other) {
		if (!name.length || !span_equals(name, other->spec->name))
			continue;
		if (!can_share(hist, other))
			return refuse(fault, "The histogram of this name is of another form", name.at);
		hist->store = other->store;
		hist->store->users++;
		return 0;
	}

	table = table_new(&hist->shape, hist->spec->size);
	hist->store = table ? kzalloc(sizeof(*hist->store), GFP_KERNEL) : NULL;
	if (!hist->store) {
		table_free(table);
		return -ENOMEM;
	}
	RCU_INIT_POINTER(hist->store->table, table);
	hist->store->users = 1;
	hist->store->will_pause = -1;
	return 0;
}

static int give_filter(struct histogram *hist, struct fault *fault)
{
	const char *text = hist->spec->filter;
	struct event_filter *filter;
	struct filter_error error;

	if (!text)
		return 0;
	filter = filter_compile(hist->type->fields, text, strlen(text), true, &error);
	if (filter == ERR_PTR(-EINVAL))
		return refuse(fault, error.cause, text + error.at);
	if (IS_ERR(filter))
		return PTR_ERR(filter);
	hist->hook.condition = filter;
	return 0;
}

static int arm_snapshot(struct histogram *hist)
{
	struct recorder *recorder = &hist->file->sink.tr->recorder;
	int err;

	if (!hist->shape.shared)
		return 0;
	err = recorder_arm_snapshot(recorder);
	hist->is_armed = !err;
	return err ?: recorder_keep_snapshot(recorder, true);
}

static int equip(struct histogram *hist, struct fault *fault)
{
	int err;

	hist->identity = spec_describe(hist->spec, 0);
	if (!hist->identity)
		return -ENOMEM;
	err = histogram_bind(hist, fault) ?: give_filter(hist, fault) ?: give_store(hist, fault);
	if (err)
		return err;
	hist->text = spec_describe(hist->spec, store_table(hist->store)->size);
	if (!hist->text)
		return -ENOMEM;
	return arm_snapshot(hist) ?: event_file_hold(hist->file);
}

/* Takes over @spec if it succeeds. */
static struct histogram *create(struct event_file *file, struct spec *spec, struct fault *fault)
{
	struct histogram *hist = kzalloc(sizeof(*hist), GFP_KERNEL);
	int err;

	if (!hist)
		return ERR_PTR(-ENOMEM);
	hist->hook = (struct event_trigger){ histogram_hit, release, .in_order = true };
	hist->spec = spec;
	hist->file = file;
	hist->type = file->sink.type;
	hist->references = 1;
	hist->is_new = true;
	INIT_LIST_HEAD(&hist->link);

	err = equip(hist, fault);
	if (err) {
		hist->spec = NULL;
		release(&hist->hook);
		return ERR_PTR(err);
	}
	list_add_tail(&hist->link, &histograms);
	return hist;
}

/* A carrier takes its keys and filter from the histogram whose hits it is to go with. */
static struct histogram *find_model(struct trace_array *tr, const struct event_name *event,
				    const struct spec *spec)
{
	struct histogram *hist, *model = NULL;

	for_each_histogram(hist)
		if (hist->file->sink.tr == tr && event_is_named(hist->type, event) &&
		    hist->spec->key_count == spec->key_count &&
		    (!model || (hist->spec->variable_count && !model->spec->variable_count)))
			model = hist;
	return model;
}

/* If there is no model, binding will say so. */
static int make_carrier(struct trace_array *tr, const struct spec *spec,
			const struct event_name *event, const struct term *term, struct fault *fault)
{
	struct histogram *model = find_model(tr, event, spec), *carrier;
	struct spec *own __free(spec) = NULL;
	char *line __free(kfree) = NULL;
	int variable, err;

	if (!model || find_carrier(tr, event, term->name, &variable))
		return 0;
	line = spec_describe_carrier(model->spec, term->name);
	own = line ? spec_new(line) : NULL;
	if (!own)
		return -ENOMEM;

	err = spec_parse(own, fault);
	carrier = err ? ERR_PTR(err) : create(model->file, own, fault);
	if (IS_ERR(carrier)) {
		fault->at = term->name.at;
		return PTR_ERR(carrier);
	}
	carrier->spec = no_free_ptr(own);
	carrier->is_carrier = true;
	return 0;
}

static int make_carriers(struct event_file *file, const struct spec *spec, struct fault *fault)
{
	int err = 0;

	for (const struct spec_action *action = spec->actions;
	     action < spec->actions + spec->action_count; action++) {
		for (const struct term *term = action->parameters; !err && term; term = term->next) {
			const struct event_name *source = parameter_source(file->sink.type, action, term);

			if (source)
				err = make_carrier(file->sink.tr, spec, source, term, fault);
		}
	}
	return err;
}

/* Whether a histogram reads the variables of @hist; one that is not on @but, if that is set. */
static bool is_read(const struct histogram *hist, const struct event_file *but)
{
	struct histogram *reader;

	for_each_histogram(reader)
		for (int i = 0; i < reader->peer_count; i++)
			if (reader->peers[i] == hist && reader->file != but)
				return true;
	return false;
}

static struct histogram *find_same(struct event_file *file, const struct spec *spec)
{
	char *identity __free(kfree) = spec_describe(spec, 0);
	struct histogram *hist;

	if (!identity)
		return ERR_PTR(-ENOMEM);
	for_each_histogram(hist)
		if (hist->file == file && !strcmp(hist->identity, identity) &&
		    !strcmp(hist->spec->filter ?: "", spec->filter ?: ""))
			return hist;
	return NULL;
}

static int steer(struct histogram *hist, const struct spec *spec)
{
	struct hist_store *store = hist->store;

	if (spec->pause || spec->resume)
		store->will_pause = spec->pause;
	if (spec->clear && !store->next) {
		store->next = table_new(&hist->shape, store_table(store)->size);
		if (!store->next)
			return -ENOMEM;
	}
	return 0;
}

/* Sets *@spec to NULL if it keeps it. Removing what is not there succeeds, as for any trigger. */
static int carry_out(struct event_file *file, struct spec **spec, bool removal, struct fault *fault)
{
	struct histogram *hist = find_same(file, *spec);
	bool steers = (*spec)->resume || (*spec)->clear;
	const char *line = (*spec)->text;
	int err;

	if (IS_ERR(hist))
		return PTR_ERR(hist);
	if (removal && hist && is_read(hist, NULL)) {
		refuse(fault, "Another histogram reads its variables; remove that first", line);
		return -EBUSY;
	}
	if (removal) {
		if (hist)
			hist->is_doomed = true;
		return 0;
	}
	if (hist && (steers || (*spec)->pause))
		return steer(hist, *spec);
	if (hist || steers) {
		refuse(fault, hist ? "The event has this histogram already" :
				     "The event has no such histogram", line);
		return hist ? -EEXIST : -ENOENT;
	}

	err = make_carriers(file, *spec, fault);
	hist = err ? ERR_PTR(err) : create(file, *spec, fault);
	if (IS_ERR(hist))
		return PTR_ERR(hist);
	*spec = NULL;
	return steer(hist, hist->spec);
}

static int stage(struct control_input *in, struct event_file *file, const char *line, size_t offset,
		 bool removal)
{
	struct spec *spec __free(spec) = spec_new(line);
	const struct event_type *type = file->sink.type;
	const char *name = in->name;
	struct fault fault = { };
	char where[128];
	int err;

	if (!spec)
		return -ENOMEM;
	err = spec_parse(spec, &fault) ?: carry_out(file, &spec, removal, &fault);
	if (!err || !fault.cause)
		return err;

	snprintf(where, sizeof(where), "hist:%s:%s", type->system->name, type->name);
	in->name = where;
	control_refuse_at(in, err, fault.cause, in->text + offset + (fault.at - spec->text));
	in->name = name;
	return err;
}

/* While another event depends on one of them, all stay: scripts clean up with '>' in any order. */
static void stage_truncation(struct event_file *file)
{
	struct histogram *hist;

	for_each_histogram(hist)
		if (hist->file == file && is_read(hist, file))
			return;
	for_each_histogram(hist)
		hist->is_doomed = hist->file == file;
}

static void settle_store(struct hist_store *store, bool accepted)
{
	struct table *spare = store->next;

	if (accepted && store->will_pause >= 0)
		WRITE_ONCE(store->paused, store->will_pause);
	if (accepted && spare) {
		spare = rcu_replace_pointer(store->table, spare, lockdep_is_held(&event_mutex));
		synchronize_rcu_expedited();
	}
	table_free(spare);
	store->next = NULL;
	store->will_pause = -1;
}

/* Readers go before what they read. Removing one may remove others, so each search is new. */
static void remove_doomed(void)
{
	struct histogram *hist;

again:
	list_for_each_entry_reverse(hist, &histograms, link) {
		struct event_file *file = hist->file;

		if (!hist->is_doomed)
			continue;
		if (hist->is_new) {
			release(&hist->hook);
			event_file_release(file);
		} else {
			event_trigger_remove(file, &hist->hook);
		}
		goto again;
	}
}

static void settle(bool accepted)
{
	struct histogram *hist;

	list_for_each_entry(hist, &histograms, link) {
		settle_store(hist->store, accepted);
		if (!accepted)
			hist->is_doomed = hist->is_new;
		else if (hist->is_new && hist->is_carrier && !is_read(hist, NULL))
			hist->is_doomed = true;
	}
	remove_doomed();

	list_for_each_entry(hist, &histograms, link) {
		if (hist->is_new) {
			event_trigger_add(hist->file, &hist->hook);
			event_file_release(hist->file);
			hist->is_new = false;
		}
	}
}

static bool any_differs(const struct action *action)
{
	struct event_trigger *hook;

	list_for_each_entry_lockless(hook, &action->target->triggers, link)
		if (histogram_of(hook) &&
		    READ_ONCE(histogram_of(hook)->store->paused) == action->command->on)
			return true;
	return false;
}

static void set_all(const struct action *action)
{
	struct event_trigger *hook;

	list_for_each_entry_lockless(hook, &action->target->triggers, link)
		if (histogram_of(hook))
			WRITE_ONCE(histogram_of(hook)->store->paused, !action->command->on);
}

static void switch_histograms(struct action *action, unsigned long site)
{
	action_switch(action, any_differs, set_all);
}

static const struct trigger_command commands[] = {
	{ "enable_hist", switch_histograms, .on = true, .has_target = true, .truncated = true },
	{ "disable_hist", switch_histograms, .has_target = true, .truncated = true },
	{ }
};

static const struct trigger_extension extension = {
	.name = "hist",
	.commands = commands,
	.stage = stage,
	.stage_truncation = stage_truncation,
	.settle = settle,
	.show = histogram_show_line,
};

static const struct tracefs_entry files[] = { CONTROL_VIEW("hist", &hist_control) };
static struct tracefs_table for_events = { TRACEFS_ENTRIES(files) };
static struct tracefs_table for_marker = { TRACEFS_ENTRIES(files) };

/* Tools search this for the forms of the actions and of a variable, and for the line on keys. */
static struct control_help help = {
	.text = "Histograms\n"
		"  events/<system>/<event>/hist shows what a line in the trigger file counts:\n"
		"    hist:keys=<field>[,...][:values=<field>[,...]][:sort=<field>[.descending][,...]]\n"
		"        [:size=<entries>][:name=<shared name>][:clock=<clock>][:nohitcount]\n"
		"        [:<var1>=<field|var_ref|numeric_literal>[,...]][:<handler>.<action>]\n"
		"        [:pause][:continue][:clear] [if <filter>]\n"
		"  A key can be any field, or the special string 'common_stacktrace'.\n"
		"  Every event also has common_cpu and common_timestamp. Expressions take + - * /\n"
		"    modifiers            .hex .sym .sym-offset .syscall .execname .log2\n"
		"                         .buckets=<size> .usecs .percent .graph .stacktrace\n"
		"    handlers             onmatch(matching.event), onmax(var), onchange(var)\n"
		"    actions              trace(<synthetic_event>,param list), save(field,...)\n"
#ifdef CONFIG_TRACER_SNAPSHOT
		"                         snapshot()\n"
#endif
		"    enable_hist:<system>:<event>, disable_hist:<system>:<event>\n"
		"                         triggers that continue or pause an event's histograms\n",
};

int __init histograms_init(void)
{
	trigger_extend(&extension);
	tracefs_extend(&event_table, &for_events);
	tracefs_extend(&marker_event_table, &for_marker);
	control_add_help(&help);
	return 0;
}
