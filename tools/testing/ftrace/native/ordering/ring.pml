/* SPDX-License-Identifier: GPL-2.0 */
/*
 * kernel/trace/ring/ on the weak memory of memory.pml, which says how that compares
 * with Linux's model. An inline that has a C function's name stands for it.
 *
 * The ring has two lanes and overwrites. A page holds two records of one word. Of a
 * page's head, "level" and "first" stand for the other plain fields, which lie between
 * the same barriers. Numbers and tickets do not wrap, nothing is freed, and there are
 * no books, keeper or horizon. The writer follows a script (see ../ordering.sh), so
 * this is a search of all that a reader can see of a few short runs, and no proof.
 *
 * What is checked is only what a caller would notice; see the uses of check().
 *
 * Each barrier's line says "needed: SCENE", in which a check must fail without it, or
 * "spare", with the reason above it. No check may fail without all the spare ones.
 */
#define LANES		2
#define PAGES		5
#define SLOTS		4
#define WORDS		2
#define RECORDS_MAX	16
#define SCRIPT_MAX	32
#define FIRST_TICKET	8

/* Pages and queues count from 1, and 0 is NULL. */
#define ring_head()		0
#define ring_queue()		1
#define ring_too_deep()		2
#define lane_busy(l)		(3 + (l))
#define lane_page(l)		(lane_busy(LANES) + (l))
#define lane_closed(l)		(lane_page(LANES) + (l))
#define queue_size(q)		(lane_closed(LANES) + ((q) - 1) * (1 + 2 * SLOTS))
#define slot_ticket(q, s)	(queue_size(q) + 1 + 2 * (s))
#define slot_page(q, s)		(slot_ticket(q, s) + 1)
#define page_reuse(p)		(queue_size(3) + ((p) - 1) * (4 + WORDS))
#define page_fill(p)		(page_reuse(p) + 1)
#define page_level(p)		(page_reuse(p) + 2)
#define page_first(p)		(page_reuse(p) + 3)
#define page_data(p, w)		(page_reuse(p) + 4 + (w))
#define PLACES			57

#define slots_for(size)		((size) == 3 -> 4 : (size))
#define slot_of(size, ticket)	((ticket) % slots_for(size))
#define record(l, number)	((l) * RECORDS_MAX + (number))
#define word_of(l, number)	(1 + record(l, number))

#include "memory.pml"

/* The checker prints the name of what failed. */
#define check(name, holds)	name = (holds); assert(name)
hidden byte pointer_is_set, words_are_the_records, record_is_in_sight, skipped_is_overwritten;
hidden byte end_never_recedes, end_is_published, older_are_included, settled_has_none_older;
hidden byte counts_agree;

/* The scene. */
hidden byte script[LANES * SCRIPT_MAX], interrupt_after, reader_kind;

/* What really happened, for the checks. An era ends whenever a page is given up. */
hidden byte written[LANES];
hidden byte lost_in_era[LANES * RECORDS_MAX];
hidden byte nested_at_claim[RECORDS_MAX], nested_at_publish[RECORDS_MAX];

/* The writer */

hidden byte pages_made, countdown, n;

inline after_store()
{
	if
	:: countdown == 1 -> countdown = 0; run writer(1); _nr_pr == 2
	:: else -> countdown = (countdown -> countdown - 1 : 0)
	fi
}

#define first_record(p)	record(own(page_level(p)), own(page_first(p)))

inline give_up(victim)
{
	d_step {
		era++;
		for (n : 1 .. own(page_fill(victim))) {
			lost_in_era[first_record(victim) + n - 1] = era
		}
		skip
	}
}

inline ring_claim_lane()
{
	nested_at_claim[written[0]] = (level -> nested_at_claim[written[0]] : written[1]);
	WRITE_ONCE(lane_busy(level), 1)
}

/* Only its failure. */
inline ring_claim()
{
	local_inc(ring_too_deep())
}

inline ring_publish()
{
	nested_at_publish[written[0]] = written[1];
	written[level]++;
	smp_store_release(page_fill(page), own(page_fill(page)) + 1)	/* needed: lap */
}

inline ring_release()
{
	smp_store_release(lane_busy(level), 0)				/* needed: cut */
}

