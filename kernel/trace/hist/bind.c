// SPDX-License-Identifier: GPL-2.0
/*
 * From a spec to a histogram's steps, and to the layout of its entries:
 *
 *	key, [ task's name ], hits, sums, a cell for each variable, a record for each action
 */
#include <linux/slab.h>

#include "histogram.h"

/* Returns where in an entry the new words are. */
static u16 add_words(struct histogram *hist, unsigned int words)
{
	hist->shape.entry += words;
	return hist->shape.entry - words;
}

/* A variable is shown as its definition would be, unless it has a modifier of its own. */
static int describe_column(struct histogram *hist, struct hist_column *column,
			   const struct term *term)
{
	const struct term *shown = term->modifier ? term : spec_definition(hist->spec, term);

	column->modifier = shown->modifier;
	column->width = shown->number;
	column->label = spec_label(hist->spec, term);
	return column->label ? 0 : -ENOMEM;
}

static int bind_keys(struct compiler *compiler)
{
	struct histogram *hist = compiler->hist;
	unsigned int count = hist->spec->key_count;
	struct value_slot slots[SPEC_KEYS_MAX + 1];
	struct step name = { STEP_TASK_NAME, .words = WORDS(TASK_COMM_LEN) };
	bool named = false;
	int err = 0;

	for (int i = 0; i < count; i++) {
		const struct term *term = hist->spec->keys[i];

		err = describe_column(hist, &hist->columns[i], term) ?:
		      compile_term(compiler, term, &slots[i]);
		if (err)
			return err;
		if (hist->columns[i].modifier >= MODIFIER_PERCENT)
			return refuse(compiler->fault, "Only a value can be shown so", term->at);
		named |= hist->columns[i].modifier == MODIFIER_EXECNAME;
	}
	if (named)
		err = compile_step(compiler, name, VALUE_STRING, &slots[count]);
	err = err ?: compile_row(compiler, slots, count + named, NULL);
	if (err)
		return err;

	for (int i = 0; i < count; i++) {
		hist->columns[i].slot = slots[i];
		hist->columns[i].place = add_words(hist, slots[i].words);
	}
	hist->key = slots[0].at;
	hist->shape.key = hist->shape.entry;
	add_words(hist, named ? name.words : 0);
	hist->shape.given = hist->shape.entry;
	compiler->has_key = true;
	return 0;
}

static int bind_values(struct compiler *compiler)
{
	const unsigned long fit = BIT(MODIFIER_NONE) | BIT(MODIFIER_USECS) | BIT(MODIFIER_HEX) |
				  BIT(MODIFIER_PERCENT) | BIT(MODIFIER_GRAPH);
	struct histogram *hist = compiler->hist;
	u16 hits = add_words(hist, 1);

	for (int i = 0; i < hist->spec->value_count; i++) {
		struct hist_column *column = &hist->columns[hist->spec->key_count + i];
		const struct term *term = hist->spec->values[i];
		int err = describe_column(hist, column, term);

		if (err)
			return err;
		if (!(fit & BIT(column->modifier)))
			return refuse(compiler->fault, "A sum cannot be shown so", term->at);
		column->place = hits;
		if (term_is_field(term, "hitcount"))
			continue;

		err = compile_term(compiler, term, &column->slot);
		if (err)
			return err;
		if (column->slot.kind != VALUE_NUMBER)
			return refuse(compiler->fault, "Only numbers can be added up", term->at);
		column->place = add_words(hist, 1);
		hist->sums[hist->sum_count++] = column->slot.at;
	}
	return 0;
}

static int bind_variables(struct compiler *compiler)
{
	struct histogram *hist = compiler->hist, *other;

	for (int i = 0; i < hist->spec->variable_count; i++) {
		struct span name = hist->spec->variables[i].name;
		int err = compile_variable(compiler, i);

		if (err)
			return err;
		for_each_histogram(other)
			if (other->file == hist->file && spec_find_variable(other->spec, name) >= 0)
				return refuse(compiler->fault, "The event has such a variable already",
					      name.at);
		hist->variables[i].cell = add_words(hist, CELL_WORDS(hist->variables[i].slot.words));
	}
	return 0;
}

static int bind_parameter(struct compiler *compiler, const struct spec_action *spec,
			  const struct term *term, struct value_slot *slot)
{
	const struct event_name *source = parameter_source(compiler->hist->type, spec, term);
	struct histogram *carrier;
	int variable;

	if (!source)
		return compile_term(compiler, term, slot);
	compiler->at = term->at;
	if (term->modifier)
		return refuse(compiler->fault, "Another event's field takes no modifier", term->at);
	carrier = find_carrier(compiler->hist->file->sink.tr, source, term->name, &variable);
	if (!carrier)
		return refuse(compiler->fault, "That event has no histogram with such keys", term->at);
	return compile_read(compiler, carrier, variable, false, slot);
}

