// SPDX-License-Identifier: GPL-2.0
/*
 * hook/patterns.c: each word of the input edits one set. A refused word changes nothing,
 * a glob finds all that it matches, and '!' takes away just what a word adds.
 */
#include <linux/glob.h>

#include "hook/hook.h"
#include "kernel/fuzz.h"

void fuzz_prepare(void)
{
	sites_prepare();
	REQUIRE(site_numbers_end() < BITS_PER_LONG);
}

static unsigned long members(const struct site_set *set)
{
	REQUIRE(set->hash.count == hweight_long(site_set_word(set, 0)));
	REQUIRE(!(site_set_word(set, 0) >> site_numbers_end()));
	return site_set_word(set, 0);
}

static int edit(struct site_set *draft, const char *word)
{
	size_t wishes = list_count_nodes(&draft->wishes);
	unsigned long before = members(draft);
	const char *cause = NULL;
	int err = site_set_edit(draft, word, &cause);

	REQUIRE_FED(!err || (err == -EINVAL && cause));
	if (err == -EINVAL)
		REQUIRE(members(draft) == before && list_count_nodes(&draft->wishes) == wishes);
	REQUIRE(!(*word == '!' ? members(draft) & ~before : before & ~members(draft)));
	return err;
}

static void check_undoing(const char *word)
{
	struct site_set *draft __free(site_set) = site_set_draft(NULL);
	char opposite[WORD_MAX + 2];

	if (!draft || *word == '!' || edit(draft, word))
		return;
	REQUIRE(members(draft) || !list_empty(&draft->wishes));
	sprintf(opposite, "!%s", word);
	REQUIRE_FED(!edit(draft, opposite) && !members(draft) && list_empty(&draft->wishes));
}

static void check_glob(const char *glob)
{
	struct site_set *draft __free(site_set) = site_set_draft(NULL);
	struct site_table *table;
	struct site *site;

	if (!draft || !strpbrk(glob, "*?[") || *glob == '!' || strstr(glob, ":mod:"))
		return;
	edit(draft, glob);
	for_each_site(site, table)
		REQUIRE_FED(site_set_has(draft, site_number(table, site)) ==
			    glob_match(glob, site_name(table, site)));
}

void fuzz(const char *text, size_t length)
{
	struct site_table *late = list_last_entry(&site_tables, struct site_table, link);
	struct site_set *set = site_set_draft(NULL);
	struct words words;

	late->live = false;
	words_init(&words, text, length);
	while (set && words_next(&words) > 0) {
		check_undoing(words.word);
		check_glob(words.word);
		edit(set, words.word);
	}
	set = site_set_finish(set);
	if (!set)
		return;

	/* The last module comes only now. */
	REQUIRE(!(members(set) >> late->first));
	late->live = true;
	site_sets_grant_wishes(late->module);
	members(set);
	site_set_free(set);
}