/* The loop makes this one step for an interrupt. */
inline draw_ticket()
{
	ticket = own(ring_head());
	slot = slot_of(size, ticket - size);
	if
	:: own(slot_ticket(queue, slot)) == ticket - size ->
		page = own(slot_page(queue, slot));
		give_up(page);
		local_cmpxchg(ring_head(), ticket + 1)
	:: else -> page = 0
	fi
}

inline reuse_page()
{
	/*
	 * A reader that sees the odd count uses nothing of the page. The release only
	 * spares read_open() from spinning until the lane's new page reaches its CPU.
	 */
	smp_store_release(page_reuse(page), own(page_reuse(page)) + 1);	/* spare */
	smp_wmb();							/* needed: lap */
	WRITE_ONCE(page_fill(page), 0);
	store_plain(page_level(page), level);
	store_plain(page_first(page), own(page_first(closed)) + own(page_fill(closed)));
	smp_store_release(page_reuse(page), own(page_reuse(page)) + 1)	/* needed: lap */
}

inline ring_turn_page()
{
	closed = page;
	queue = own(ring_queue());
	size = own(queue_size(queue));
	draw_ticket();
	if
	:: page ->
		reuse_page();
		/* The smp_wmb() in reuse_page() already follows all that a reader needs. */
		smp_store_release(lane_closed(level), closed);		/* spare */
		smp_store_release(lane_page(level), page);		/* needed: lap */
		slot = slot_of(size, ticket);
		WRITE_ONCE(slot_page(queue, slot), closed);
		smp_store_release(slot_ticket(queue, slot), ticket)	/* needed: grow */
	:: else
	fi
}

/* Until it is cleared, a page seems to hold a record. */
inline new_page()
{
	pages_made++;
	page = pages_made;
	assert(page <= PAGES);
	history[page_fill(page)].value = 1;
	store_plain(page_fill(page), 0)
}

inline evict()
{
	give_up(page);
	for (slot : 0 .. LANES - 1) {
		if
		:: own(lane_closed(slot)) == page -> WRITE_ONCE(lane_closed(slot), 0)
		:: else
		fi
	}
}

#define old_page(age)	own(slot_page(queue - 1, slot_of(had, ticket - (age))))

/* With ring_resize_prepare(), whose stores no barrier parts from these. */
inline ring_resize_apply()
{
	queue = own(ring_queue()) + 1;
	assert(queue <= 2);
	had = (queue > 1 -> own(queue_size(queue - 1)) : 0);
	ticket = own(ring_head());
	store_plain(queue_size(queue), size);
	for (age : size + 1 .. slots_for(size)) {
		store_plain(slot_ticket(queue, slot_of(size, ticket - age)), ticket - age - 1)
	}
	for (age : 1 .. size) {
		if
		:: age <= had -> page = old_page(age)
		:: else -> new_page()
		fi;
		store_plain(slot_ticket(queue, slot_of(size, ticket - age)), ticket - age);
		store_plain(slot_page(queue, slot_of(size, ticket - age)), page)
	}
	for (age : size + 1 .. had) {
		page = old_page(age);
		evict()
	}
	rcu_assign_pointer(ring_queue(), queue);			/* needed: grow */
	smp_wmb()							/* needed: grow */
}

proctype writer(byte level)
{
	byte at, step, page, closed, queue, size, had, ticket, slot, age;

	do
	:: step = script[level * SCRIPT_MAX + at];
		at++;
		if
		:: !step -> break
		:: step == '!' -> countdown = interrupt_after
		:: step == '/' -> d_step { catch_up(stores); pending = seen }
		:: step == 'd' -> ring_claim()
		:: step >= '1' && step <= '3' -> size = step - '0'; ring_resize_apply()
		:: step == 'w' || step == 't' ->
			ring_claim_lane();
			page = own(lane_page(level));
			if
			:: step == 't' -> ring_turn_page()
			:: else
			fi;
			if
			:: page ->
				assert(own(page_fill(page)) < WORDS);
				store_plain(page_data(page, own(page_fill(page))),
					    word_of(level, written[level]));
				ring_publish()
			:: else
			fi;
			ring_release()
		fi
	od
}

