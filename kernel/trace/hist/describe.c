// SPDX-License-Identifier: GPL-2.0
/*
 * Writing a spec out. Lines that mean the same come out the same, and what comes
 * out can be read again.
 */
#include <linux/sizes.h>
#include <linux/slab.h>

#include "spec.h"

/* A column may appear twice more in "sort=", and any term may fold to 20 digits. */
#define DESCRIPTION_MAX	SZ_32K

static_assert(DESCRIPTION_MAX > (1 + SPEC_SORTS_MAX) * (SPEC_TEXT_MAX + 20 * SPEC_TERMS_MAX) + 100);

static bool begin(struct seq_buf *out)
{
	char *buffer = kvmalloc(DESCRIPTION_MAX, GFP_KERNEL);

	seq_buf_init(out, buffer, buffer ? DESCRIPTION_MAX : 0);
	return buffer;
}

static char *finish(struct seq_buf *out)
{
	char *text = kmemdup_nul(out->buffer, seq_buf_used(out), GFP_KERNEL);

	kvfree(out->buffer);
	return text;
}

static void describe_columns(const char *start, struct term * const *columns, unsigned int count,
			     struct seq_buf *out)
{
	for (int i = 0; i < count; i++) {
		seq_buf_puts(out, i ? "," : start);
		term_describe(columns[i], out);
	}
}

static void describe_action(const struct spec_action *action, struct seq_buf *out)
{
	const char *separator = "";

	seq_buf_printf(out, ":%s(", handler_names[action->handler]);
	if (action->watched)
		term_describe(action->watched, out);
	else
		seq_buf_printf(out, "%.*s.%.*s", SPAN(action->match.system),
			       SPAN(action->match.event));

	if (action->is_short)
		seq_buf_printf(out, ").%.*s(", SPAN(action->synthetic));
	else if (action->deed == DO_TRACE)
		seq_buf_printf(out, ").trace(%.*s,", SPAN(action->synthetic));
	else
		seq_buf_printf(out, ").%s(", deed_names[action->deed]);
	for (const struct term *term = action->parameters; term; term = term->next) {
		seq_buf_puts(out, separator);
		term_describe(term, out);
		separator = ",";
	}
	seq_buf_putc(out, ')');
}

/* As system.event.ascending does, where that is the name of a field. */
static bool ends_like_a_direction(struct seq_buf *out)
{
	const char *dot = strrchr(seq_buf_str(out), '.');

	return dot && match_string(direction_names, ARRAY_SIZE(direction_names), dot) >= 0;
}

/*
 * The line up to its filter, for a table of @size entries. With 0 it has neither size
 * nor clock, and is what tells one histogram from another.
 */
char *spec_describe(const struct spec *spec, unsigned int size)
{
	struct seq_buf out;

	if (!begin(&out))
		return NULL;
	seq_buf_puts(&out, "hist");
	if (spec->name.length)
		seq_buf_printf(&out, ":name=%.*s", SPAN(spec->name));
	describe_columns(":keys=", spec->keys, spec->key_count, &out);
	describe_columns(":vals=", spec->values + spec->hides_hits,
			 spec->value_count - spec->hides_hits, &out);
	for (int i = 0; i < spec->variable_count; i++) {
		seq_buf_printf(&out, "%c%.*s=", i ? ',' : ':', SPAN(spec->variables[i].name));
		term_describe(spec->variables[i].term, &out);
	}
	for (int i = 0; i < spec->sort_count; i++) {
		seq_buf_puts(&out, i ? "," : ":sort=");
		term_describe(spec_column(spec, spec->sorts[i].column), &out);
		if (spec->sorts[i].descending || ends_like_a_direction(&out))
			seq_buf_puts(&out, direction_names[spec->sorts[i].descending]);
	}

	if (size)
		seq_buf_printf(&out, ":size=%u", size);
	if (size && spec->is_timed)
		seq_buf_printf(&out, ":clock=%.*s",
			       SPAN(spec->clock.length ? spec->clock : span_of("global")));
	if (spec->hides_hits)
		seq_buf_puts(&out, ":nohitcount");
	for (int i = 0; i < spec->action_count; i++)
		describe_action(&spec->actions[i], &out);
	return finish(&out);
}

/* A line with the keys and the filter of @spec, which does nothing but keep @field. */
char *spec_describe_carrier(const struct spec *spec, struct span field)
{
	struct seq_buf out;

	if (!begin(&out))
		return NULL;
	for (int i = 0; i < spec->key_count; i++) {
		seq_buf_puts(&out, i ? "," : "hist:keys=");
		term_describe(spec_definition(spec, spec->keys[i]), &out);
	}
	seq_buf_printf(&out, ":" CARRIER_PREFIX "%.*s=%.*s:size=%u", SPAN(field), SPAN(field),
		       spec->size);
	if (spec->filter)
		seq_buf_printf(&out, " if %s", spec->filter);
	return finish(&out);
}

/* What a column is called in the hist file. A variable that holds a field goes by its name. */
char *spec_label(const struct spec *spec, const struct term *term)
{
	struct seq_buf out;

	if (spec_definition(spec, term)->kind == TERM_FIELD)
		term = spec_definition(spec, term);
	if (term->kind == TERM_FIELD || term->kind == TERM_VARIABLE)
		return kmemdup_nul(term->name.at, term->name.length, GFP_KERNEL);
	if (!begin(&out))
		return NULL;
	term_describe(term, &out);
	return finish(&out);
}
