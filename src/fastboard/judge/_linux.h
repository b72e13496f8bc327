/* Linux's calls for confining a process. Each gives -1 and sets errno if it fails.
 *
 * Their numbers and structures are written out, since a build machine's headers may be older than
 * the kernel that runs the package. See landlock(7), capget(2) and mount_setattr(2). */
#ifndef FASTBOARD_LINUX_H
#define FASTBOARD_LINUX_H

#include <errno.h>
#include <stdint.h>

enum { /* Landlock's rights over files */
    FS_EXECUTE = 1 << 0,
    FS_WRITE_FILE = 1 << 1,
    FS_READ_FILE = 1 << 2,
    FS_READ_DIR = 1 << 3,
    FS_MAKE_CHAR = 1 << 6,
    FS_MAKE_BLOCK = 1 << 11,
    FS_MAKE_SYM = 1 << 12,
    FS_TRUNCATE = 1 << 14,
    FS_IOCTL_DEV = 1 << 15,
    FS_ALL_OF_VERSION_6 = (1 << 16) - 1,
    FS_RESOLVE_UNIX = 1 << 16,

    MAY_LIST = FS_READ_DIR,
    MAY_READ = FS_EXECUTE | FS_READ_FILE | FS_READ_DIR,
    /* No links: the judge would follow one named chess.out with the user's own rights. */
    MAY_WRITE = FS_ALL_OF_VERSION_6 & ~(FS_MAKE_SYM | FS_MAKE_CHAR | FS_MAKE_BLOCK),
};

#ifdef __linux__
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CALL_MOUNT_SETATTR = 442, CALL_CREATE_RULESET = 444, CALL_ADD_RULE, CALL_RESTRICT_SELF };

static int landlock_version(void) {
    enum { ASK_FOR_VERSION = 1 };
    return syscall(CALL_CREATE_RULESET, NULL, (size_t)0, ASK_FOR_VERSION);
}

/* A ruleset that denies all that this kernel's Landlock can, from version 6 on. */
static int create_ruleset(void) {
    enum { TCP = 1 << 0 | 1 << 1, UDP = 1 << 2 | 1 << 3 }; /* each to bind, and to connect */
    enum { ABSTRACT_SOCKETS = 1 << 0, SIGNALS = 1 << 1 };
    int version = landlock_version();
    struct {
        uint64_t files, network, scopes;
    } denied = {FS_ALL_OF_VERSION_6, TCP, ABSTRACT_SOCKETS | SIGNALS};
    if (version >= 9) denied.files |= FS_RESOLVE_UNIX;
    if (version >= 10) denied.network |= UDP;
    return syscall(CALL_CREATE_RULESET, &denied, sizeof denied, 0);
}

static int add_rule(int ruleset, const char *path, uint64_t rights) {
    enum { PATH_BENEATH = 1 };
    struct __attribute__((packed)) {
        uint64_t rights;
        int32_t file;
    } rule = {rights, open(path, O_PATH | O_CLOEXEC)};
    if (rule.file < 0) return -1;
    int result = syscall(CALL_ADD_RULE, ruleset, PATH_BENEATH, &rule, 0);
    if (result < 0 && errno == EINVAL) { /* it is no folder */
        rule.rights &= FS_EXECUTE | FS_WRITE_FILE | FS_READ_FILE | FS_TRUNCATE | FS_IOCTL_DEV;
        result = syscall(CALL_ADD_RULE, ruleset, PATH_BENEATH, &rule, 0);
    }
    close(rule.file);
    return result;
}

/* Root still passes over a file's mode, within the ruleset: a class's files may be anyone's. */
static int drop_capabilities(void) {
    enum { VERSION_3 = 0x20080522, DAC_OVERRIDE = 1 << 1 };
    struct {
        uint32_t version, process;
    } header = {VERSION_3, 0};
    struct {
        uint32_t effective, permitted, inheritable;
    } held[2], kept[2] = {{0}};
    if (syscall(SYS_capget, &header, held) < 0) return -1;
    kept[0].permitted = kept[0].effective = held[0].permitted & DAC_OVERRIDE;
    return syscall(SYS_capset, &header, kept);
}

/* It returns only if it fails. */
static void exec_confined(char **command, char **environment, const char *folder,
                          const int *streams, int ruleset) {
    signal(SIGPIPE, SIG_DFL); /* Python ignores these two */
    signal(SIGXFSZ, SIG_DFL);
    for (int stream = 0; stream < 3; stream++)
        if (dup2(streams[stream], stream) < 0) return;
    if (setsid() < 0 || chdir(folder) < 0) return;
    add_rule(ruleset, "/proc/self", MAY_READ); /* a sanitizer reads its own maps */
    if (drop_capabilities() < 0 || prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) < 0) return;
    if (syscall(CALL_RESTRICT_SELF, ruleset, 0) < 0) return;
    execve(command[0], command, environment);
}

/* Python runs no code between vfork and exec, and a full fork takes longer than a small program.
 * Nor would a confined thread do as the parent, since its child could signal it. */
static int spawn_confined(char **command, char **environment, const char *folder,
                          const int *streams, int ruleset) {
    volatile int failure = 0;
    pid_t child = vfork();
    if (child == 0) {
        exec_confined(command, environment, folder, streams, ruleset);
        failure = errno;
        _exit(127);
    }
    if (!failure) return child;
    waitpid(child, NULL, 0);
    errno = failure;
    return -1;
}

/* Gives 1 if that took a user namespace too, as it does without privilege. */
static int unshare_namespaces(void) {
    int kinds = CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWPID | CLONE_NEWIPC;
    if (unshare(kinds) == 0) return 0;
    return unshare(kinds | CLONE_NEWUSER) == 0 ? 1 : -1;
}

/* For the mount at `path` and those below it, which also stop sharing with other namespaces. */
static int set_read_only(const char *path, int read_only) {
    enum { READ_ONLY = 1, RECURSIVE = 0x8000 };
    struct {
        uint64_t set, clear, propagation, user_namespace;
    } change = {read_only ? READ_ONLY : 0, read_only ? 0 : READ_ONLY, MS_PRIVATE, 0};
    return syscall(CALL_MOUNT_SETATTR, AT_FDCWD, path, RECURSIVE, &change, sizeof change);
}

static int bind_mount(const char *source, const char *target) {
    return mount(source, target, NULL, MS_BIND, NULL);
}

static int mount_proc(void) {
    return mount("proc", "/proc", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL);
}

#else
static int unsupported(int unused, ...) {
    errno = ENOSYS;
    return -1;
}

#define landlock_version() unsupported(0)
#define create_ruleset() unsupported(0)
#define add_rule(...) unsupported(0, __VA_ARGS__)
#define spawn_confined(...) unsupported(0, __VA_ARGS__)
#define unshare_namespaces() unsupported(0)
#define set_read_only(...) unsupported(0, __VA_ARGS__)
#define bind_mount(...) unsupported(0, __VA_ARGS__)
#define mount_proc() unsupported(0)
#endif

#endif
