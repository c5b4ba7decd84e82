//! Gzip as the `gzip` program reads it.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

pub const MAGIC: &[u8] = &[0x1f, 0x8b];

/// One member after another. flate2's own reader of several members refuses the zeros that pad a file to whole blocks.
pub struct Members<Bytes>(Option<GzDecoder<Bytes>>);

impl<Bytes: BufRead> Members<Bytes> {
    pub fn new(bytes: Bytes) -> Self {
        Self(Some(GzDecoder::new(bytes)))
    }
}

impl<Bytes: BufRead> Read for Members<Bytes> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 = self.0.take().filter(|_| has_more).map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}
