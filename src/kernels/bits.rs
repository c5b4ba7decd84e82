//! Rows of binary states, 32 units to a word.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wide::u32x4;

use super::Vector;
use super::strip::STRIP;

/// Unit `j` of a row is bit `j % 32` of its word `j / 32`. Bits past the last unit are zero.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BitMatrix {
    columns: usize,
    words: Vec<u32>,
}

impl BitMatrix {
    pub const UNITS_PER_WORD: usize = STRIP;

    pub fn zeros(rows: usize, columns: usize) -> Self {
        assert!(columns > 0, "a layer has at least one unit");
        Self { columns, words: vec![0; rows * columns.div_ceil(STRIP)] }
    }

    /// Calls `is_on(row, column)` in row-major order.
    pub fn from_fn(rows: usize, columns: usize, mut is_on: impl FnMut(usize, usize) -> bool) -> Self {
        let mut bits = Self::zeros(rows, columns);
        for row in 0..rows {
            let words = bits.row_mut(row);
            for column in 0..columns {
                words[column / STRIP] |= u32::from(is_on(row, column)) << (column % STRIP);
            }
        }
        bits
    }

    pub fn rows(&self) -> usize {
        self.words.len() / self.words_per_row()
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    #[inline(always)]
    pub fn words_per_row(&self) -> usize {
        self.columns.div_ceil(STRIP)
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u32] {
        &self.words[row * self.words_per_row()..][..self.words_per_row()]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [u32] {
        let width = self.words_per_row();
        &mut self.words[row * width..][..width]
    }

    /// Every row's words, one row after another.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    pub(super) fn word_of_each_row(&mut self, word: usize) -> impl Iterator<Item = &mut u32> {
        let width = self.words_per_row();
        self.words.chunks_exact_mut(width).map(move |row| &mut row[word])
    }

    pub fn get(&self, row: usize, column: usize) -> bool {
        self.row(row)[column / STRIP] >> (column % STRIP) & 1 == 1
    }

    pub fn set(&mut self, row: usize, column: usize, on: bool) {
        let word = &mut self.row_mut(row)[column / STRIP];
        *word = *word & !(1 << (column % STRIP)) | u32::from(on) << (column % STRIP);
    }

    /// Visits the columns that are on in `row`, in rising order.
    #[inline(always)]
    pub fn for_each_on(&self, row: usize, mut visit: impl FnMut(usize)) {
        // Two words at a time halve the loop exits, which the processor cannot predict.
        for (index, pair) in self.row(row).chunks(2).enumerate() {
            let mut bits = u64::from(pair[0]) | u64::from(*pair.get(1).unwrap_or(&0)) << STRIP;
            while bits != 0 {
                visit(index * 2 * STRIP + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    pub fn count_on(&self, row: usize) -> usize {
        self.row(row).iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Passes the bits through `marks`, 64 at a time, and counts those that are on in the results.
    pub fn count(&self, marks: impl Fn(u64) -> u64) -> usize {
        let (pairs, rest) = self.words.as_chunks();
        let in_pairs = pairs.iter().map(|&[low, high]| marks(u64::from(low) | u64::from(high) << STRIP));
        in_pairs.chain(rest.iter().map(|&last| marks(last.into()))).map(|word| word.count_ones() as usize).sum()
    }

    /// The bits that are on here and off in `other`.
    pub fn without(&self, other: &Self) -> Self {
        assert_eq!((self.columns, self.words.len()), (other.columns, other.words.len()));
        let words = self.words.iter().zip(&other.words).map(|(word, other)| word & !other);
        Self { columns: self.columns, words: words.collect() }
    }

    /// Row r holds the bits that are on in both row 2r and row 2r + 1. A last row without a partner shares none.
    pub fn shared_by_pairs(&self) -> Self {
        let (width, mut shared) = (self.words_per_row(), Self::zeros(self.rows().div_ceil(2), self.columns));
        for (target, pair) in shared.words.chunks_exact_mut(width).zip(self.words.chunks_exact(2 * width)) {
            target.iter_mut().zip(pair.iter().zip(&pair[width..])).for_each(|(word, (a, b))| *word = a & b);
        }
        shared
    }

    /// The given rows, in the given order; a row may repeat.
    pub fn gather(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let rows = rows.into_iter();
        let mut words = Vec::with_capacity(rows.size_hint().0 * self.words_per_row());
        rows.for_each(|row| words.extend_from_slice(self.row(row)));
        Self { columns: self.columns, words }
    }

    /// The part of `rows` that exists.
    pub fn slice(&self, rows: Range<usize>) -> Self {
        self.gather(rows.start..rows.end.min(self.rows()))
    }

    /// At most `count` rows, evenly spaced from the first.
    pub fn evenly_spaced(&self, count: usize) -> Self {
        let (rows, count) = (self.rows() as u64, count.min(self.rows()) as u64);
        self.gather((0..count).map(|index| (index * rows / count) as usize))
    }

    /// Cut down to that many columns, or filled up with zeros.
    pub fn with_columns(&self, columns: usize) -> Self {
        let mut resized = Self::zeros(self.rows(), columns);
        let last_word = u32::MAX >> (columns.next_multiple_of(STRIP) - columns);
        for (to, from) in resized.words.chunks_mut(columns.div_ceil(STRIP)).zip(self.words.chunks(self.words_per_row()))
        {
            to.iter_mut().zip(from).for_each(|(to, &from)| *to = from);
            to[to.len() - 1] &= last_word;
        }
        resized
    }

    pub fn append(&mut self, other: &Self) {
        assert_eq!(self.columns, other.columns);
        self.words.extend_from_slice(&other.words);
    }

    pub fn column_means(&self) -> Vector {
        let by_column = self.transposed();
        Vector::from_fn(self.columns, |column| by_column.count_on(column) as f32 / self.rows() as f32)
    }

    /// One byte, 0 or 1, per unit, row after row.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.rows() * self.columns];
        for (row, line) in bytes.chunks_mut(self.columns).enumerate() {
            self.for_each_on(row, |column| line[column] = 1);
        }
        bytes
    }

    /// The matrix is cut into tiles of 32 × 32 bits. Four tiles that lie one above another are transposed at once, one
    /// in each SIMD lane.
    pub fn transposed(&self) -> Self {
        let width = self.words_per_row();
        let mut transposed = Self::zeros(self.columns, self.rows());
        let transposed_width = transposed.words_per_row();
        let mut tiles = vec![[[0; 4]; STRIP]; width];
        for (band, words) in self.words.chunks(4 * STRIP * width).enumerate() {
            tiles.as_flattened_mut().fill([0; 4]);
            for (row, words) in words.chunks_exact(width).enumerate() {
                tiles.iter_mut().zip(words).for_each(|(tile, &word)| tile[row % STRIP][row / STRIP % 4] = word);
            }
            tiles.iter_mut().for_each(transpose_tiles);
            for (row, lanes) in transposed.words.chunks_exact_mut(transposed_width).zip(tiles.as_flattened()) {
                row[4 * band..].iter_mut().zip(lanes).for_each(|(word, &lane)| *word = lane);
            }
        }
        transposed
    }
}

/// Transposes a square by swapping its top right and bottom left quarters, and then doing the same inside every
/// quarter, down to single bits.
fn transpose_tiles(tiles: &mut [[u32; 4]; STRIP]) {
    for (side, left_columns) in
        [(16, 0x0000_ffff), (8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
    {
        for square in tiles.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let (above, below) = (u32x4::new(*upper), u32x4::new(*lower));
                let differing = (above >> side as u32 ^ below) & u32x4::splat(left_columns);
                (*upper, *lower) = ((above ^ differing << side as u32).to_array(), (below ^ differing).to_array());
            }
        }
    }
}
