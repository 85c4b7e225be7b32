// SPDX-License-Identifier: GPL-2.0
/*
 * What the names in a spec refer to. A variable is seen only in its own instance.
 */
#include "histogram.h"

LIST_HEAD(histograms);

struct histogram *next_histogram(const struct list_head *link)
{
	struct histogram *hist = list_entry(link, struct histogram, link);

	list_for_each_entry_continue(hist, &histograms, link)
		if (!hist->is_doomed)
			return hist;
	return NULL;
}

bool event_is_named(const struct event_type *type, const struct event_name *name)
{
	return span_is(name->event, type->name) && span_is(name->system, type->system->name);
}

/* Finds what can have a trigger, which the marker can. */
struct event_type *event_named(const struct event_name *name)
{
	struct event_type *type = event_by_id(ENTRY_PRINT);
	struct event_system *system;
	unsigned long number;

	if (event_is_named(type, name))
		return type;
	xa_for_each(&event_systems, number, system)
		if (!system->own && span_is(name->system, system->name))
			for_each_event_of(type, system)
				if (span_is(name->event, type->name))
					return type;
	return NULL;
}

const struct trace_event_field *event_field(const struct event_type *type, struct span name)
{
	return field_find(type->fields, name.at, name.length) ?:
	       field_find(common_fields, name.at, name.length);
}

/* The event that has the field @term, if that is another than @type, which has @action. */
const struct event_name *parameter_source(const struct event_type *type,
					  const struct spec_action *action, const struct term *term)
{
	const struct event_name *source = &term->owner;
	struct event_type *match;

	if (term->kind != TERM_FIELD)
		return NULL;
	if (source->event.length)
		return event_is_named(type, source) ? NULL : source;
	if (action->handler != ON_MATCH || event_field(type, term->name))
		return NULL;
	match = event_named(&action->match);
	return match && event_field(match, term->name) ? &action->match : NULL;
}

/* The histogram that keeps @field of @event for others, and in which *@variable. */
struct histogram *find_carrier(struct trace_array *tr, const struct event_name *event,
			       struct span field, int *variable)
{
	struct histogram *hist;

	for_each_histogram(hist) {
		if (hist->file->sink.tr != tr || !event_is_named(hist->type, event))
			continue;
		for (*variable = 0; *variable < hist->spec->variable_count; ++*variable) {
			struct span name = hist->spec->variables[*variable].name;
			int skip = str_has_prefix(name.at, CARRIER_PREFIX);

			if (skip && span_equals((struct span){ name.at + skip, name.length - skip },
						field))
				return hist;
		}
	}
	return NULL;
}

static bool is_matched_by(const struct histogram *hist, const struct spec *spec)
{
	for (int i = 0; i < spec->action_count; i++)
		if (spec->actions[i].handler == ON_MATCH &&
		    event_is_named(hist->type, &spec->actions[i].match))
			return true;
	return false;
}

/* The other histogram that defines the variable @term. Events that onmatch() names come first. */
struct histogram *find_definer(const struct histogram *reader, const struct term *term,
			       struct fault *fault)
{
	struct histogram *hist, *found = NULL;
	bool matched = false, ambiguous = false;

	for_each_histogram(hist) {
		bool match = is_matched_by(hist, reader->spec);

		if (hist->file->sink.tr != reader->file->sink.tr ||
		    spec_find_variable(hist->spec, term->name) < 0 ||
		    (term->owner.event.length && !event_is_named(hist->type, &term->owner)))
			continue;
		if (!found || match > matched) {
			found = hist;
			matched = match;
			ambiguous = false;
		} else if (match == matched) {
			ambiguous |= hist->store != found->store;
		}
	}

	if (found && !ambiguous)
		return found;
	refuse(fault, found ? "Several events define this; write system.event.$variable" :
			      "No histogram defines this variable", term->name.at);
	return NULL;
}

/* Adds to @reached the events that those in it generate. Returns whether there were new ones. */
static bool spread(unsigned long *reached)
{
	struct histogram *hist;
	bool grew = false;

	for_each_histogram(hist) {
		for (int i = 0; i < hist->spec->action_count; i++) {
			struct event_type *next = hist->actions[i].synthetic;

			if (next && test_bit(hist->type->id, reached))
				grew |= !__test_and_set_bit(next->id, reached);
		}
	}
	return grew;
}

/* Whether @from is @to, or causes it through actions, in whatever instances. */
bool event_leads_to(struct event_type *from, const struct event_type *to)
{
	static DECLARE_BITMAP(reached, U16_MAX + 1);

	lockdep_assert_held(&event_mutex);
	bitmap_zero(reached, U16_MAX + 1);
	__set_bit(from->id, reached);
	while (spread(reached))
		;
	return test_bit(to->id, reached);
}
