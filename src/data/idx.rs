//! The IDX files in which MNIST is published.

use super::{Dataset, Shape};
use crate::error::check_size;
use crate::limits::{MAX_ROWS, MAX_VISIBLE};
use crate::{Damage, Error, Result};

/// Reads a file of 8-bit pictures and the file of their labels, both unzipped.
pub fn read_labelled(images: &[u8], labels: &[u8]) -> Result<Dataset> {
    let ([rows, height, width], grey) = read_bytes(images)?;
    let ([labelled_rows], labels) = read_bytes(labels)?;
    check_size("the number of rows", rows, MAX_ROWS)?;
    let columns = check_size("the number of visible units", width * height, MAX_VISIBLE)?;
    if labelled_rows != rows {
        return Err(Error::damaged_data(Damage::LabelCount { pictures: rows, labels: labelled_rows }));
    }
    let shape = Shape { width: width as usize, height: height as usize };
    Ok(Dataset { labels: Some(labels.to_vec()), ..Dataset::from_grey(grey.to_vec(), columns, Some(shape)) })
}

fn read_bytes<const RANK: usize>(file: &[u8]) -> Result<([u64; RANK], &[u8])> {
    const UNSIGNED_BYTES: u8 = 8;
    let (header, body) = file
        .strip_prefix(&[0, 0, UNSIGNED_BYTES, RANK as u8])
        .and_then(|rest| rest.split_at_checked(4 * RANK))
        .ok_or_else(|| Error::damaged_data(Damage::NotIdx))?;
    let sizes = std::array::from_fn(|axis| u64::from(u32::from_be_bytes(header.as_chunks().0[axis])));
    if sizes.iter().fold(1, |count: u64, &size| count.saturating_mul(size)) != body.len() as u64 {
        return Err(Error::damaged_data(Damage::WrongLength));
    }
    Ok((sizes, body))
}
