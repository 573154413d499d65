/* For LD_PRELOAD. Each fsync takes FSYNC_MS longer, and adds a byte to the file FSYNC_TALLY. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static int slowly(const char *name, int descriptor)
{
    int (*real)(int) = dlsym(RTLD_NEXT, name);
    int tally = open(getenv("FSYNC_TALLY"), O_WRONLY | O_APPEND | O_CREAT, 0600);

    if (write(tally, ".", 1) != 1)
        abort();
    close(tally);
    usleep(atoi(getenv("FSYNC_MS")) * 1000);
    return real(descriptor);
}

int fsync(int descriptor) { return slowly("fsync", descriptor); }

int fdatasync(int descriptor) { return slowly("fdatasync", descriptor); }
