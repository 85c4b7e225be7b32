// SPDX-License-Identifier: GPL-2.0
/*
 * The language of histograms: known lines, made-up ones, and damaged ones.
 */
#include "check.h"
#include "hist/spec.h"
#include "lines.h"

#define LINE_ROOM	1024

/* Each is a line, and how it is shown. */
static const char * const lines[][2] = {
	{ "hist:key=a", "hist:keys=a:vals=hitcount:sort=hitcount:size=2048" },
	{ "hist: keys = a , b.hex :size=200: [active]",
	  "hist:keys=a,b.hex:vals=hitcount:sort=hitcount:size=256" },
	{ "hist:sort=a.descending,$v:val=$v,hitcount:keys=a.buckets=0x10:v=-b if a == 1",
	  "hist:keys=a.buckets=16:vals=hitcount,$v:v=-(b):sort=a.buckets=16.descending,$v:size=2048" },
	{ "hist:name=n:keys=ip.sym-offset:vals=hitcount.graph:NOHC:pause",
	  "hist:name=n:keys=ip.sym-offset:vals=hitcount.graph:sort=hitcount:size=2048:nohitcount" },
	{ "hist:keys=a:d=common_timestamp.usecs-s.e.$t:k=2*3+a:onmatch(s.e).x($d,s.e.f)",
	  "hist:keys=a:vals=hitcount:d=common_timestamp.usecs-s.e.$t,k=6+a:sort=hitcount:size=2048:clock=global:onmatch(s.e).x($d,s.e.f)" },
	{ "hist:keys=a:v=b:onmax($v).save(c,d):onchange($v).snapshot():onmax($v).trace(x,1)",
	  "hist:keys=a:vals=hitcount:v=b:sort=hitcount:size=2048:onmax($v).save(c,d):onchange($v).snapshot():onmax($v).trace(x,1)" },
};

/* The caret stands before the fault. */
static const char * const mistakes[] = {
	"^hist", "^hist:vals=a", "hist:^keys=", "hist:keys=a,^", "hist:keys=a,b,c,^d",
	"hist:keys=a.^hexx", "hist:keys=a.^buckets=0", "hist:keys=a:size=^64",
	"hist:keys=a:size=^18446744073709551744", "hist:keys=a:^paws", "hist:keys=a ^iffy",
	"hist:keys=a:x=1,^x=2", "hist:keys=a:x=a/^0", "hist:keys=a:x=^a+b+c+d+e",
	"hist:keys=a:sort=^b", "hist:keys=a:^sort=a,", "hist:keys=a:pause:^cont",
	"hist:keys=a:onmax(^a).save(b)", "hist:keys=a:onmatch(s.e).^save(b)",
	"hist:keys=a:onmatch(^e).x(a)", "hist:keys=a:onmax($a).save(b^", "^hist:keys=a:nohitcount",
};

/* Returns how @line is shown, or NULL and where its fault is. */
static char *show(const char *line, long *fault_at)
{
	struct spec *spec = spec_new(line);
	struct fault fault = { };
	char *shown = NULL;

	if (spec_parse(spec, &fault)) {
		CHECK(fault.cause);
		*fault_at = fault.at - spec->text;
		CHECK(*fault_at >= 0 && *fault_at <= strlen(line));
	} else {
		shown = spec_describe(spec, spec->size);
	}
	spec_free(spec);
	return shown;
}

static void check_shown(const char *line, const char *wanted)
{
	long at = -1;
	char *shown = show(line, &at);

	if (!shown || strcmp(shown, wanted))
		fprintf(stderr, "%s\ngives %s (fault at %ld)\nnot   %s\n", line, shown ?: "", at, wanted);
	CHECK(shown && !strcmp(shown, wanted));
	kfree(shown);
}

static void lines_are_shown_in_one_form(void)
{
	for (int i = 0; i < ARRAY_SIZE(lines); i++) {
		check_shown(lines[i][0], lines[i][1]);
		check_shown(lines[i][1], lines[i][1]);
	}
}

static void carets_find_the_fault(void)
{
	for (int i = 0; i < ARRAY_SIZE(mistakes); i++) {
		int wanted = strcspn(mistakes[i], "^");
		char line[LINE_ROOM];
		long at = -1;

		sprintf(line, "%.*s%s", wanted, mistakes[i], mistakes[i] + wanted + 1);
		CHECK(!show(line, &at));
		if (at != wanted)
			fprintf(stderr, "%s\n", mistakes[i]);
		CHECK_EQUAL(at, wanted);
	}
}

/* The model keeps the sum so far, and the product that is still open. */
static void constants_fold_as_in_c(void)
{
	for (int round = 0; round < 3000; round++) {
		u64 sum = 0, product = below(1000), number;
		char line[LINE_ROOM], wanted[LINE_ROOM], sign = '+';
		int length = sprintf(line, "hist:keys=%llu", product);

		for (int left = below(4); left; left--) {
			char operator = "+-*/"[below(4)];

			number = 1 + (chance() >> (1 + below(63)));
			length += sprintf(line + length, one_in(2) ? "%c%llu" : " %c %#llx", operator,
					  number);
			if (operator == '*' || operator == '/') {
				product = operator == '*' ? product * number : product / number;
				continue;
			}
			sum += sign == '+' ? product : -product;
			sign = operator;
			product = number;
		}
		sum += sign == '+' ? product : -product;
		sprintf(wanted, "hist:keys=%llu:vals=hitcount:sort=hitcount:size=2048", sum);
		check_shown(line, wanted);
	}
}

/* Takes out a piece, or puts in a sign or a piece of another line. */
static void damage(char *line)
{
	const char *other = lines[below(ARRAY_SIZE(lines))][below(2)];
	int at = strlen("hist:") + below(strlen(line) - strlen("hist")), length = 1 + below(12);
	char rest[LINE_ROOM / 2];

	snprintf(rest, sizeof(rest), "%.500s", line + at);
	if (one_in(3))
		sprintf(line + at, "%s", rest + strnlen(rest, length));
	else if (one_in(2))
		sprintf(line + at, "%c%s", ":,.=$()+-*/ 0"[below(13)], rest);
	else
		sprintf(line + at, "%.*s%s", length, other + below(strlen(other)), rest);
}

static void what_is_accepted_can_be_written_back(void)
{
	unsigned int accepted = 0, rounds = 30000;

	for (int round = 0; round < rounds; round++) {
		char line[LINE_ROOM], *shown;
		long at;

		sprintf(line, "%s", lines[below(ARRAY_SIZE(lines))][below(2)]);
		for (int times = 1 + below(3); times; times--)
			damage(line);
		strim(line);
		shown = show(line, &at);
		if (shown)
			check_shown(shown, shown);
		accepted += !!shown;
		kfree(shown);
	}
	CHECK(accepted > rounds / 100 && accepted < rounds / 2);
}

void test_lines(void)
{
	RUN(lines_are_shown_in_one_form());
	RUN(carets_find_the_fault());
	RUN(constants_fold_as_in_c());
	RUN(what_is_accepted_can_be_written_back());
}
