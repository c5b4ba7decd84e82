//! Tells a file's format from its first bytes. Names are never consulted.

use super::error::{Cause, Result};
use super::{idx, npy};

/// How many bytes [`Format::of`] wants.
pub const SIGNATURE_LENGTH: u64 = 512;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Idx,
    Npy,
    Zip,
    Png,
    Jpeg,
    Text,
}

/// Formats that people try, as (offset, signature, name), so that the refusal can say what the file is.
const FOREIGN: [(usize, &[u8], &str); 18] = [
    (0, b"\x89HDF", "HDF5"),
    (0, b"MATLAB 5", "MATLAB"),
    (0, b"MATLAB 7", "MATLAB"),
    (0, b"PAR1", "Parquet"),
    (0, b"%PDF", "PDF"),
    (0, b"GIF8", "GIF"),
    (8, b"WEBP", "WebP"),
    (4, b"ftyp", "HEIC or video"),
    (0, b"II*\0", "TIFF"),
    (0, b"MM\0*", "TIFF"),
    (0, b"\xd0\xcf\x11\xe0", "Microsoft Office"),
    (0, b"BZh9", "bzip2"),
    (0, b"\xfd7zXZ", "xz"),
    (0, b"7z\xbc\xaf", "7-Zip"),
    (257, b"ustar", "tar"),
    (0, b"\x80\x02", "Python pickle"),
    (0, b"\x80\x04", "Python pickle"),
    (0, b"\x80\x05", "Python pickle"),
];

impl Format {
    pub fn of(start: &[u8]) -> Result<Self> {
        let has = |offset: usize, signature: &[u8]| start.get(offset..).is_some_and(|rest| rest.starts_with(signature));
        if let Some((.., format)) = FOREIGN.iter().find(|(offset, signature, _)| has(*offset, signature)) {
            return Err(Cause::ForeignFormat { format: format.to_string() });
        }
        match start {
            [] => Err(Cause::EmptyFile),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Ok(Self::Zip),
            [0x89, b'P', b'N', b'G', ..] => Ok(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Ok(Self::Jpeg),
            // UTF-16 is the only text with zero bytes.
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Ok(Self::Text),
            _ if start.starts_with(npy::MAGIC) => Ok(Self::Npy),
            _ if idx::is_idx(start) => Ok(Self::Idx),
            _ if start.contains(&0) => Err(Cause::UnknownFormat),
            _ if is_web_page(start) => Err(Cause::WebPage),
            _ => Ok(Self::Text),
        }
    }
}

fn is_web_page(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start).to_ascii_lowercase();
    text.trim_start_matches(['\u{feff}', ' ', '\r', '\n', '\t']).starts_with('<')
        && ["<!doctype html", "<html", "<head", "<title", "<error"].iter().any(|tag| text.contains(tag))
}
