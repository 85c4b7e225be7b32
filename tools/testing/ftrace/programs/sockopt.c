// SPDX-License-Identifier: GPL-2.0
/*
 * Asks for a TCP congestion control on a socket that is never connected.
 *
 *   sockopt NAME
 */
#include <err.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>

int main(int argc, char **argv)
{
	int fd = socket(AF_INET, SOCK_STREAM, 0);

	if (argc != 2 || fd < 0)
		errx(2, "no name, or no socket");
	if (setsockopt(fd, IPPROTO_TCP, TCP_CONGESTION, argv[1], strlen(argv[1])))
		err(1, "setsockopt");
	return 0;
}