static int bind_synthetic(struct compiler *compiler, const struct spec_action *spec,
			  struct hist_action *action)
{
	const struct event_name name = { span_of(SYNTHETIC_SYSTEM), spec->synthetic };
	const struct trace_event_field *field;
	const struct term *term = spec->parameters;
	struct event_type *type = event_named(&name);
	struct fault *fault = compiler->fault;

	if (!type || !event_is_synthetic(type))
		return refuse(fault, "No such event; see synthetic_events", name.event.at);
	if (event_leads_to(type, compiler->hist->type))
		return refuse(fault, "The event would cause itself", name.event.at);

	for (field = type->fields; field->name && term; field++, term = term->next)
		if (synthetic_kind(field) != action->parameters[field - type->fields].kind)
			return refuse(fault, "This does not suit the field that it is for", term->at);
	if (field->name || term)
		return refuse(fault, "Expected one value for each field of the event", name.event.at);
	if (!event_pin(type))
		return -EBUSY;
	action->synthetic = type;
	return 0;
}

static int bind_handler(struct compiler *compiler, const struct spec_action *spec,
			struct hist_action *action)
{
	struct value_slot watched;
	int err;

	if (spec->handler == ON_MATCH)
		return event_named(&spec->match) ? 0 :
		       refuse(compiler->fault, "No such event; see available_events",
			      spec->match.system.at);
	err = compile_term(compiler, spec->watched, &watched);
	if (err)
		return err;
	if (watched.kind != VALUE_NUMBER)
		return refuse(compiler->fault, "Only a number can be watched", spec->watched->at);
	action->watched = watched.at;
	action->record = add_words(compiler->hist, 1);
	return 0;
}

static int bind_action(struct compiler *compiler, const struct spec_action *spec,
		       struct hist_action *action)
{
	struct histogram *hist = compiler->hist;
	struct value_slot *slot;
	int err;

	action->parameters = kcalloc(spec->count, sizeof(*slot), GFP_KERNEL);
	slot = action->parameters;
	err = slot ? bind_handler(compiler, spec, action) : -ENOMEM;
	for (const struct term *term = spec->parameters; !err && term; term = term->next)
		err = bind_parameter(compiler, spec, term, slot++);
	if (err)
		return err;

	if (spec->deed == DO_TRACE)
		return bind_synthetic(compiler, spec, action);
	if (spec->deed == DO_SNAPSHOT) {
		action->shared = hist->shape.shared;
		hist->shape.shared += 1 + CELL_WORDS(SNAPSHOT_WORDS);
		return IS_ENABLED(CONFIG_TRACER_SNAPSHOT) ? 0 :
		       refuse(compiler->fault, "This kernel has no snapshots", spec->watched->at);
	}

	err = compile_row(compiler, action->parameters, spec->count, NULL);
	action->saved.at = action->parameters[0].at;
	action->saved.words = slot[-1].at + slot[-1].words - action->saved.at;
	add_words(hist, CELL_WORDS(action->saved.words));
	return err;
}

/* @hist has its spec and its event, and is not listed yet. Unbind it whatever this returns. */
int histogram_bind(struct histogram *hist, struct fault *fault)
{
	struct compiler *compiler __free(kfree) = kzalloc(sizeof(*compiler), GFP_KERNEL);
	struct step *room __free(kfree) = kcalloc(HIST_STEPS_MAX, sizeof(*room), GFP_KERNEL);
	int err;

	if (!compiler || !room)
		return -ENOMEM;
	compiler->hist = hist;
	compiler->fault = fault;
	hist->steps = room;

	err = bind_keys(compiler) ?: bind_values(compiler) ?: bind_variables(compiler);
	for (int i = 0; !err && i < hist->spec->action_count; i++)
		err = bind_action(compiler, &hist->spec->actions[i], &hist->actions[i]);
	err = err ?: compile_consumption(compiler);

	hist->steps = kmemdup_array(room, hist->step_count, sizeof(*room), GFP_KERNEL);
	return err ?: hist->steps ? 0 : -ENOMEM;
}

/* It will have no more hits. Its peers are the caller's to let go. */
void histogram_unbind(struct histogram *hist)
{
	for (int i = 0; i < ARRAY_SIZE(hist->actions); i++) {
		if (hist->actions[i].synthetic)
			event_unpin(hist->actions[i].synthetic);
		kfree(hist->actions[i].parameters);
	}
	for (int i = 0; i < ARRAY_SIZE(hist->columns); i++)
		kfree(hist->columns[i].label);
	kfree(hist->steps);
}
