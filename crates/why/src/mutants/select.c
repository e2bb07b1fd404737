/* Linked into a program that holds many edits: `program MICROSECONDS SLOT,CHOICE,SLOT,CHOICE,`. It
 * compiles as C and as C++. */
#include <stdlib.h>
#include <sys/time.h>

int twotone_choice[4096];

static void choose(char *pairs) {
    while (*pairs) {
        long slot = strtol(pairs, &pairs, 10);
        twotone_choice[slot] = (int)strtol(pairs + 1, &pairs, 10);
        pairs++;
    }
}

#ifdef _WIN32
/* A constructor is given no arguments here, and there is no timer: twotone ends an edit that loops. */
__attribute__((constructor(102))) static void select_edit(void) {
    if (__argc == 3) choose(__argv[2]);
}
#else
/* After the fork server, and before the program's own initialisers. */
__attribute__((constructor(102))) static void select_edit(int argc, char **argv) {
    struct itimerval timer = {{0, 0}, {0, 0}};
    if (argc != 3) return;
    choose(argv[2]);
    /* An edit that loops ends here, which is cheaper than losing the fork server. */
    timer.it_value.tv_sec = atol(argv[1]) / 1000000;
    timer.it_value.tv_usec = atol(argv[1]) % 1000000;
    setitimer(ITIMER_PROF, &timer, NULL);
}
#endif
