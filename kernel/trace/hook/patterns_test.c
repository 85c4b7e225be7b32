// SPDX-License-Identifier: GPL-2.0
/*
 * Random edits of a set, beside a plain bitmap that is edited site by site.
 */
#include <kunit/test.h>
#include <linux/glob.h>
#include <linux/prandom.h>

#include "hook.h"

#define SEED	20240607
#define ROUNDS	12
#define EDITS	6

struct trial {
	struct rnd_state random;
	unsigned long *model;
	char word[KSYM_NAME_LEN + 32];
};

static u32 below(struct trial *trial, u32 limit)
{
	return prandom_u32_state(&trial->random) % limit;
}

/* Makes a word that names @site in some way, and edits the model as it should the set. */
static void invent_edit(struct trial *trial, struct site *site)
{
	const char *name = site_name(kernel_sites, site);
	bool remove = !below(trial, 3);
	char *text = trial->word + remove;
	struct site_table *table;
	struct site *other;

	trial->word[0] = '!';
	switch (below(trial, 5)) {
	case 0:
		sprintf(text, "%zu", site - kernel_sites->sites + 1);
		__assign_bit(site_number(kernel_sites, site), trial->model, !remove);
		return;
	case 1:
		sprintf(text, "0x%lx", site_address(kernel_sites, site));
		__assign_bit(site_number(kernel_sites, site), trial->model, !remove);
		return;
	case 2:
		sprintf(text, "%s", name);
		break;
	case 3:
		sprintf(text, "%.*s*", 1 + below(trial, strlen(name)), name);
		break;
	default:
		sprintf(text, "*%s", name + below(trial, strlen(name)));
	}
	for_each_site(other, table)
		if (glob_match(text, site_name(table, other)))
			__assign_bit(site_number(table, other), trial->model, !remove);
}

static unsigned int count_differences(const struct site_set *set, const unsigned long *model)
{
	unsigned int differences = 0;

	for (u32 word = 0; word < BITS_TO_LONGS(site_numbers_end()); word++)
		differences += hweight_long(model[word] ^ (set ? site_set_word(set, word) : 0));
	return differences;
}

/* Edits a copy of @set, and puts that in its place. */
static struct site_set *edit_once(struct kunit *test, struct trial *trial, struct site_set *set)
{
	struct site_set *draft = site_set_draft(set);
	const char *cause;

	KUNIT_EXPECT_NOT_NULL(test, draft);
	if (!draft)
		return set;
	site_set_free(set);
	invent_edit(trial, &kernel_sites->sites[below(trial, kernel_sites->count)]);
	KUNIT_EXPECT_EQ_MSG(test, site_set_edit(draft, trial->word, &cause), 0, "%s", trial->word);

	/* A write finishes its set, and so does putting that in force. */
	set = site_set_finish(site_set_finish(draft));
	KUNIT_EXPECT_EQ_MSG(test, count_differences(set, trial->model), 0, "%s", trial->word);
	KUNIT_EXPECT_EQ(test, set ? set->hash.count : 0,
			bitmap_weight(trial->model, site_numbers_end()));
	return set;
}

/* Nothing here asserts, since that would end the test with the lock held. */
static void edits_agree_with_model(struct kunit *test)
{
	struct trial *trial = kunit_kzalloc(test, sizeof(*trial), GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, trial);
	prandom_seed_state(&trial->random, SEED);

	guard(mutex)(&hook_lock);
	trial->model = kunit_kcalloc(test, BITS_TO_LONGS(site_numbers_end()), sizeof(long),
				     GFP_KERNEL);
	if (!trial->model || site_names_load()) {
		KUNIT_FAIL(test, "out of memory");
		return;
	}
	for (int round = 0; round < ROUNDS; round++) {
		struct site_set *set = NULL;

		bitmap_zero(trial->model, site_numbers_end());
		for (int edit = 0; edit < EDITS; edit++)
			set = edit_once(test, trial, set);
		site_set_free(set);
	}
}

static void nonsense_is_refused(struct kunit *test)
{
	static const char * const words[] = {
		"!", "!!vfs_read", "0", "99999999", "99999999999999999999999", "0x0", "0x10", "-1",
		"vfs_read:mod:", "vfs_read:mod:!", "no_such_function", "[", "vfs_[", "\\",
	};
	struct site_set *draft;

	guard(mutex)(&hook_lock);
	draft = site_set_draft(NULL);
	KUNIT_EXPECT_NOT_NULL(test, draft);
	for (int i = 0; draft && i < ARRAY_SIZE(words); i++) {
		const char *cause = NULL;

		KUNIT_EXPECT_EQ_MSG(test, site_set_edit(draft, words[i], &cause), -EINVAL, "%s",
				    words[i]);
		KUNIT_EXPECT_NOT_NULL(test, cause);
		KUNIT_EXPECT_EQ(test, draft->hash.count, 0);
	}
	site_set_free(draft);
}

/* As when a module goes between the checking of a write and its taking effect. */
static void emptied_set_does_not_mean_all(struct kunit *test)
{
	const struct site_table gone = { .count = 1 };
	struct site_set *set;
	LIST_HEAD(others);

	guard(mutex)(&hook_lock);
	set = site_set_draft(NULL);
	KUNIT_EXPECT_NOT_NULL(test, set);
	if (!set)
		return;
	site_set_assign(set, 0, true);

	list_splice_init(&site_sets, &others);
	set = site_set_finish(set);
	site_sets_forget(&gone);
	list_splice(&others, &site_sets);

	KUNIT_EXPECT_EQ(test, set->hash.count, 0);
	set = site_set_finish(set);
	KUNIT_EXPECT_NOT_NULL(test, set);
	site_set_free(set);
}

static struct kunit_case cases[] = {
	KUNIT_CASE(edits_agree_with_model),
	KUNIT_CASE(nonsense_is_refused),
	KUNIT_CASE(emptied_set_does_not_mean_all),
	{}
};

static struct kunit_suite suite = { .name = "ftrace_patterns", .test_cases = cases };

kunit_test_suite(suite);
