//! Text as numbered lines, whichever encoding and line ends it has.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::import::error::{Cause, Result};
use crate::limits::MAX_VISIBLE;

pub struct Lines<'a> {
    text: BufReader<DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>>,
    /// In bytes.
    longest: usize,
    line: Vec<u8>,
    lines_read: usize,
}

impl<'a> Lines<'a> {
    /// A line that is one row has room for the widest table with every number written out in full.
    pub fn new(bytes: &'a mut dyn Read, are_rows: bool) -> Self {
        let longest = if are_rows { 256 * MAX_VISIBLE } else { 1 << 27 };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Self { text: BufReader::with_capacity(1 << 16, text), longest, line: Vec::new(), lines_read: 0 }
    }

    /// The next line that is not blank, and its number. A quoted cell may run over several lines.
    pub fn next(&mut self) -> Result<Option<(usize, &[u8])>> {
        loop {
            self.line.clear();
            let number = self.lines_read + 1;
            if !self.append_line(number)? {
                return Ok(None);
            }
            let mut is_open = ends_inside_quotes(&self.line);
            while is_open {
                self.line.push(b' ');
                let start = self.line.len();
                if !self.append_line(number)? {
                    return Err(Cause::LongLine { line: number, limit: MAX_VISIBLE });
                }
                is_open = !has_odd_quotes(&self.line[start..]);
            }
            if self.line.iter().any(|&byte| byte != b' ') {
                return Ok(Some((number, &self.line)));
            }
        }
    }

    /// Returns false at the end of the text.
    fn append_line(&mut self, number: usize) -> Result<bool> {
        let start = self.line.len();
        self.lines_read += 1;
        loop {
            let buffer = self.text.fill_buf()?;
            if buffer.is_empty() {
                return Ok(self.line.len() > start);
            }
            let length = memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
            let ending = buffer.get(length).copied();
            self.line.extend_from_slice(&buffer[..length]);
            if self.line.len() > self.longest {
                return Err(Cause::LongLine { line: number, limit: MAX_VISIBLE });
            }
            self.text.consume(length + usize::from(ending.is_some()));
            if ending == Some(b'\r') && self.text.fill_buf()?.starts_with(b"\n") {
                self.text.consume(1);
            }
            if ending.is_some() {
                return Ok(true);
            }
        }
    }
}

fn has_odd_quotes(text: &[u8]) -> bool {
    memchr::memchr_iter(b'"', text).count() % 2 == 1
}

/// A quote opens a cell only at its start: a title may well mention 5" disks.
fn ends_inside_quotes(line: &[u8]) -> bool {
    let starts_a_cell = |quote: usize| quote == 0 || b",;\t|".contains(&line[quote - 1]);
    has_odd_quotes(line) && !line.starts_with(b"#") && memchr::memchr_iter(b'"', line).any(starts_a_cell)
}
