"""Keeping hold of the processes that this one starts, and of those that they start."""

import contextlib
import sys

if sys.platform == "win32":
    import ctypes

    _JOB_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000

    def hold_descendants() -> ctypes.c_void_p:
        """Join a new job object: it holds every descendant, and ends them when we end."""
        kernel = ctypes.WinDLL("kernel32")
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * 36)()  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
        limits[4] = _KILL_ON_JOB_CLOSE
        kernel.SetInformationJobObject(job, _JOB_LIMITS, limits, ctypes.sizeof(limits))
        if not kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1)):
            raise ctypes.WinError()
        return job

else:
    _PR_SET_CHILD_SUBREAPER = 36

    def hold_descendants() -> None:
        """On Linux, one that leaves its group and its parent then becomes our child."""
        if sys.platform == "linux":
            with contextlib.suppress(ImportError):  # Python can be built without ctypes
                import ctypes

                ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1), 0, 0, 0)
