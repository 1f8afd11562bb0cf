//! Writes a run as a GIF or a WAV.

use std::io::{self, Seek, Write};
use std::iter::repeat_n;

use super::lzw;
use crate::machine::palette::{self, COLOUR_COUNT};
use crate::machine::synth::SAMPLE_RATE;
use crate::machine::{Frame, SCREEN_SIZE};

/// Stands for a pixel that is as it was in the picture before.
const UNCHANGED: u8 = COLOUR_COUNT as u8;
/// In hundredths of a second. Browsers slow down any picture that is shown for less.
const SHORTEST_DELAY: u64 = 2;

/// A looping GIF that holds only what changes from each picture to the next.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    /// What a viewer shows after all that has been written.
    written: Option<Frame>,
    /// The picture whose length is not known yet, and the tick at which it appeared.
    waiting: Option<(Frame, u64)>,
    ticks: u64,
    scale: usize,
}

fn hundredths(ticks: u64) -> u64 {
    ticks * 100 / 60
}

impl<W: Write> GifWriter<W> {
    pub fn new(out: W) -> io::Result<Self> {
        Self::enlarged(out, 1)
    }

    /// With each pixel a square of this size.
    pub fn enlarged(out: W, scale: usize) -> io::Result<Self> {
        let colours: Vec<u8> = (0..=UNCHANGED).flat_map(palette::rgb).collect();
        let size = (SCREEN_SIZE * scale) as u16;
        let mut encoder = gif::Encoder::new(out, size, size, &colours).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, written: None, waiting: None, ticks: 0, scale })
    }

    /// Adds what is on show for one tick.
    pub fn push(&mut self, frame: &Frame) -> io::Result<()> {
        let keeps_waiting = self.waiting.as_ref().is_some_and(|(waiting, since)| {
            let delay = hundredths(self.ticks) - hundredths(*since);
            delay < SHORTEST_DELAY
                || (waiting.pixels == frame.pixels && delay < u64::from(u16::MAX) - SHORTEST_DELAY)
        });
        if !keeps_waiting {
            self.write_waiting()?;
            self.waiting = Some((frame.clone(), self.ticks));
        }
        self.ticks += 1;
        Ok(())
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let Some((frame, since)) = self.waiting.take() else { return Ok(()) };
        let mut pixels = frame.pixels.to_vec();
        let old = self.written.as_ref().map_or(&[][..], |old| &old.pixels[..]);
        for (pixel, old) in pixels.iter_mut().zip(old) {
            *pixel = if *pixel == *old { UNCHANGED } else { *pixel };
        }
        let changes = |row: &[u8]| row != [UNCHANGED; SCREEN_SIZE];
        let top = pixels.chunks(SCREEN_SIZE).position(changes).unwrap_or(0);
        let bottom = pixels.chunks(SCREEN_SIZE).rposition(changes).unwrap_or(0) + 1;
        let rows = pixels[top * SCREEN_SIZE..bottom * SCREEN_SIZE].chunks(SCREEN_SIZE);
        let runs = rows.flat_map(|row| {
            let runs = row.chunk_by(u8::eq).map(|run| (run[0], run.len() * self.scale));
            repeat_n(runs.collect::<Vec<_>>(), self.scale).flatten()
        });
        let picture = gif::Frame {
            delay: (hundredths(self.ticks) - hundredths(since)).max(SHORTEST_DELAY) as u16,
            transparent: Some(UNCHANGED),
            top: (top * self.scale) as u16,
            width: (SCREEN_SIZE * self.scale) as u16,
            height: ((bottom - top) * self.scale) as u16,
            buffer: lzw::compress(runs).into(),
            ..gif::Frame::default()
        };
        self.written = Some(frame);
        self.encoder.write_lzw_pre_encoded_frame(&picture).map_err(io::Error::other)
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.write_waiting()?;
        self.encoder.into_inner().map_err(io::Error::other)
    }
}

/// Writes samples as a mono 16-bit WAV.
pub fn write_wav(samples: &[i16], out: impl Write + Seek) -> io::Result<()> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let write = || {
        let mut writer = hound::WavWriter::new(io::BufWriter::new(out), spec)?;
        samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
        writer.finalize()
    };
    write().map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn runs_of_any_length_are_read_back_at_any_scale() {
        let mut random = SmallRng::seed_from_u64(0);
        for round in 0..300 {
            let (longest, colours) = (1 << (round % 11), [2, 5, 32][round % 3]);
            let (mut frame, scale) = (Frame::default(), 1 + round % 4);
            let mut rest = &mut frame.pixels[..];
            while let Some(run) = rest.split_off_mut(..random.random_range(1..=longest)) {
                run.fill(random.random_range(0..colours));
            }
            let mut writer = GifWriter::enlarged(Vec::new(), scale).unwrap();
            writer.push(&frame).unwrap();
            let bytes = writer.finish().unwrap();
            let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
            let read = &decoder.read_next_frame().unwrap().unwrap().buffer;
            assert!(*read == Frame::enlarge(&frame.pixels[..], scale), "{round}");
            assert!(decoder.read_next_frame().unwrap().is_none());
        }
    }

    #[test]
    fn a_gif_rebuilds_each_picture_and_keeps_time() {
        let mut frames = vec![Frame::default(); 3];
        frames[1].pixels[5 * SCREEN_SIZE + 7] = 8;
        frames[2].pixels[100 * SCREEN_SIZE] = 31;
        let mut writer = GifWriter::new(Vec::new()).unwrap();
        for (frame, ticks) in frames.iter().zip([6, 3, 51]) {
            (0..ticks).for_each(|_| writer.push(frame).unwrap());
        }
        let bytes = writer.finish().unwrap();

        let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
        let (mut shown, mut seen) = (Frame::default(), Vec::new());
        while let Some(picture) = decoder.read_next_frame().unwrap() {
            let area = &mut shown.pixels[usize::from(picture.top) * SCREEN_SIZE..];
            for (pixel, &new) in
                area.iter_mut().zip(&*picture.buffer).filter(|(_, new)| **new != UNCHANGED)
            {
                *pixel = new;
            }
            seen.push((shown.clone(), picture.delay));
        }
        assert!(seen == frames.into_iter().zip([10, 5, 85]).collect::<Vec<_>>());
    }
}
