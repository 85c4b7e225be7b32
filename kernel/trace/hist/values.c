// SPDX-License-Identifier: GPL-2.0
/*
 * The steps that bring a term's value into the frame. No word of it is written twice.
 */
#include "histogram.h"

#define STACK_WORDS	WORDS(HIST_STACK_DEPTH * sizeof(long))

static int append(struct compiler *compiler, struct step step)
{
	struct histogram *hist = compiler->hist;

	if (hist->step_count == HIST_STEPS_MAX)
		return refuse(compiler->fault, "This is too much work for one hit", compiler->at);
	hist->steps[hist->step_count++] = step;
	return 0;
}

/* Gives @step new words of the frame; one, unless it says how many. */
int compile_step(struct compiler *compiler, struct step step, enum value_kind kind,
		 struct value_slot *slot)
{
	struct histogram *hist = compiler->hist;

	step.to = hist->frame_words;
	step.words = step.words ?: 1;
	if (step.to + step.words > HIST_FRAME_MAX)
		return refuse(compiler->fault, "There are too many strings and stacks",
			      compiler->at);
	hist->frame_words += step.words;
	*slot = (struct value_slot){ step.to, step.words, kind };
	return append(compiler, step);
}

/* Has @slots lie one behind the other, and if there is a @like, each as wide as its column. */
int compile_row(struct compiler *compiler, struct value_slot *slots, unsigned int count,
		const struct hist_column *like)
{
	bool in_place = true;
	int err = 0;

	for (int i = 0; i < count; i++)
		in_place &= (!i || slots[i].at == slots[i - 1].at + slots[i - 1].words) &&
			    (!like || slots[i].words == like[i].slot.words);

	for (int i = 0; !in_place && !err && i < count; i++) {
		struct value_slot from = slots[i];
		struct step copy = { STEP_COPY, .a = from.at, .b = from.words };

		copy.words = like ? like[i].slot.words : from.words;
		err = compile_step(compiler, copy, from.kind, &slots[i]);
		slots[i].is_signed = from.is_signed;
	}
	return err;
}

static int compile_constant(struct compiler *compiler, u64 number, struct value_slot *slot)
{
	return compile_step(compiler, (struct step){ STEP_CONSTANT, .number = number }, VALUE_NUMBER,
			    slot);
}

/* *@slot is the first operand, and becomes the result. */
static int operate(struct compiler *compiler, struct value_slot *slot, char operator,
		   struct value_slot right)
{
	struct step step = { STEP_OPERATE, operator, .a = slot->at, .b = right.at };
	bool is_signed = slot->is_signed;
	int err = compile_step(compiler, step, VALUE_NUMBER, slot);

	slot->is_signed = is_signed;
	return err;
}

static int compile_time(struct compiler *compiler, struct value_slot *slot)
{
	struct span name = compiler->hist->spec->clock;
	const struct timebase *clock = timebases;
	int err = 0;

	while (clock->name && !span_is(name.length ? name : span_of("global"), clock->name))
		clock++;
	if (!clock->name)
		return refuse(compiler->fault, "No such clock; see trace_clock", name.at);
	if (!compiler->time.words)
		err = compile_step(compiler, (struct step){ STEP_TIME, .clock = clock },
				   VALUE_NUMBER, &compiler->time);
	*slot = compiler->time;
	return err;
}

static int compile_stack(struct compiler *compiler, struct value_slot *slot)
{
	struct step step = { STEP_STACK };
	int err = 0;

	step.words = WORDS((HIST_STACK_DEPTH + HIST_STACK_SLACK) * sizeof(long));
	if (!compiler->stack.words)
		err = compile_step(compiler, step, VALUE_STACK, &compiler->stack);
	*slot = compiler->stack;
	slot->words = STACK_WORDS;
	return err;
}

/* What every event has without recording it. The short names are the older ones. */
static int compile_context(struct compiler *compiler, const struct term *term,
			   struct value_slot *slot)
{
	if (term_is_field(term, "common_timestamp"))
		return compile_time(compiler, slot);
	if (term_is_field(term, "common_stacktrace") || term_is_field(term, "stacktrace"))
		return compile_stack(compiler, slot);
	if (term_is_field(term, "common_cpu") || term_is_field(term, "cpu"))
		return compile_step(compiler, (struct step){ STEP_CPU }, VALUE_NUMBER, slot);
	return refuse(compiler->fault, "No such field; see the event's format", term->name.at);
}

