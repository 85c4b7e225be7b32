// SPDX-License-Identifier: GPL-2.0
/*
 * Work that many events can share, such as patching code or waiting for a grace
 * period. While a batch is open it is put off, and then done once. All of this runs
 * under event_mutex.
 */
#include "event.h"

static unsigned int depth;
static struct event_work *pending;

/* Batches can nest. */
void event_batch_begin(void)
{
	lockdep_assert_held(&event_mutex);
	depth++;
}

/* Returns 0, or an error of the work that was put off. */
int event_batch_end(void)
{
	int err = 0;

	depth--;
	while (!depth && pending) {
		struct event_work *work = pending;

		pending = work->next;
		work->is_pending = false;
		err = work->run(work) ?: err;
	}
	return err;
}

/* Runs @work now and returns its result, or else as the batch ends. */
int event_defer(struct event_work *work)
{
	if (!depth)
		return work->run(work);
	if (!work->is_pending) {
		work->is_pending = true;
		work->next = pending;
		pending = work;
	}
	return 0;
}
