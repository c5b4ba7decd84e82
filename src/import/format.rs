//! Tells a file's format from its first bytes. Names are never consulted.

use super::error::{Cause, Result};
use super::{idx, npy};

/// How many bytes [`Format::of`] wants.
pub const SIGNATURE_LENGTH: u64 = 512;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Idx,
    Npy,
    Mat,
    Zip,
    Picture,
    Text,
}

/// Formats that people try, as (offset, signature, name), so that the refusal can say what the file is.
const FOREIGN: &[(usize, &[u8], &str)] = &[
    (0, b"\x89HDF", "HDF5"),
    (0, b"MATLAB 7.3", "MATLAB 7.3"),
    (0, b"RDX", "R data"),
    (0, b"PAR1", "Parquet"),
    (0, b"%PDF", "PDF"),
    (0, b"GIF8", "GIF"),
    (8, b"WEBP", "WebP"),
    (4, b"ftyp", "HEIC or video"),
    (0, b"II*\0", "TIFF"),
    (0, b"MM\0*", "TIFF"),
    (0, b"\xd0\xcf\x11\xe0", "Microsoft Office"),
    (4, b"1AY&SY", "bzip2"),
    (0, b"\x28\xb5\x2f\xfd", "Zstandard"),
    (0, b"Rar!\x1a", "RAR"),
    (0, b"P5\n", "PGM"),
    (0, b"\xfd7zXZ", "xz"),
    (0, b"7z\xbc\xaf", "7-Zip"),
    (257, b"ustar", "tar"),
    (0, b"\x80\x02\x8a\x0a", "PyTorch"),
    (0, b"\x80\x02", "Python pickle"),
    (0, b"\x80\x03", "Python pickle"),
    (0, b"\x80\x04", "Python pickle"),
    (0, b"\x80\x05", "Python pickle"),
];

impl Format {
    pub fn of(start: &[u8]) -> Result<Self> {
        let has = |offset: usize, signature: &[u8]| start.get(offset..).is_some_and(|rest| rest.starts_with(signature));
        if let Some((.., format)) = FOREIGN.iter().find(|(offset, signature, _)| has(*offset, signature)) {
            return Err(Cause::foreign(format));
        }
        match start {
            [] => Err(Cause::EmptyFile),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Ok(Self::Zip),
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => Ok(Self::Picture),
            // The zeros tell it from a table whose first column is BMI.
            [b'B', b'M', ..] if has(15, &[0; 3]) => Ok(Self::Picture),
            _ if has(124, b"\0\x01IM") || has(124, b"\x01\0MI") => Ok(Self::Mat),
            // UTF-16 is the only text with zero bytes.
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Ok(Self::Text),
            _ if start.starts_with(npy::MAGIC) => Ok(Self::Npy),
            _ if idx::is_idx(start) => Ok(Self::Idx),
            _ if is_safetensors(start) => Err(Cause::foreign("safetensors, which is opened as a model")),
            _ if start.contains(&0) => Err(Cause::UnknownFormat),
            _ if is_web_page(start) => Err(Cause::WebPage),
            _ => Ok(Self::Text),
        }
    }
}

/// It starts with its header's length in eight bytes, and then that header, which is JSON.
pub fn is_safetensors(start: &[u8]) -> bool {
    start.get(4..9) == Some(b"\0\0\0\0{")
}

/// Text that failed as a table may be one of these.
pub fn foreign_text(start: &[u8]) -> Option<Cause> {
    let text = String::from_utf8_lossy(start).to_ascii_lowercase();
    let is_index_and_value = |cell: &str| cell.split_once(':').is_some_and(|(index, _)| index.parse::<u32>().is_ok());
    let mut first_cells =
        text.lines().find(|line| !line.starts_with('#'))?.split_whitespace().skip(1).take(8).peekable();
    let is_libsvm =
        first_cells.peek().is_some() && first_cells.all(|cell| is_index_and_value(cell) && !cell.contains(','));
    let is_arff = text.lines().any(|line| line.trim_start().starts_with("@relation"));
    [(is_arff, "ARFF"), (is_libsvm, "libsvm")].into_iter().find_map(|(is, name)| is.then(|| Cause::foreign(name)))
}

fn is_web_page(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start).to_ascii_lowercase();
    text.trim_start_matches(['\u{feff}', ' ', '\r', '\n', '\t']).starts_with('<')
        && ["<!doctype html", "<html", "<head", "<title", "<error"].iter().any(|tag| text.contains(tag))
}
