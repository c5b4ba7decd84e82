//! Names and labels, which must stay distinct wherever their bytes are.

/// Bytes that are not UTF-8 are spelled out, as in `\xb9\xb7`. Replacing them would make all such names the same.
pub fn from_bytes(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

pub const SPELLED_BYTE: &str = "\\x";

/// Enough of a text to recognise it, and a checksum of the whole to tell it from others.
pub fn shortened(text: &str) -> String {
    const LONGEST: usize = 80;
    let Some((end, _)) = text.char_indices().nth(LONGEST) else { return text.into() };
    let mut checksum = flate2::Crc::new();
    checksum.update(text.as_bytes());
    format!("{}… {:08x}", &text[..end], checksum.sum())
}
