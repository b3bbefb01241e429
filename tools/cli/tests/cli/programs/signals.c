// signals [apart]
// Prints the number of each real-time signal that it gets, from 0 for the first; these are never
// merged. It ends at the end of its input. With `apart` it first leaves its process group.
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static void report(int number) {
    char line[] = {'0' + number - SIGRTMIN, '\n'};
    if (write(1, line, sizeof line) < 0)
        _exit(1);
}

int main(int argc, char **argv) {
    struct sigaction action = {.sa_handler = report, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    for (int i = 0; i < 10; i++)
        sigaction(SIGRTMIN + i, &action, NULL);
    if (argc > 1 && argv[1])
        setpgid(0, 0);
    alarm(180); // A test that waits for a lost signal fails instead of hanging.
    puts("ready");
    fflush(stdout);
    while (getchar() != EOF) {
    }
}
