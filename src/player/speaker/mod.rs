//! Sound output. Where there is none to be had, a speaker is silent and says nothing of it.

#[cfg(feature = "sound")]
mod device;
#[cfg_attr(not(feature = "sound"), allow(dead_code))]
mod feed;

use std::env;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use feed::Feed;

#[derive(Default)]
pub struct Speaker {
    feed: Arc<Mutex<Feed>>,
    #[cfg(feature = "sound")]
    device: Option<device::Device>,
}

impl Speaker {
    /// Returns at once, and opens the default device in the background. A process opens one.
    ///
    /// Inside SSH the device is in another room, so it is left alone, unless `PULSE_SERVER`
    /// leads back to the player.
    pub fn open() -> Self {
        if super::is_inside_ssh() && env::var_os("PULSE_SERVER").is_none() {
            return Self::silent();
        }
        let feed = Arc::default();
        Self {
            #[cfg(feature = "sound")]
            device: device::Device::open(Arc::clone(&feed)),
            feed,
        }
    }

    pub fn silent() -> Self {
        Self::default()
    }

    /// Whether there is a device, or may soon be. Without one, samples need not be made.
    pub fn is_listening(&self) -> bool {
        #[cfg(feature = "sound")]
        if let Some(device) = &self.device {
            return !device.has_failed();
        }
        false
    }

    /// While this is so, what is written to standard error is lost, along with ALSA's warnings.
    pub fn is_opening(&self) -> bool {
        #[cfg(feature = "sound")]
        if let Some(device) = &self.device {
            return device.is_opening();
        }
        false
    }

    /// Queues a tick's samples, and never waits. When they stop coming, the sound dies away.
    pub fn play(&self, samples: &[i16]) {
        if self.is_listening() {
            lock(&self.feed).push(samples);
        }
    }

    /// From 0, which mutes, to 1, in steps that sound even.
    pub fn set_volume(&self, volume: f32) {
        lock(&self.feed).gain = volume.clamp(0.0, 1.0).powi(2);
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
