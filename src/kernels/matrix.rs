//! A float matrix stored as *panels*: 32 columns wide, all rows deep, so that a row sum reads one
//! small block that stays in the cache.

use wide::f32x4;

use super::Vector;
use super::logistic::{log_sum_exp, sigmoid};
use super::strip::{STRIP, Strip, live_lanes};

/// Columns are padded with zeros to whole strips.
#[derive(Debug, Clone, PartialEq)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    strips: Vec<Strip>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, strips: vec![Strip::ZERO; rows * columns.div_ceil(STRIP)] }
    }

    /// Calls `value(row, column)` in row-major order.
    pub fn from_fn(rows: usize, columns: usize, mut value: impl FnMut(usize, usize) -> f32) -> Self {
        let mut matrix = Self::zeros(rows, columns);
        for row in 0..rows {
            for column in 0..columns {
                matrix.set(row, column, value(row, column));
            }
        }
        matrix
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub(super) fn panel_count(&self) -> usize {
        self.columns.div_ceil(STRIP)
    }

    #[inline(always)]
    pub(super) fn panel(&self, index: usize) -> &[Strip] {
        &self.strips[index * self.rows..][..self.rows]
    }

    #[inline(always)]
    pub(super) fn panel_mut(&mut self, index: usize) -> &mut [Strip] {
        &mut self.strips[index * self.rows..][..self.rows]
    }

    /// Every strip, for work that treats all entries alike.
    pub(super) fn strips(&self) -> &[Strip] {
        &self.strips
    }

    pub(super) fn strips_mut(&mut self) -> &mut [Strip] {
        &mut self.strips
    }

    pub fn get(&self, row: usize, column: usize) -> f32 {
        self.panel(column / STRIP)[row].floats()[column % STRIP]
    }

    pub fn set(&mut self, row: usize, column: usize, value: f32) {
        self.panel_mut(column / STRIP)[row].floats_mut()[column % STRIP] = value;
    }

    pub fn column(&self, column: usize) -> Vec<f32> {
        (0..self.rows).map(|row| self.get(row, column)).collect()
    }

    /// The first `rows` rows, one after another, without padding.
    pub fn first_rows(&self, rows: usize) -> Vec<f32> {
        let rows = rows.min(self.rows);
        let mut values = Vec::with_capacity(rows * self.columns + STRIP);
        for row in 0..rows {
            for panel in 0..self.panel_count() {
                values.extend_from_slice(self.panel(panel)[row].floats());
            }
            values.truncate((row + 1) * self.columns);
        }
        values
    }

    pub fn to_row_major(&self) -> Vec<f32> {
        self.first_rows(self.rows)
    }

    pub fn column_means(&self) -> Vector {
        // Summing in blocks keeps float32 accurate over a full batch.
        const BLOCK: usize = 256;
        let add = |sum: Strip, strip: Strip| sum + strip;
        let mut means = Vector::zeros(self.columns);
        for (panel, mean) in means.strips_mut().iter_mut().enumerate() {
            let blocks = self.panel(panel).chunks(BLOCK);
            let sums = blocks.map(|block| block.iter().copied().fold(Strip::ZERO, add));
            *mean = sums.fold(Strip::ZERO, add) * (1.0 / self.rows as f32);
        }
        means
    }

    /// ln Σ exp(entry − its row's offset), for each column.
    pub fn column_log_sum_exps(&self, offsets: &[f64]) -> Vec<f64> {
        let (mut logs, mut shifted) = (Vec::new(), Vec::with_capacity(self.rows));
        for panel in 0..self.panel_count() {
            let shift = |(strip, &offset): (&Strip, &f64)| strip.map(|lanes| lanes - f32x4::splat(offset as f32));
            shifted.clear();
            shifted.extend(self.panel(panel).iter().zip(offsets).map(shift));
            logs.extend(log_sum_exp(&shifted));
        }
        logs.truncate(self.columns);
        logs
    }

    /// The memory that the entries take, in bytes.
    pub fn bytes(&self) -> usize {
        size_of_val(self.strips())
    }

    /// Exchanges one row with the same row of `other`.
    pub fn swap_row(&mut self, other: &mut Self, row: usize) {
        for panel in 0..self.panel_count() {
            std::mem::swap(&mut self.panel_mut(panel)[row], &mut other.panel_mut(panel)[row]);
        }
    }

    /// Adds `factor` times row `from` of `other` to row `to`.
    #[inline]
    pub fn add_scaled_row(&mut self, to: usize, factor: f32, other: &Self, from: usize) {
        for panel in 0..self.panel_count() {
            let strip = &mut self.panel_mut(panel)[to];
            *strip = *strip + other.panel(panel)[from] * factor;
        }
    }

    pub fn scaled(mut self, factor: f32) -> Self {
        self.strips.iter_mut().for_each(|strip| *strip = *strip * factor);
        self
    }

    /// σ of every entry.
    pub fn sigmoid(mut self) -> Self {
        sigmoid(&mut self.strips);
        let last = self.panel_count() - 1;
        let lanes = live_lanes(self.columns, last);
        if lanes < STRIP {
            // σ(0) is not 0, and padding must stay so.
            self.panel_mut(last).iter_mut().for_each(|strip| strip.floats_mut()[lanes..].fill(0.0));
        }
        self
    }

    pub fn transposed(&self) -> Self {
        let mut transposed = Self::zeros(self.columns, self.rows);
        for panel in 0..self.panel_count() {
            for (index, tile) in self.panel(panel).chunks(STRIP).enumerate() {
                transposed.set_transposed_tile(panel, index * STRIP, tile);
            }
        }
        transposed
    }

    /// `tile` is up to 32 rows of one panel of this matrix's transpose.
    pub(super) fn set_transposed_tile(&mut self, panel: usize, first_row: usize, tile: &[Strip]) {
        let from_here = &mut self.panel_mut(first_row / STRIP)[panel * STRIP..];
        let depth = from_here.len().min(STRIP);
        transpose_edge_or_whole(tile, &mut from_here[..depth]);
    }
}

#[inline(always)]
fn transpose_edge_or_whole(source: &[Strip], target: &mut [Strip]) {
    if let (Ok(source), Ok(target)) = (source.try_into(), (&mut *target).try_into()) {
        return transpose_tile(source, target);
    }
    let (mut padded, mut flipped) = ([Strip::ZERO; STRIP], [Strip::ZERO; STRIP]);
    padded[..source.len()].copy_from_slice(source);
    transpose_tile(&padded, &mut flipped);
    target.copy_from_slice(&flipped[..target.len()]);
}

fn transpose_tile(source: &[Strip; STRIP], target: &mut [Strip; STRIP]) {
    for column in 0..8 {
        for row in 0..8 {
            let block = f32x4::transpose(std::array::from_fn(|i| source[4 * row + i].0[column]));
            for (i, lanes) in block.into_iter().enumerate() {
                target[4 * column + i].0[row] = lanes;
            }
        }
    }
}
