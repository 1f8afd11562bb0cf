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
