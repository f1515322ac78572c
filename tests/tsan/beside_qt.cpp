// Linked into each program of the `tsan` preset, since the system's Qt is not built with ThreadSanitizer.
#include <linux/sched.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the runtime chooses the names.
extern "C" {

/// Qt's locks cannot be seen, so its own calls to the C library would look like races. Our code is still watched.
const char* __tsan_default_suppressions()
{
    return "called_from_lib:libQt6Core.so\ncalled_from_lib:libQt6Test.so\n";
}

int __interceptor_clone(int (*run)(void*), void* stack, int flags, void* argument, int* parent, void* tls, int* child);

/// QProcess starts a child that shares the parent's memory until it runs its program. The runtime takes that for a
/// fork and corrupts itself, so the child is given a copy.
int clone(int (*run)(void*), void* stack, int flags, void* argument, int* parent, void* tls, int* child)
{
    return __interceptor_clone(run, stack, flags & ~CLONE_VM, argument, parent, tls, child);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
