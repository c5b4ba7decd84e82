//! Text as UTF-8. A general transcoder's tables of legacy encodings would add a third to the download.

use std::io::{self, Cursor, Read};

use crate::import::entry::read_up_to;
use crate::import::error::Result;

/// Drops a byte order mark, and converts from UTF-16 if the mark says so.
pub fn as_utf8<'a>(bytes: &'a mut dyn Read) -> Result<Box<dyn Read + 'a>> {
    let start = read_up_to(bytes, 3)?;
    let after = |mark: usize, bytes: &'a mut dyn Read| Cursor::new(start[mark..].to_vec()).chain(bytes);
    let utf16 = |bytes, unit| Box::new(Utf16 { bytes: after(2, bytes), unit, converted: Cursor::default() });
    Ok(match start[..] {
        [0xff, 0xfe, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf] => Box::new(bytes),
        _ => Box::new(after(0, bytes)),
    })
}

struct Utf16<Bytes> {
    bytes: Bytes,
    unit: fn([u8; 2]) -> u16,
    converted: Cursor<String>,
}

impl<Bytes: Read> Utf16<Bytes> {
    fn next_units(&mut self, count: u64) -> io::Result<Vec<u16>> {
        let bytes = read_up_to(&mut self.bytes, 2 * count).map_err(io::Error::other)?;
        Ok(bytes.as_chunks().0.iter().copied().map(self.unit).collect())
    }
}

impl<Bytes: Read> Read for Utf16<Bytes> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.converted.position() == self.converted.get_ref().len() as u64 {
            let mut units = self.next_units(1 << 15)?;
            let ends_inside_a_pair = matches!(units.last(), Some(0xd800..0xdc00));
            units.extend(self.next_units(ends_inside_a_pair.into())?);
            self.converted = Cursor::new(String::from_utf16_lossy(&units));
        }
        self.converted.read(buffer)
    }
}
