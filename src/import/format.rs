//! Tells a file's format from its first bytes. Names are never consulted.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::error::{Advice, Cause, Result};
use super::{idx, npy};

/// How many bytes [`Format::of`] wants.
pub const SIGNATURE_LENGTH: u64 = 1 << 14;
/// Such a file starts with its header's length in eight bytes, and then that header, which is JSON.
pub const SAFETENSORS: &[u8] = b"\0\0\0\0{";

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Idx,
    Npy,
    Mat,
    Pictures,
    Table,
}

/// Formats that people try, as (offset, signature, name), so that the refusal can say what the file is.
const FOREIGN: &[(usize, &[u8], &str, Advice)] = &[
    (0, b"\x89HDF", "HDF5", Advice::Python),
    (0, b"MATLAB 7.3", "MATLAB 7.3", Advice::Matlab),
    (0, b"Octave-1-", "Octave's binary format", Advice::Matlab),
    (0, b"RDX", "R data", Advice::Table),
    (0, b"PAR1", "Parquet", Advice::Table),
    (0, b"\xd0\xcf\x11\xe0", "Microsoft Office", Advice::Table),
    (0, b"%PDF", "PDF", Advice::Picture),
    (0, b"GIF8", "GIF", Advice::Picture),
    (8, b"WEBP", "WebP", Advice::Picture),
    (4, b"ftyp", "HEIC or video", Advice::Picture),
    (0, b"II*\0", "TIFF", Advice::Picture),
    (0, b"MM\0*", "TIFF", Advice::Picture),
    (0, b"P5\n", "PGM", Advice::Picture),
    (0, b"PK\x03\x04", "a zip inside a zip", Advice::Unpack),
    (4, b"1AY&SY", "bzip2", Advice::Unpack),
    (0, b"\x28\xb5\x2f\xfd", "Zstandard", Advice::Unpack),
    (0, b"Rar!\x1a", "RAR", Advice::Unpack),
    (0, b"\xfd7zXZ", "xz", Advice::Unpack),
    (0, b"7z\xbc\xaf", "7-Zip", Advice::Unpack),
    (257, b"ustar", "tar", Advice::Unpack),
    (4, SAFETENSORS, "safetensors", Advice::Model),
    (0, b"\x80\x02\x8a\x0a", "PyTorch", Advice::Python),
];

impl Format {
    /// Of a file that is not a zip archive, or that is inside one.
    pub fn of(start: &[u8]) -> Result<Self> {
        let has = |offset: usize, signature: &[u8]| start.get(offset..).is_some_and(|rest| rest.starts_with(signature));
        // The rows of an IDX file may hold any bytes at all.
        if idx::is_idx(start) {
            return Ok(Self::Idx);
        }
        if let Some((.., format, advice)) = FOREIGN.iter().find(|(offset, signature, ..)| has(*offset, signature)) {
            return Err(Cause::foreign(format, *advice));
        }
        match start {
            [] => Err(Cause::EmptyFile),
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => Ok(Self::Pictures),
            // The zeros tell it from a table whose first column is BMI.
            [b'B', b'M', ..] if has(15, &[0; 3]) => Ok(Self::Pictures),
            _ if has(124, b"\0\x01IM") || has(124, b"\x01\0MI") => Ok(Self::Mat),
            // UTF-16 is the only text with zero bytes.
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Ok(Self::Table),
            _ if start.starts_with(npy::MAGIC) => Ok(Self::Npy),
            _ if is_pickle(start) => Err(Cause::foreign("Python pickle", Advice::Python)),
            _ if is_mat_4(start) => Err(Cause::foreign("MAT version 4", Advice::Matlab)),
            _ if start.iter().take(512).any(|&byte| byte == 0) => Err(Cause::UnknownFormat),
            _ => other_text(&String::from_utf8_lossy(start).to_ascii_lowercase()).map_or(Ok(Self::Table), Err),
        }
    }
}

/// From protocol 2 on it starts with its number. Before that it starts by making a list, a dict, or a class's object.
fn is_pickle(start: &[u8]) -> bool {
    let openings: [&[u8]; 7] = [b"lp0\n", b"lp1\n", b"dp0\n", b"dp1\n", b"cnumpy", b"ccopy_reg\n", b"csklearn."];
    let rest = &start[start.iter().take_while(|&&byte| byte == b'(').count()..];
    matches!(rest, [0x80, 2..=5, ..] | [b']' | b'}', b'q', 0 | 1, ..]) || openings.iter().any(|it| rest.starts_with(it))
}

/// It has no signature, only five numbers: a type below 5000, two sizes, a flag, and the length of the name after them.
fn is_mat_4(start: &[u8]) -> bool {
    let [kind, _, _, is_complex, length, ..] = *start.as_chunks().0 else { return false };
    [u32::from_le_bytes, u32::from_be_bytes].iter().any(|number| {
        let name = start[20..].get(..number(length) as usize).unwrap_or_default();
        number(kind) < 5000 && number(is_complex) < 2 && matches!(name, [b'A'..=b'z', .., 0])
    })
}

/// Text that is no table. Some of these have rows of numbers, and would give other bits than they hold.
fn other_text(text: &str) -> Option<Cause> {
    let text = text.trim_start_matches(['\u{feff}', ' ', '\r', '\n', '\t']);
    let is_page = ["<!doctype html", "<html", "<head", "<title", "<error"].iter().any(|tag| text.contains(tag));
    let opens_value = |rest: &str| rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || "[{\"-".contains(c));
    let is_pair =
        |cell: &str| cell.split_once(':').is_some_and(|(a, b)| a.parse::<u32>().is_ok() && b.parse::<f32>().is_ok());
    let mut cells = text.lines().find(|line| !line.starts_with('#')).unwrap_or("").split_whitespace().skip(1).take(8);
    let is_drawn = |line: &&str| line.len() > 2 && line.chars().all(|c| " .-_#*@+xo█■□·".contains(c));
    // Captions between the pictures are allowed for.
    let [drawn, lines] = [text.lines().filter(is_drawn).count(), text.lines().filter(|line| !line.is_empty()).count()];
    let kinds = [
        (text.strip_prefix(['[', '{']).is_some_and(opens_value), "JSON", Advice::Table),
        (text.contains("# name: ") && text.contains("\n# type: "), "Octave's text format", Advice::Matlab),
        (text.lines().any(|line| line.trim_start().starts_with("@relation")), "ARFF", Advice::Table),
        (cells.next().is_some_and(is_pair) && cells.all(is_pair), "libsvm", Advice::Table),
        (drawn > 2 && 3 * drawn > 2 * lines, "pictures drawn in characters", Advice::Digits),
    ];
    let foreign = kinds.into_iter().find_map(|(is, name, advice)| is.then(|| Cause::foreign(name, advice)));
    (text.starts_with('<') && is_page).then_some(Cause::WebPage).or(foreign)
}