static int compile_field(struct compiler *compiler, const struct term *term, struct value_slot *slot)
{
	const struct event_type *type = compiler->hist->type;
	const struct trace_event_field *field = event_field(type, term->name);
	struct step step = { .field = field, .words = WORDS(HIST_STRING_SIZE) };
	int err;

	if (term->owner.event.length && !event_is_named(type, &term->owner))
		return refuse(compiler->fault, "Only an action can name another event's field",
			      term->at);
	if (!field)
		return compile_context(compiler, term, slot);

	if (field_holds_string(field)) {
		step.operation = STEP_STRING;
		if (!field_is_located(field) && field->size)
			step.words = min_t(size_t, step.words, WORDS(field->size));
		return compile_step(compiler, step, VALUE_STRING, slot);
	}
	/* The arguments of a system call point into user space, and are plain numbers. */
	if (field_points_to_string(field) && !term->modifier &&
	    strcmp(type->system->name, "syscalls")) {
		step.operation = STEP_POINTED_STRING;
		return compile_step(compiler, step, VALUE_STRING, slot);
	}
	if (term->modifier == MODIFIER_STACKTRACE && field_is_located(field) &&
	    strstr(field->type, "long")) {
		step.operation = STEP_STACK_FIELD;
		step.words = STACK_WORDS;
		return compile_step(compiler, step, VALUE_STACK, slot);
	}
	if (!field_is_number(field))
		return refuse(compiler->fault, "This field is neither a number nor a string",
			      term->name.at);

	err = compile_step(compiler, (struct step){ STEP_NUMBER, .field = field }, VALUE_NUMBER, slot);
	slot->is_signed = field->is_signed;
	return err;
}

/* A peer with fewer keys is searched by the first of ours. */
static int find_entry(struct compiler *compiler, struct histogram *peer, u16 *entry)
{
	struct histogram *hist = compiler->hist;
	unsigned int count = peer->spec->key_count, number = 0;
	struct value_slot key[SPEC_KEYS_MAX], found;
	int err;

	while (number < hist->peer_count && hist->peers[number] != peer)
		number++;
	*entry = compiler->entries[number];
	if (number < hist->peer_count)
		return 0;

	for (int i = 0; i < count; i++) {
		key[i] = hist->columns[i].slot;
		if (i >= hist->spec->key_count || key[i].kind != peer->columns[i].slot.kind)
			return refuse(compiler->fault, "Its histogram has other kinds of keys",
				      compiler->at);
	}
	err = compile_row(compiler, key, count, peer->columns) ?:
	      compile_step(compiler, (struct step){ STEP_FIND, .a = key[0].at, .store = peer->store },
			   VALUE_NUMBER, &found);
	if (err)
		return err;
	if (!event_pin(peer->type))
		return -EBUSY;
	peer->references++;
	hist->peers[hist->peer_count++] = peer;
	compiler->entries[number] = found.at;
	*entry = found.at;
	return 0;
}

/* Reads a variable of another histogram, once however often it is named. */
int compile_read(struct compiler *compiler, struct histogram *peer, int variable, bool consume,
		 struct value_slot *slot)
{
	const struct hist_variable *source = &peer->variables[variable];
	struct step step = { STEP_READ, .b = source->cell, .words = CELL_WORDS(source->slot.words) };
	unsigned int i = 0;
	int err;

	if (!compiler->has_key)
		return refuse(compiler->fault, "A key cannot come from another histogram",
			      compiler->at);
	/* Each peer has been read, so this leaves room for one more of those too. */
	if (compiler->read_count == HIST_REFERENCES_MAX)
		return refuse(compiler->fault, "Too many variables come from other histograms",
			      compiler->at);
	err = find_entry(compiler, peer, &step.a);
	if (err)
		return err;

	while (i < compiler->read_count &&
	       (compiler->reads[i].step.a != step.a || compiler->reads[i].step.b != step.b))
		i++;
	if (i == compiler->read_count) {
		err = compile_step(compiler, step, VALUE_NUMBER, slot);
		if (err)
			return err;
		step.to = slot->at;
		compiler->reads[compiler->read_count++].step = step;
	}
	compiler->reads[i].consumed |= consume;
	*slot = source->slot;
	slot->at = compiler->reads[i].step.to + 1;
	return 0;
}

