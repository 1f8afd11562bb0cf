//! Screenshots, GIFs and sound recordings made while playing, kept in our data folder.

mod formats;
mod lzw;

use std::collections::VecDeque;
use std::fs;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

pub use formats::{GifWriter, write_wav};

use crate::cart::picture;
use crate::files::write_atomically;
use crate::machine::Frame;
use crate::machine::synth::SAMPLE_RATE;
use crate::runtime::{CaptureOptions, Console, Request};

/// A GIF shows the last 8 seconds, or the last 30 since a cart marked its start.
const GIF_TICKS: u32 = 8 * 60;
const MARKED_GIF_TICKS: u32 = 30 * 60;
/// PICO-8 records 8 minutes at most, too.
const MOST_SAMPLES: usize = 8 * 60 * SAMPLE_RATE as usize;
/// A cart cannot fill the disk: it may ask for this many files each time that it is played.
const MOST_FROM_CART: u32 = 100;

#[derive(Default)]
pub struct Capturer {
    folder: Option<PathBuf>,
    /// For what the player asks for. A cart chooses its own.
    scale: u8,
    asked_by_cart: u32,
    /// The latest pictures, each with the ticks for which it showed.
    video: VecDeque<(Frame, u32)>,
    video_ticks: u32,
    is_marked: bool,
    /// While a video takes one picture for each flip, the cart's count of those.
    flips: Option<u64>,
    sound: Option<Vec<i16>>,
}

impl Capturer {
    pub fn new(data_folder: Option<&Path>) -> Self {
        Self { folder: data_folder.map(|folder| folder.join("captures")), ..Self::default() }
    }

    pub fn with_scale(self, scale: u8) -> Self {
        Self { scale, ..self }
    }

    /// How the player's own screenshots and GIFs are made.
    pub fn options(&self) -> CaptureOptions {
        let scale = self.scale.max(1).into();
        CaptureOptions { screenshot_scale: scale, video_scale: scale, ..CaptureOptions::default() }
    }

    /// Forgets the game so far.
    pub fn clear(&mut self) {
        *self = Self { folder: self.folder.take(), scale: self.scale, ..Self::default() };
    }

    pub fn wants_sound(&self) -> bool {
        self.sound.is_some()
    }

    pub fn add_tick(&mut self, console: &mut Console) {
        if let Some(sound) = self.sound.as_mut().filter(|sound| sound.len() < MOST_SAMPLES) {
            sound.extend_from_slice(console.samples());
        }
        let ticks = match &mut self.flips {
            None => 1,
            Some(flips) => {
                let has_flipped = std::mem::replace(flips, console.flips()) != console.flips();
                u32::from(has_flipped) * console.frame_ticks()
            }
        };
        (0..ticks).for_each(|_| self.add_picture(console.frame()));
    }

