// SPDX-License-Identifier: GPL-2.0
/*
 * The language of histograms, apart from any event: what is shown reads back as the same.
 */
#include "hist/spec.h"
#include "kernel/fuzz.h"

static struct spec *parse(const char *line)
{
	struct spec *spec = spec_new(line);
	struct fault fault = {};

	if (!spec || !spec_parse(spec, &fault))
		return spec;
	REQUIRE(fault.cause && fault.at >= spec->text && fault.at <= spec->text + strlen(line));
	refusals = 1;
	last_cause = fault.cause;
	spec_free(spec);
	return NULL;
}

static void check_shown(const struct spec *spec)
{
	char *shown __free(kfree) = spec_describe(spec, spec->size);
	struct spec *again __free(spec) = shown ? parse(shown) : NULL;
	char *twice __free(kfree) = again ? spec_describe(again, again->size) : NULL;

	if (!twice) {
		require_same("", shown);
		return;
	}
	require_same(twice, shown);
	REQUIRE(again->key_count == spec->key_count && again->value_count == spec->value_count);
}

void fuzz(const char *text, size_t length)
{
	char *line __free(kfree) = kasprintf(GFP_KERNEL, "hist:%s", text);
	struct spec *spec __free(spec) = NULL;

	refusals = 0;
	spec = line ? parse(strim(strreplace(line, '\n', ' '))) : NULL;
	if (!spec)
		return;
	check_shown(spec);
	for (int i = 0; i < spec->key_count + spec->value_count; i++)
		kfree(spec_label(spec, spec_column(spec, i)));
	kfree(spec_describe_carrier(spec, span_of("field")));
}