/* The last steps, so that a hit which lacks one variable uses up none of the others. */
int compile_consumption(struct compiler *compiler)
{
	int err = 0;

	for (int i = 0; !err && i < compiler->read_count; i++) {
		compiler->reads[i].step.operation = STEP_CONSUME;
		if (compiler->reads[i].consumed)
			err = append(compiler, compiler->reads[i].step);
	}
	return err;
}

int compile_variable(struct compiler *compiler, int variable)
{
	struct histogram *hist = compiler->hist;
	int err;

	if (__test_and_set_bit(variable, &compiler->begun))
		return 0;
	err = compile_term(compiler, hist->spec->variables[variable].term,
			   &hist->variables[variable].slot);
	__set_bit(variable, &compiler->done);
	return err;
}

/* Within its own definition, a name can only be that of another histogram's variable. */
static int compile_reference(struct compiler *compiler, const struct term *term, bool consume,
			     struct value_slot *slot)
{
	struct histogram *hist = compiler->hist, *peer;
	int own = spec_find_variable(hist->spec, term->name), err;

	if (own >= 0 && (!term->owner.event.length || event_is_named(hist->type, &term->owner))) {
		err = compile_variable(compiler, own);
		*slot = hist->variables[own].slot;
		if (err || test_bit(own, &compiler->done))
			return err;
	}
	peer = find_definer(hist, term, compiler->fault);
	if (!peer)
		return -EINVAL;
	return compile_read(compiler, peer, spec_find_variable(peer->spec, term->name), consume, slot);
}

static int modify(struct compiler *compiler, const struct term *term, struct value_slot *slot)
{
	struct value_slot constant;

	if (term->modifier &&
	    slot->kind != (term->modifier == MODIFIER_STACKTRACE ? VALUE_STACK : VALUE_NUMBER))
		return refuse(compiler->fault, "The modifier does not suit this type", term->at);
	if (term->modifier == MODIFIER_EXECNAME && !term_is_field(term, "common_pid"))
		return refuse(compiler->fault, "Only common_pid has an execname", term->at);

	switch (term->modifier) {
	case MODIFIER_USECS:
		if (!term_is_field(term, "common_timestamp"))
			return refuse(compiler->fault, "Only common_timestamp has usecs", term->at);
		return compile_constant(compiler, NSEC_PER_USEC, &constant) ?:
		       operate(compiler, slot, '/', constant);
	case MODIFIER_BUCKETS:
		slot->is_signed = false;
		return compile_constant(compiler, term->number, &constant) ?:
		       operate(compiler, slot, '/', constant) ?:
		       operate(compiler, slot, '*', constant);
	case MODIFIER_LOG2:
		return compile_step(compiler, (struct step){ STEP_LOG2, .a = slot->at }, VALUE_NUMBER,
				    slot);
	default:
		return 0;
	}
}

static int compile_part(struct compiler *compiler, const struct term *term, bool is_operand,
			struct value_slot *slot)
{
	struct value_slot right;
	int err;

	compiler->at = term->at;
	switch (term->kind) {
	case TERM_CONSTANT:
		return compile_constant(compiler, term->number, slot);
	case TERM_NEGATION:
		err = compile_part(compiler, term->left, true, &right) ?:
		      compile_constant(compiler, 0, slot);
		slot->is_signed = true;
		return err ?: operate(compiler, slot, '-', right);
	case TERM_OPERATION:
		return compile_part(compiler, term->left, true, slot) ?:
		       compile_part(compiler, term->right, true, &right) ?:
		       operate(compiler, slot, term->operator, right);
	case TERM_FIELD:
		err = compile_field(compiler, term, slot);
		break;
	default:
		err = compile_reference(compiler, term, is_operand, slot);
	}

	if (!err && is_operand && slot->kind != VALUE_NUMBER)
		return refuse(compiler->fault, "Only numbers can be calculated with", term->at);
	return err ?: modify(compiler, term, slot);
}

int compile_term(struct compiler *compiler, const struct term *term, struct value_slot *slot)
{
	return compile_part(compiler, term, false, slot);
}