    /// Adds what was on show for one tick.
    pub fn add_picture(&mut self, frame: &Frame) {
        match self.video.back_mut() {
            Some((latest, ticks)) if latest.pixels == frame.pixels => *ticks += 1,
            _ => self
                .video
                .push_back((Frame { pixels: frame.pixels.clone(), glyphs: Vec::new() }, 1)),
        }
        if self.video_ticks < if self.is_marked { MARKED_GIF_TICKS } else { GIF_TICKS } {
            self.video_ticks += 1;
        } else if let Some((_, ticks)) = self.video.front_mut() {
            *ticks -= 1;
            self.video.pop_front_if(|(_, ticks)| *ticks == 0);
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
        // This keeps the encoders out of every exported page.
        if cfg!(target_os = "emscripten") {
            return Ok(None);
        }
        if is_from_cart && self.asked_by_cart == MOST_FROM_CART {
            return Ok(None);
        }
        let options = if is_from_cart { console.capture_options() } else { self.options() };
        if *request == Request::StartVideo {
            self.flips = options.by_frames.then(|| console.flips());
        }
        let saved = self.save(request, console.frame(), name, &options);
        self.asked_by_cart += u32::from(is_from_cart && saved != Ok(None));
        saved
    }

    /// The same, where there is only the picture and no console.
    pub fn save(
        &mut self,
        request: &Request,
        frame: &Frame,
        name: &str,
        options: &CaptureOptions,
    ) -> Result<Option<PathBuf>, String> {
        let (ending, bytes) = match request {
            Request::Screenshot => {
                ("png", Ok(picture::write_enlarged(frame, options.screenshot_scale)))
            }
            Request::SaveVideo => ("gif", self.gif(options.video_scale)),
            Request::SaveAudio if self.sound.is_some() => {
                let (samples, mut wav) = (self.sound.take().unwrap_or_default(), Vec::new());
                ("wav", write_wav(&samples, Cursor::new(&mut wav)).map(|()| wav))
            }
            Request::StartVideo => {
                (self.video, self.video_ticks, self.is_marked) = (VecDeque::new(), 0, true);
                return Ok(None);
            }
            Request::StartAudio => {
                self.sound = Some(Vec::new());
                return Ok(None);
            }
            _ => return Ok(None),
        };
        let folder = self.folder.as_ref().ok_or("there is no home folder to save in")?;
        let mut paths = (0..u32::MAX)
            .map(|attempt| file_stem(name, options.name.as_deref(), attempt))
            .map(|stem| folder.join(format!("{stem}.{ending}")));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        fs::create_dir_all(folder)
            .and_then(|()| write_atomically(&path, &bytes?))
            .map_err(|why| format!("cannot write {}: {why}", path.display()))?;
        Ok(Some(path))
    }

    fn gif(&self, scale: usize) -> io::Result<Vec<u8>> {
        let mut gif = GifWriter::enlarged(Vec::new(), scale)?;
        for (frame, ticks) in &self.video {
            (0..*ticks).try_for_each(|_| gif.push(frame))?;
        }
        gif.finish()
    }
}

/// A name to try. One that the cart chose keeps only what is safe in any file system, and gets a
/// number if it is taken: a cart may not replace an earlier capture.
fn file_stem(game: &str, chosen: Option<&str>, attempt: u32) -> String {
    let Some(chosen) = chosen else { return format!("{game}-{}", attempt + 1) };
    let numbered = match attempt {
        _ if chosen.contains("%d") => chosen.replacen("%d", &attempt.to_string(), 1),
        0 => chosen.to_owned(),
        _ => format!("{chosen}-{attempt}"),
    };
    numbered.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-', "_")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cart::Cart;
    use crate::machine::Input;
    use crate::runtime::{MemoryHost, Options};

    /// The name and contents of each file that the code asks for.
    fn captures(code: &str) -> Vec<(String, Vec<u8>)> {
        let home = tempfile::tempdir().unwrap();
        let (cart, host) = (Cart::from_code("game", code), Box::new(MemoryHost::default()));
        let mut console = Console::new(&cart, host, Options::default()).unwrap();
        let (mut capturer, mut files) = (Capturer::new(Some(home.path())), Vec::new());
        for _ in 0..60 {
            console.tick(&Input::default()).unwrap();
            capturer.add_tick(&mut console);
            for request in console.take_requests() {
                files.extend(capturer.obey(&request, &mut console, "game", true).unwrap());
            }
        }
        let name = |path: &PathBuf| {
            path.strip_prefix(home.path().join("captures")).unwrap().display().to_string()
        };
        files.iter().map(|path| (name(path), fs::read(path).unwrap())).collect()
    }

    #[test]
    fn a_cart_chooses_the_scale() {
        let files = captures("pset(1,0,8) extcmd('screen',3) extcmd('video',2)");
        let mut png = png::Decoder::new(Cursor::new(&files[0].1)).read_info().unwrap();
        let mut pixels = vec![0; 384 * 384];
        assert_eq!(png.next_frame(&mut pixels).unwrap().width, 384);
        assert_eq!(pixels[2 * 384..][..7], [0, 0, 0, 8, 8, 8, 0]);
        let mut gif = gif::DecodeOptions::new().read_info(&files[1].1[..]).unwrap();
        assert_eq!((gif.width(), gif.height()), (256, 256));
        assert_eq!(gif.read_next_frame().unwrap().unwrap().buffer[256..][..5], [0, 0, 8, 8, 0]);
    }

    #[test]
    fn a_cart_names_its_files_but_cannot_leave_the_folder_or_replace_one() {
        let files = captures(
            "for name in all{'','map','map','shot%d','shot%d','../up'} do
              extcmd('set_filename',name) extcmd'screen' flip()
             end",
        );
        let names: Vec<_> = files.iter().map(|(name, _)| name.trim_end_matches(".png")).collect();
        assert_eq!(names, ["game-1", "map", "map-1", "shot0", "shot1", "___up"]);
    }

    #[test]
    fn a_video_of_frames_has_one_picture_a_flip_however_slow() {
        let files = captures(
            "extcmd'rec_frames' flip()
             for i=1,3 do for _=1,300 do cls(i) end flip() end
             extcmd'video' flip()",
        );
        let mut gif = gif::DecodeOptions::new().read_info(&files[0].1[..]).unwrap();
        let next = || gif.read_next_frame().unwrap().map(|frame| (frame.buffer[0], frame.delay));
        assert_eq!(std::iter::from_fn(next).collect::<Vec<_>>(), [(1, 3), (2, 3), (3, 7)]);
    }
}
