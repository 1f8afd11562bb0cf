use std::time::{Duration, Instant};

/// The shortest of several runs, which is the one that other programs disturbed least.
pub fn best_of(runs: usize, mut work: impl FnMut()) -> Duration {
    let timed = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..runs).map(timed).min().unwrap_or_default()
}

/// The time that this thread has spent on a core.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn thread_time() -> std::time::Duration {
    // SAFETY: zeros are a valid `timespec`, and the call writes to nothing else.
    let time = unsafe {
        let mut time = std::mem::zeroed();
        libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time);
        time
    };
    std::time::Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[cfg(not(unix))]
pub fn thread_time() -> std::time::Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}
