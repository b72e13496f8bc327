"""Linux's calls for confining a process. On another system, each fails."""

import os

from cpython.exc cimport PyErr_SetFromErrno
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport uint64_t


cdef extern from "_linux.h":
    enum:
        MAY_LIST
        MAY_READ
        MAY_WRITE

    int c_landlock_version "landlock_version" ()
    int create_ruleset()
    int add_rule(int ruleset, const char *path, uint64_t rights)
    int c_spawn_confined "spawn_confined" (
        char **command, char **environment, const char *folder, const int *streams, int ruleset
    )
    int c_unshare_namespaces "unshare_namespaces" ()
    int c_set_read_only "set_read_only" (const char *path, bint read_only)
    int c_bind_mount "bind_mount" (const char *source, const char *target)
    int c_mount_proc "mount_proc" ()


def landlock_version():
    """0 where there is none."""
    return max(c_landlock_version(), 0)


def spawn_confined(command, environment, folder, streams, readable, listable, writable):
    """Gives the process id. A path that cannot be opened is not allowed."""
    cdef list words = [os.fsencode(word) for word in command]
    cdef list variables = [os.fsencode(f"{name}={value}") for name, value in environment.items()]
    cdef bytes place = os.fsencode(folder)
    cdef int[3] descriptors = streams
    cdef char **c_words = NULL
    cdef char **c_variables = NULL
    cdef int ruleset = checked(create_ruleset())
    try:
        for paths, rights in (readable, MAY_READ), (listable, MAY_LIST), (writable, MAY_WRITE):
            for path in paths:
                add_rule(ruleset, os.fsencode(path), rights)
        c_words = null_terminated(words)
        c_variables = null_terminated(variables)
        return checked(c_spawn_confined(c_words, c_variables, place, descriptors, ruleset))
    finally:
        PyMem_Free(c_words)
        PyMem_Free(c_variables)
        os.close(ruleset)


def unshare_namespaces():
    """Tells whether that took a user namespace too."""
    return checked(c_unshare_namespaces()) == 1


def set_read_only(path, read_only):
    checked(c_set_read_only(os.fsencode(path), read_only))


def bind_mount(source, target):
    checked(c_bind_mount(os.fsencode(source), os.fsencode(target)))


def mount_proc():
    checked(c_mount_proc())


cdef int checked(int result) except -1:
    if result < 0:
        PyErr_SetFromErrno(OSError)
    return result


cdef char **null_terminated(list texts) except NULL:
    """It points into `texts`."""
    cdef char **pointers = <char **>PyMem_Malloc((len(texts) + 1) * sizeof(char *))
    if pointers == NULL:
        raise MemoryError
    for index, text in enumerate(texts):
        pointers[index] = <bytes>text
    pointers[len(texts)] = NULL
    return pointers
