//! Giving freed memory back to the system.

/// Starts a thread that does so now and then. By itself, glibc gives back only the end of a heap.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "no crate wraps `malloc_trim`")]
pub fn return_free_memory() {
    use std::thread;
    use std::time::Duration;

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