/* The reader. It zeroes what it has done with, so that the checker meets fewer states. */

typedef Head {
	byte page;
	byte reuse;
	byte fill;
	byte level;
	byte first
};
Head head, best;
byte page_via, queue_via, got, lane, ok;
byte in_queue, in_size, scan, scan_end, scan_from;
byte ends[LANES], wanted, view_ticket, view_first, view_words, copy[WORDS];

#define number_after(h)	(h.first + h.fill)
#define forget(h)	h.page = 0; h.reuse = 0; h.fill = 0; h.level = 0; h.first = 0
#define take_head()	best.page = head.page; best.reuse = head.reuse; best.fill = head.fill; \
			best.level = head.level; best.first = head.first

/* Leaves the opposite in "ok". */
inline was_reused(h)
{
	smp_rmb();							/* needed: lap */
	READ_ONCE(page_reuse(h.page), got, page_via, unused);
	d_step { ok = !(h.reuse & 1) && got == h.reuse; got = 0; page_via = 0 }
}

inline read_head()
{
	d_step { check(pointer_is_set, head.page != 0) }
	smp_load_acquire(page_reuse(head.page), head.reuse, page_via, unused);	/* needed: lap */
	/* The smp_rmb() in was_reused() comes before any word is copied. */
	smp_load_acquire(page_fill(head.page), head.fill, page_via, unused);	/* spare */
	load_plain(page_level(head.page), head.level, page_via);
	load_plain(page_first(head.page), head.first, page_via);
	was_reused(head)
}

inline read_open()
{
	do
	::	/* The loads of read_head() go through the pointer, and an smp_rmb() follows. */
		smp_load_acquire(lane_page(lane), head.page, 0, page_via);	/* spare */
		atomic {
			read_head();
			if
			:: ok ->
				smp_load_acquire(lane_page(lane), got, 0, unused) /* needed: lap */
			:: else
			fi;
			if
			:: got == head.page && head.level == lane -> got = 0; ok = 0; break
			:: else -> got = 0; ok = 0; forget(head)
			fi
		}
	od;
	skip
}

#define sought	slot_of(in_size, scan)

inline read_queued()
{
	smp_load_acquire(slot_ticket(in_queue, sought), got, queue_via, unused); /* needed: queue */
	if
	:: got == scan ->
		READ_ONCE(slot_page(in_queue, sought), head.page, queue_via, page_via);
		read_head();
		if
		:: ok -> local_read(ring_head(), got); ok = got >= scan && got - scan <= in_size
		:: else
		fi
	:: else
	fi;
	got = 0
}

/* Does nothing unless "ok", and leaves its result there. */
inline prefer()
{
	d_step {
		ok = ok && head.level == best.level && head.fill && wanted < number_after(head);
		if
		:: ok && head.first < best.first -> take_head()
		:: else
		fi
	}
}

inline find_page()
{
	read_open();
	d_step { take_head(); forget(head) }
	if
	:: wanted < best.first ->
		/* As in read_open(). No release stores NULL, so that has nothing to acquire. */
		smp_load_acquire(lane_closed(lane), head.page, 0, page_via);	/* spare */
		atomic {
			if
			:: head.page -> read_head(); prefer(); ok = 0; forget(head)
			:: else -> page_via = 0
			fi
		}
	:: else
	fi;
	if
	:: wanted < best.first ->
		atomic {
			local_read(ring_head(), scan_end);
			load_plain(queue_size(in_queue), in_size, queue_via);
			check(pointer_is_set, in_size != 0);
			if
			:: scan_end < scan_from || scan_end - scan_from > in_size ->
				scan_from = scan_end - in_size
			:: else
			fi;
			scan = scan_from
		}
		do
		:: atomic {
			scan != scan_end ->
			read_queued();
			prefer();
			if
			:: ok ->
				scan_from = (head.first == best.first -> scan : scan_from);
				scan = scan_end
			:: else -> scan++
			fi;
			ok = 0; forget(head)
		}
		:: else -> break
		od;
		skip;
		d_step { scan = 0; scan_end = 0; in_size = 0 }
	:: else
	fi
}

