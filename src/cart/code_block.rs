//! Code as a binary cart stores it: plain, or in either of PICO-8's two compressions.

use super::{Problem, pxa};

const OLD_SIGNATURE: &[u8] = b":c:\0";
/// A signature, the length of the code, and for the new compression that of the block.
pub const HEADER_SIZE: usize = 8;
/// What bytes 1 to 59 stand for in the old compression.
const COMMON: &[u8; 59] = b"\n 0123456789abcdefghijklmnopqrstuvwxyz!#%(){}[]<>+=/*:;.,~_";

pub fn is_compressed(block: &[u8]) -> bool {
    block.len() >= HEADER_SIZE && [OLD_SIGNATURE, pxa::SIGNATURE].contains(&&block[..4])
}

/// The code, or at least its first `wanted` characters.
pub fn read(block: &[u8], wanted: usize) -> Result<Vec<u8>, Problem> {
    if !is_compressed(block) {
        return Ok(block.iter().copied().take_while(|&code| code != 0).collect());
    }
    let (header, stream) = block.split_at(HEADER_SIZE);
    let length = usize::from(u16::from_be_bytes([header[4], header[5]])).min(wanted);
    let expand = if header.starts_with(OLD_SIGNATURE) { expand_old } else { pxa::expand };
    let mut code = Vec::with_capacity(length);
    expand(stream, length, &mut code).ok_or(Problem::DamagedCode(code.len()))?;
    // PICO-8 keeps code as a C string, and some versions count its final zero.
    code.truncate(memchr::memchr(0, &code).unwrap_or(code.len()).min(length));
    Ok(code)
}

fn expand_old(stream: &[u8], length: usize, code: &mut Vec<u8>) -> Option<()> {
    let mut bytes = stream.iter().map(|&byte| usize::from(byte));
    while code.len() < length {
        match bytes.next()? {
            0 => code.push(bytes.next()? as u8),
            common @ 1..60 => code.push(COMMON[common - 1]),
            high => {
                let low = bytes.next()?;
                pxa::repeat(code, (high - 60) * 16 + low % 16, low / 16 + 2)?;
            }
        }
    }
    Some(())
}

/// The code in the new compression. The header is right only within PICO-8's limits.
pub fn compress(code: &[u8]) -> Vec<u8> {
    let stream = pxa::compress(code);
    let lengths =
        [code.len(), HEADER_SIZE + stream.len()].map(|length| (length as u16).to_be_bytes());
    [pxa::SIGNATURE, lengths.as_flattened(), &stream].concat()
}
