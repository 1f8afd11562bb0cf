//! Giving freed memory back to the system.

/// Starts a thread that does so now and then. By itself, glibc gives back only the end of a heap.
/// Call it before any other thread starts.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "no crate wraps `mallopt` or `malloc_trim`")]
pub fn return_free_memory() {
    use std::thread;
    use std::time::Duration;

    // A heap for each thread would keep several times as much. Lua's memory is not in them.
    // SAFETY: it only sets a limit.
    unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    _ = thread::Builder::new().spawn(|| {
        loop {
            thread::sleep(Duration::from_secs(10));
            // SAFETY: it may be called from any thread, and touches only free blocks.
            unsafe { libc::malloc_trim(0) };
        }
    });
}

/// Other systems' allocators do this by themselves.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_free_memory() {}