inline copy_page_words()
{
	for (scan : (view_words && view_first == best.first -> view_words : 0) .. best.fill - 1) {
		load_plain(page_data(best.page, scan), copy[scan], 0)
	}
	scan = 0;
	was_reused(best);
	view_first = (ok -> best.first : 0);
	view_words = (ok -> best.fill : 0)
}

inline ring_view_fetch()
{
	do
	::	atomic {
			rcu_dereference(ring_queue(), in_queue, queue_via);
			scan_from = view_ticket
		}
		find_page();
		atomic {
			smp_rmb();						/* needed: grow */
			rcu_access_pointer(ring_queue(), got);
			if
			:: got == in_queue -> copy_page_words()
			:: else
			fi;
			d_step {
				view_ticket = (ok -> scan_from : view_ticket);
				for (n : view_words .. WORDS - 1) {
					copy[n] = 0
				}
				got = 0; in_queue = 0; queue_via = 0; scan_from = 0; forget(best)
			}
		}
		if
		:: ok -> break
		:: else
		fi
	od;
	skip
}

inline next_number(number)
{
	read_open();
	d_step {
		check(end_never_recedes, number_after(head) >= ends[lane]);
		check(end_is_published, number_after(head) <= written[lane]);
		number = number_after(head);
		forget(head)
	}
}

/* A cursor on one lane, which comes back for more any number of times. */
inline follow()
{
	do
	:: wanted >= ends[lane] -> next_number(ends[lane])
	:: else ->
		ring_view_fetch();
		d_step {
			ok = 0;
			for (n : 1 .. view_words) {
				check(words_are_the_records,
				      copy[n - 1] == word_of(lane, view_first + n - 1))
			}
			for (n : wanted + 1 .. view_first) {
				check(skipped_is_overwritten, lost_in_era[record(lane, n - 1)] &&
				      lost_in_era[record(lane, n - 1)] <= era_reached)
			}
			check(record_is_in_sight, wanted < view_first + view_words);
			wanted = view_first + view_words
		}
	od
}

inline ring_tell()
{
	for (lane : 0 .. LANES - 1) {
		next_number(ends[lane])
	}
	check(older_are_included, !ends[0] || ends[1] >= nested_at_publish[ends[0] - 1])
}

/* Only the lower lane can be unsettled to any effect. */
inline ring_cut()
{
	ring_tell();
	lane = 0;
	smp_load_acquire(lane_busy(lane), got, 0, unused);			/* needed: cut */
	if
	:: !got ->
		next_number(wanted);
		check(settled_has_none_older, wanted != ends[0] || wanted == written[0] ||
		      ends[1] <= nested_at_claim[wanted])
	:: else
	fi
}

inline ring_missed()
{
	local_read(ring_too_deep(), wanted)
}

/* Only the counts. */
inline ring_clear()
{
	do
	::	local_read(ring_too_deep(), scan);
		/* The three loads are of one place, so coherence keeps them in order. */
		smp_rmb();							/* spare */
		ring_missed();
		local_read(ring_too_deep(), got);
		if
		:: got == scan -> break
		:: else
		fi
	od;
	check(counts_agree, wanted == scan)
}

init {
	c_code {
		char *rest = getenv("REMOVE");

		while (*rest)
			removed[strtol(rest, &rest, 10)] = 1;
		strncpy((char *)script, getenv("TASK"), SCRIPT_MAX - 1);
		strncpy((char *)script + SCRIPT_MAX, getenv("INTERRUPT"), SCRIPT_MAX - 1);
		interrupt_after = atoi(getenv("AFTER"));
		reader_kind = *getenv("READER");
	};
	d_step {
		assert(PLACES == page_reuse(PAGES + 1));
		start_memory();
		history[ring_head()].value = FIRST_TICKET;
		for (n : 0 .. LANES - 1) {
			history[lane_page(n)].value = n + 1;
			history[page_level(n + 1)].value = n
		}
		pages_made = LANES
	}
	run writer(0);
	_nr_pr == 1;
	assert(!countdown);
	if
	:: reader_kind == 'c' -> ring_cut()
	:: reader_kind == 'z' -> ring_clear()
	:: reader_kind == '0' || reader_kind == '1' -> lane = reader_kind - '0'; follow()
	fi
}
