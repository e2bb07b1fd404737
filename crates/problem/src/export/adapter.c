/* Runs the program below, which was written for testlib's conventions, under those of Kattis.
   It comes first, so that the program's macros cannot change it. */
#define PC_BASE_EXIT_CODE 50 /* Or testlib's _pc(0) would exit as a right answer does. */
#include <ctype.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Copies a file without the white space at the end of each line and of all, and names the copy. */
static char *kattis_trimmed(const char *path, const char *folder, const char *name) {
    char copy[4096];
    snprintf(copy, sizeof copy, "%s/%s", folder, name);
    FILE *from = fopen(path, "r"), *to = fopen(copy, "w");
    if (!from || !to) _exit(3);
    long written = 0, line_end = 0, text_end = 0;
    for (int c; (c = getc(from)) != EOF;) {
        if (c == '\n' && written > line_end) fseek(to, written = line_end, SEEK_SET);
        putc(c, to);
        written++;
        if (c == '\n' || !isspace(c)) line_end = written;
        if (!isspace(c)) text_end = written;
    }
    if (fflush(to) != 0 || ftruncate(fileno(to), text_end) != 0 || fclose(to) != 0) _exit(3);
    return strdup(copy);
}

__attribute__((constructor(101))) static void kattis_adapter(int count, char **words) {
    const int is_validator = strcmp("@ROLE@", "validator") == 0;
    if (fork() == 0) {
        if (!is_validator && count > 3) {
            char message[4096];
            snprintf(message, sizeof message, "%s/judgemessage.txt", words[3]);
            dup2(open(message, O_WRONLY | O_CREAT | O_APPEND, 0644), 2);
            const char *feedback = words[3];
            words[3] = words[2];
            words[2] = (char *)(strcmp("@ROLE@", "checker") == 0 ? "/dev/stdin" : "/dev/null");
            if (@TRIMS@) {
                words[2] = kattis_trimmed(words[2], feedback, "trimmed.out");
                words[3] = kattis_trimmed(words[3], feedback, "trimmed.ans");
            }
            signal(SIGPIPE, SIG_IGN);
        }
        return;
    }
    int status = 0;
    wait(&status);
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 3;
    if (is_validator) _exit(code == 0 || code == 42 ? 42 : 43);
    _exit(code == 3 ? 1 : code == 0 ? 42 : 43);
}
