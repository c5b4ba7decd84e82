//! The packed form of a set, in which it is downloaded and passed between workers.
//!
//! `RBMD`, five little-endian u32 (version, rows, width, height, flags), the bits, then the labels and
//! the grey levels if the flags say so. A set without a shape is one line high.
//!
//! Only a set whose classes have names is written as version 2. The names then follow the header: their count, and
//! each one's length and UTF-8 bytes. The count and the lengths are u32 too.
//!
//! The bits are stored in vertical bands 8 pixels wide: the first band of every picture, then the
//! second. Strokes continue downwards, so gzip makes MNIST a fifth smaller than row by row.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{Dataset, Shape};
use crate::error::check_size;
use crate::kernels::BitMatrix;
use crate::limits::{MAX_ROWS, MAX_VISIBLE};
use crate::{Damage, Error, Result};

const MAGIC: &[u8] = b"RBMD";
const PLAIN_VERSION: u32 = 1;
const NAMED_VERSION: u32 = 2;
const HAS_SHAPE: u32 = 1;
const HAS_LABELS: u32 = 2;
const HAS_GREY: u32 = 4;

impl Dataset {
    pub fn pack(&self) -> Vec<u8> {
        let shape = self.shape.unwrap_or(Shape { width: self.columns(), height: 1 });
        let flags = self.shape.map_or(0, |_| HAS_SHAPE)
            | self.labels.as_ref().map_or(0, |_| HAS_LABELS)
            | self.grey.as_ref().map_or(0, |_| HAS_GREY);
        let version = if self.label_names.is_empty() { PLAIN_VERSION } else { NAMED_VERSION };
        let mut bytes = MAGIC.to_vec();
        for number in [version, self.rows() as u32, shape.width as u32, shape.height as u32, flags] {
            bytes.extend(number.to_le_bytes());
        }
        if version == NAMED_VERSION {
            pack_names(&self.label_names, &mut bytes);
        }
        let extras = [&self.labels, &self.grey].into_iter().flatten();
        let bands = self.rows() * shape.width.div_ceil(8) * shape.height;
        bytes.reserve_exact(bands + extras.clone().map(Vec::len).sum::<usize>());
        let header = bytes.len();
        bytes.resize(header + bands, 0);
        let mut pieces = bytes[header..].chunks_exact_mut(shape.height);
        for band in Band::all_of(shape) {
            (0..self.rows()).zip(&mut pieces).for_each(|(row, piece)| band.pack(self.bits.row(row), piece));
        }
        for extra in extras {
            bytes.extend_from_slice(extra);
        }
        bytes
    }

    pub fn unpack(bytes: &[u8]) -> Result<Self> {
        let (header, mut body) = bytes
            .strip_prefix(MAGIC)
            .and_then(|rest| rest.split_at_checked(20))
            .ok_or_else(|| Error::damaged_data(Damage::NotPacked))?;
        let [version, rows, width, height, flags] =
            std::array::from_fn(|i| u32::from_le_bytes(header.as_chunks().0[i]));
        if version > NAMED_VERSION {
            return Err(Error::NewerFormat { found: version, known: NAMED_VERSION });
        }
        let label_names = match version {
            NAMED_VERSION => take_names(&mut body).ok_or_else(|| Error::damaged_data(Damage::WrongLength))?,
            _ => Vec::new(),
        };
        let rows = check_size("the number of rows", rows.into(), MAX_ROWS)?;
        let columns = check_size("the number of visible units", u64::from(width) * u64::from(height), MAX_VISIBLE)?;
        let shape = Shape { width: width as usize, height: height as usize };
        let [has_shape, has_labels, has_grey] = [HAS_SHAPE, HAS_LABELS, HAS_GREY].map(|flag| flags & flag != 0);

        let bytes_per_row =
            [shape.width.div_ceil(8) * shape.height, has_labels.into(), usize::from(has_grey) * columns];
        if rows.checked_mul(bytes_per_row.iter().sum()) != Some(body.len()) {
            return Err(Error::damaged_data(Damage::WrongLength));
        }
        let (bands, rest) = body.split_at(rows * bytes_per_row[0]);
        let (labels, grey) = rest.split_at(rows * bytes_per_row[1]);
        Ok(Self {
            bits: unpack_bits(bands, rows, shape),
            grey: has_grey.then(|| grey.to_vec()),
            labels: has_labels.then(|| labels.to_vec()),
            label_names,
            shape: has_shape.then_some(shape),
            source: None,
        })
    }
}

fn pack_names(names: &[String], bytes: &mut Vec<u8>) {
    bytes.extend((names.len() as u32).to_le_bytes());
    for name in names {
        bytes.extend((name.len() as u32).to_le_bytes());
        bytes.extend(name.as_bytes());
    }
}

/// Reads the names off the front of `bytes`. `None` if they are cut short, or are more than there can be classes.
fn take_names(bytes: &mut &[u8]) -> Option<Vec<String>> {
    fn take_number(bytes: &mut &[u8]) -> Option<usize> {
        Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?) as usize)
    }
    let count = take_number(bytes).filter(|&count| count <= 1 << u8::BITS)?;
    let take_name = |_| {
        let length = take_number(bytes)?;
        Some(String::from_utf8_lossy(bytes.split_off(..length)?).into_owned())
    };
    (0..count).map(take_name).collect()
}

fn unpack_bits(bands: &[u8], rows: usize, shape: Shape) -> BitMatrix {
    let mut bits = BitMatrix::zeros(rows, shape.width * shape.height);
    let mut pieces = bands.chunks_exact(shape.height);
    for band in Band::all_of(shape) {
        (0..rows).zip(&mut pieces).for_each(|(row, piece)| band.unpack(piece, bits.row_mut(row)));
    }
    bits
}

/// Eight columns of a picture, a byte to a line.
///
/// Its methods are not inlined because a browser optimizes a function only between calls, and one long loop would
/// hold up the page's start in slow code.
struct Band {
    left: usize,
    picture_width: usize,
    /// The pixels that lie inside the picture.
    mask: u8,
}

impl Band {
    fn all_of(Shape { width, .. }: Shape) -> impl Iterator<Item = Self> {
        let mask = move |left: usize| u8::MAX >> 8usize.saturating_sub(width - left);
        (0..width).step_by(8).map(move |left| Self { left, picture_width: width, mask: mask(left) })
    }

    #[inline(never)]
    fn pack(&self, picture: &[u32], lines: &mut [u8]) {
        let picture: &[u8] = cast_slice(picture);
        for (line, byte) in lines.iter_mut().enumerate() {
            let first = line * self.picture_width + self.left;
            let pair = u16::from_le_bytes([picture[first / 8], *picture.get(first / 8 + 1).unwrap_or(&0)]);
            *byte = (pair >> (first % 8)) as u8 & self.mask;
        }
    }

    #[inline(never)]
    fn unpack(&self, lines: &[u8], picture: &mut [u32]) {
        let picture: &mut [u8] = cast_slice_mut(picture);
        for (line, &byte) in lines.iter().enumerate() {
            let first = line * self.picture_width + self.left;
            let [low, high] = (u16::from(byte & self.mask) << (first % 8)).to_le_bytes();
            picture[first / 8] |= low;
            if let Some(next) = picture.get_mut(first / 8 + 1) {
                *next |= high;
            }
        }
    }
}
