//! Screenshots, GIFs and sound recordings made while playing, kept in our data folder.

use std::collections::VecDeque;
use std::fs;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use super::capture::{GifWriter, write_wav};
use crate::cart::picture;
use crate::files::write_atomically;
use crate::machine::Frame;
use crate::machine::synth::SAMPLE_RATE;
use crate::runtime::{Console, Request};

/// A GIF shows the last 8 seconds, or the last 30 since a cart marked its start.
const GIF_TICKS: u32 = 8 * 60;
const MARKED_GIF_TICKS: u32 = 30 * 60;
/// PICO-8 records 8 minutes at most, too.
const MOST_SAMPLES: usize = 8 * 60 * SAMPLE_RATE as usize;
/// A cart cannot fill the disk: it may ask for this many files each time that it is played.
const MOST_FROM_CART: u32 = 100;

#[derive(Default)]
pub struct Album {
    folder: Option<PathBuf>,
    asked_by_cart: u32,
    /// The latest pictures, each with the ticks for which it showed.
    film: VecDeque<(Frame, u32)>,
    film_ticks: u32,
    is_marked: bool,
    sound: Option<Vec<i16>>,
}

impl Album {
    pub fn new(data_folder: Option<&Path>) -> Self {
        Self { folder: data_folder.map(|folder| folder.join("captures")), ..Self::default() }
    }

    /// Forgets the game so far.
    pub fn clear(&mut self) {
        *self = Self { folder: self.folder.take(), ..Self::default() };
    }

    pub fn wants_sound(&self) -> bool {
        self.sound.is_some()
    }

    pub fn add_tick(&mut self, console: &mut Console) {
        if let Some(sound) = self.sound.as_mut().filter(|sound| sound.len() < MOST_SAMPLES) {
            sound.extend_from_slice(console.samples());
        }
        let frame = console.frame();
        match self.film.back_mut() {
            Some((latest, ticks)) if latest.pixels == frame.pixels => *ticks += 1,
            _ => {
                self.film.push_back((Frame { pixels: frame.pixels.clone(), glyphs: Vec::new() }, 1))
            }
        }
        if self.film_ticks < if self.is_marked { MARKED_GIF_TICKS } else { GIF_TICKS } {
            self.film_ticks += 1;
        } else if let Some((_, ticks)) = self.film.front_mut() {
            *ticks -= 1;
            self.film.pop_front_if(|(_, ticks)| *ticks == 0);
        }
    }

    /// Gives the file that was written, if one was.
    pub fn obey(
        &mut self,
        request: &Request,
        console: &mut Console,
        name: &str,
        is_from_cart: bool,
    ) -> Result<Option<PathBuf>, String> {
        if is_from_cart && self.asked_by_cart == MOST_FROM_CART {
            return Ok(None);
        }
        let (ending, bytes) = match request {
            Request::Screenshot => ("png", Ok(picture::write_frame(console.frame()))),
            Request::SaveVideo => ("gif", self.gif()),
            Request::SaveAudio if self.sound.is_some() => {
                let (samples, mut wav) = (self.sound.take().unwrap_or_default(), Vec::new());
                ("wav", write_wav(&samples, Cursor::new(&mut wav)).map(|()| wav))
            }
            Request::StartVideo => {
                (self.film, self.film_ticks, self.is_marked) = (VecDeque::new(), 0, true);
                return Ok(None);
            }
            Request::StartAudio => {
                self.sound = Some(Vec::new());
                return Ok(None);
            }
            _ => return Ok(None),
        };
        self.asked_by_cart += u32::from(is_from_cart);
        let folder = self.folder.as_ref().ok_or("there is no home folder to save in")?;
        let mut numbered = (1..u32::MAX).map(|n| folder.join(format!("{name}-{n}.{ending}")));
        let path = numbered.find(|path| !path.exists()).unwrap_or_default();
        fs::create_dir_all(folder)
            .and_then(|()| write_atomically(&path, &bytes?))
            .map_err(|why| format!("cannot write {}: {why}", path.display()))?;
        Ok(Some(path))
    }

    fn gif(&self) -> io::Result<Vec<u8>> {
        let mut gif = GifWriter::new(Vec::new())?;
        for (frame, ticks) in &self.film {
            (0..*ticks).try_for_each(|_| gif.push(frame))?;
        }
        gif.finish()
    }
}
