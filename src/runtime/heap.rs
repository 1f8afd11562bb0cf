//! Giving memory back to the system.

/// Returns the memory that dropped consoles have freed, which glibc would keep for itself. It takes
/// a few milliseconds, so it suits a process that runs many carts and has a quiet moment.
#[allow(unsafe_code)]
pub fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: it takes any size, touches only free memory, and locks what it touches.
        unsafe extern "C" {
            safe fn malloc_trim(keep: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
