// SPDX-License-Identifier: GPL-2.0
/*
 * filter/, in the language of events and in that of set_graph_keep. What is accepted runs
 * on records, and gives the opposite verdicts behind a '!'.
 */
#include "filter/program.h"
#include "kernel/fuzz.h"
#include "tracer/keep.h"

static struct event_filter *compile(const char *text, size_t length, bool privileged)
{
	char *exact = memcpy(malloc(length), text, length);
	struct filter_error error = {};
	struct event_filter *filter = filter_compile(sample_fields, exact, length, privileged, &error);

	free(exact);
	if (filter == ERR_PTR(-EINVAL))
		REQUIRE(error.cause && error.at <= length);
	else
		REQUIRE_FED(!IS_ERR(filter));
	return IS_ERR(filter) ? NULL : filter;
}

static void check_links(const struct event_filter *filter)
{
	for (unsigned int i = 0; i < filter->count; i++) {
		for (int holds = 0; holds < 2; holds++) {
			u16 next = filter->tests[i].next[holds];

			REQUIRE(next > i && (next < filter->count || next >= VERDICT_REJECT));
		}
	}
}

/* A bit for each payload. */
static unsigned int verdicts(struct event_filter *filter)
{
	unsigned int bits = 0;
	size_t size;

	reads = 0;
	check_links(filter);
	for (int n = 0; n < PAYLOADS; n++) {
		void *payload = sample_payload(n, &size);

		bits |= filter_match_preds(filter, payload) << n;
		free(payload);
	}
	return bits;
}

static void check_opposite(struct event_filter *filter, size_t length)
{
	char *text = malloc(length + sizeof("!()"));
	struct event_filter *opposite;
	int depth = 0;

	for (const char *c = filter_text(filter); *c; c++)
		depth += *c == '(';
	opposite = compile(text, sprintf(text, "!(%s)", filter_text(filter)), true);
	if (opposite)
		REQUIRE((verdicts(filter) ^ verdicts(opposite)) == BIT(PAYLOADS) - 1);
	else
		REQUIRE_FED(depth >= FILTER_DEPTH_MAX || strlen(text) > FILTER_TEXT_MAX);
	filter_free(opposite);
	free(text);
}

static void try_on_events(const char *text, size_t length)
{
	struct event_filter *filter = compile(text, length, true);
	struct event_filter *humble = compile(text, length, false);

	if (filter) {
		REQUIRE(strlen(filter_text(filter)) == length && !strcmp(filter_text(filter), text));
		check_opposite(filter, length);
	}
	for (unsigned int i = 0; humble && i < humble->count; i++)
		REQUIRE(humble->tests[i].subject != SUBJECT_KERNEL_STRING);
	if (humble)
		REQUIRE_FED(filter && verdicts(humble) == verdicts(filter));
	filter_free(filter);
	filter_free(humble);
}

static struct event_filter *parse_condition(const char *text, size_t length)
{
	static struct trace_array instance;
	struct control_input in = { .tr = &instance };
	struct event_filter *filter;

	input_begin(&in, text, length);
	filter = keep_condition_parse(&in);
	REQUIRE_FED(IS_ERR(filter) == refusals);
	input_end(&in);
	return IS_ERR(filter) ? NULL : filter;
}

static void try_on_calls(const char *text, size_t length)
{
	struct event_filter *filter = parse_condition(text, length), *again;
	struct keep_outcome outcome = { .error = ENOENT, .duration = NSEC_PER_MSEC };

	if (!filter)
		return;
	check_links(filter);
	again = parse_condition(filter_text(filter), strlen(filter_text(filter)));
	REQUIRE_FED(again &&
		    filter_match_preds(again, &outcome) == filter_match_preds(filter, &outcome));
	filter_free(again);
	filter_free(filter);
}

void fuzz(const char *text, size_t length)
{
	try_on_events(text, length);
	try_on_calls(text, length);
}
