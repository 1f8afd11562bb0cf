//! GIF's compression, fed with runs of one colour.
//!
//! An enlarged picture of what changed is nearly all long runs. A general encoder looks up each of
//! their pixels, where this one goes straight to the code for the longest run that it knows.

/// The bits of a colour, which has one value more than the palette.
const COLOUR_BITS: u8 = 6;
const COLOURS: usize = crate::machine::palette::COLOUR_COUNT + 1;
const CLEAR: u16 = 1 << COLOUR_BITS;
const END: u16 = CLEAR + 1;
const MOST_CODES: usize = 4096;

/// A picture's data, without its division into blocks. Each run is a colour and its length.
pub fn compress(runs: impl Iterator<Item = (u8, usize)>) -> Vec<u8> {
    let mut encoder = Encoder { bytes: vec![COLOUR_BITS], ..Encoder::default() };
    encoder.forget();
    encoder.write(CLEAR);
    runs.for_each(|(colour, length)| encoder.add(usize::from(colour) % COLOURS, length));
    if let Some(code) = encoder.code {
        encoder.write(code);
    }
    // The decoder has made room for one more code by now.
    encoder.longer.push([0; COLOURS]);
    encoder.write(END);
    encoder.bytes.extend(&encoder.bits.to_le_bytes()[..encoder.bit_count.div_ceil(8) as usize]);
    encoder.bytes
}

#[derive(Default)]
struct Encoder {
    /// For each code and colour, the code that has that pixel more, or 0.
    longer: Vec<[u16; COLOURS]>,
    /// For each colour, the codes of its runs of 1, 2, 3 and more.
    runs: Vec<Vec<u16>>,
    /// For the pixels that are not written yet.
    code: Option<u16>,
    /// Their colour and number, if they are all alike.
    run: Option<(usize, usize)>,
    bytes: Vec<u8>,
    bits: u64,
    bit_count: u32,
}

impl Encoder {
    fn add(&mut self, colour: usize, mut length: usize) {
        while length > 0 {
            let run = self.run.filter(|run| run.0 == colour).map(|run| run.1);
            if let Some(run) = run.filter(|&run| run < self.runs[colour].len()) {
                let step = length.min(self.runs[colour].len() - run);
                self.code = Some(self.runs[colour][run + step - 1]);
                (self.run, length) = (Some((colour, run + step)), length - step);
                continue;
            }
            length -= 1;
            if let Some(code) = self.code {
                if let longer @ 1.. = self.longer[usize::from(code)][colour] {
                    (self.code, self.run) = (Some(longer), None);
                    continue;
                }
                self.write(code);
                self.learn(code, colour, run.is_some());
            }
            (self.code, self.run) = (Some(colour as u16), Some((colour, 1)));
        }
    }

    fn learn(&mut self, code: u16, colour: usize, is_run: bool) {
        if self.longer.len() == MOST_CODES {
            self.write(CLEAR);
            return self.forget();
        }
        let new = self.longer.len() as u16;
        self.longer[usize::from(code)][colour] = new;
        self.longer.push([0; COLOURS]);
        if is_run {
            self.runs[colour].push(new);
        }
    }

    fn forget(&mut self) {
        self.longer.clear();
        self.longer.resize(usize::from(END) + 1, [0; COLOURS]);
        self.runs = (0..COLOURS as u16).map(|colour| vec![colour]).collect();
    }

    /// In as many bits as the highest code needs.
    fn write(&mut self, code: u16) {
        self.bits |= u64::from(code) << self.bit_count;
        self.bit_count += (self.longer.len().min(MOST_CODES) - 1).ilog2() + 1;
        if self.bit_count >= u32::BITS {
            self.bytes.extend((self.bits as u32).to_le_bytes());
            (self.bits, self.bit_count) = (self.bits >> u32::BITS, self.bit_count - u32::BITS);
        }
    }
}
