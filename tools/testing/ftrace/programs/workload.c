// SPDX-License-Identifier: GPL-2.0
/*
 * Does COUNT times one of the things that make a task's stack hard to follow.
 *
 *   workload fork|exec|signal|migrate|thread COUNT
 */
#define _GNU_SOURCE
#include <err.h>
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static char *program;

static void reap(pid_t child)
{
	int status;

	if (child < 0 || waitpid(child, &status, 0) != child || status)
		errx(1, "a child failed");
}

static void do_fork(void)
{
	pid_t child = fork();

	if (!child)
		_exit(0);
	reap(child);
}

static void do_exec(void)
{
	pid_t child = fork();

	if (!child) {
		execl(program, program, "fork", "0", NULL);
		_exit(1);
	}
	reap(child);
}

static void on_signal(int number)
{
}

/* The signal ends a system call, whose task then runs a handler. */
static void do_signal(void)
{
	sigset_t usr1, none;

	sigemptyset(&none);
	sigemptyset(&usr1);
	sigaddset(&usr1, SIGUSR1);
	sigprocmask(SIG_BLOCK, &usr1, NULL);
	signal(SIGUSR1, on_signal);
	kill(getpid(), SIGUSR1);
	if (sigsuspend(&none) != -1 || errno != EINTR)
		errx(1, "no signal came");
}

/* The system call begins on one CPU and returns on the other. */
static void do_migrate(void)
{
	int other = !sched_getcpu();
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(other, &set);
	if (sched_setaffinity(0, sizeof(set), &set) || sched_getcpu() != other)
		errx(1, "cannot move to CPU %d", other);
}

static void *tell_ids(void *unused)
{
	prctl(PR_SET_NAME, "strand");
	dprintf(STDOUT_FILENO, "%d %d\n", gettid(), getpid());
	return NULL;
}

/* A thread named "strand" writes its own id and its process's. */
static void do_thread(void)
{
	pthread_t thread;

	if (pthread_create(&thread, NULL, tell_ids, NULL) || pthread_join(thread, NULL))
		errx(1, "cannot run a thread");
}

static const struct {
	const char *name;
	void (*run)(void);
} jobs[] = {
	{ "fork", do_fork },
	{ "exec", do_exec },
	{ "signal", do_signal },
	{ "migrate", do_migrate },
	{ "thread", do_thread },
	{}
};

int main(int argc, char **argv)
{
	program = argv[0];
	for (int job = 0; argc == 3 && jobs[job].name; job++) {
		if (strcmp(argv[1], jobs[job].name))
			continue;
		for (int round = 0; round < atoi(argv[2]); round++)
			jobs[job].run();
		return 0;
	}
	errx(2, "usage: workload fork|exec|signal|migrate|thread COUNT");
}
