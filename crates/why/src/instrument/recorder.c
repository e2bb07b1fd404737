/* Linked into a program with marks. Writes a sample for every few milliseconds of CPU time. It
 * compiles as C and as C++. */
volatile long twotone_line, twotone_steps;

#ifndef _WIN32
#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef __APPLE__
#define RSS_UNITS_A_KB 1024
#else
#define RSS_UNITS_A_KB 1
#endif

/* Writes backwards from `end`, since `printf` must not be called from a signal handler. */
static char *prepend(char *end, long number) {
    do *--end = (char)('0' + number % 10);
    while (number /= 10);
    *--end = ' ';
    return end;
}

static void write_sample(int signal_number) {
    static const char start[] = "@twotone";
    char text[128], *end = text + sizeof text, *at = end;
    int saved_errno = errno, index = sizeof start - 1;
    struct rusage used;
    (void)signal_number;
    getrusage(RUSAGE_SELF, &used);
    *--at = '\n';
    at = prepend(at, used.ru_maxrss / RSS_UNITS_A_KB);
    at = prepend(at, twotone_steps);
    at = prepend(at, (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000L +
                         used.ru_utime.tv_usec + used.ru_stime.tv_usec);
    at = prepend(at, twotone_line);
    while (index) *--at = start[--index];
    if (write(2, at, (size_t)(end - at)) < 0) errno = saved_errno;
}

/* After the fork server, and before the program's own initialisers. */
__attribute__((constructor(102))) static void start_recording(void) {
    struct itimerval timer = {{0, 4000}, {0, 4000}};
    signal(SIGPROF, write_sample);
    /* A refused allocation ends so, and the last sample then has its line. */
    signal(SIGABRT, write_sample);
    setitimer(ITIMER_PROF, &timer, 0);
}
#endif
