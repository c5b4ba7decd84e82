//! Lists of the strips that each of many sums takes, and the loop that adds them up. Most of training's time is here.

use std::hint::black_box;
use std::ops::Range;

use bytemuck::cast_slice;
use wide::u32x4;

use super::{BitMatrix, Strip};

const STRIP_BYTES: u32 = size_of::<Strip>() as u32;

/// What each value of a byte of bits stands for: up to 4 × `VECTORS` terms, in rising order.
pub struct Reading<const VECTORS: usize> {
    offsets: [[[u32; 4]; VECTORS]; 256],
    counts: [u8; 256],
    /// How many strips each byte chooses among.
    span: u32,
}

impl<const VECTORS: usize> Reading<VECTORS> {
    /// Each group of `width` bits that is not all off gives one term: among the group's own 2^`width` strips, the one
    /// that its bits number. A single bit needs only one strip.
    const fn in_groups_of(width: u32) -> Self {
        let per_group = if width == 1 { 1 } else { 1 << width };
        let mut reading = Self { offsets: [[[0; 4]; VECTORS]; 256], counts: [0; 256], span: 8 / width * per_group };
        let mut at = 0;
        while at < 256 * 8 / width {
            let (byte, group) = ((at % 256) as usize, at / 256);
            let bits = byte as u32 >> (group * width) & ((1 << width) - 1);
            if bits != 0 {
                let place = reading.counts[byte] as usize;
                reading.offsets[byte][place / 4][place % 4] = (group * per_group + bits % per_group) * STRIP_BYTES;
                reading.counts[byte] += 1;
            }
            at += 1;
        }
        reading
    }
}

/// A term for each bit that is on.
pub static SINGLY: Reading<2> = Reading::in_groups_of(1);
/// A term for each four bits, from a table of 16 subset sums.
pub static BY_FOURS: Reading<1> = Reading::in_groups_of(4);

pub struct Terms {
    /// Where each term starts, in bytes.
    offsets: Vec<u32>,
    /// Each sum's number with its part of `offsets`, shortest first, so that the processor can predict the loops.
    sums: Vec<(usize, Range<usize>)>,
    /// No term lies beyond this many strips.
    reach: usize,
}

impl Terms {
    /// One sum for each row of `bits`, with `total` terms in all.
    #[inline(never)]
    pub fn list<const VECTORS: usize>(bits: &BitMatrix, reading: &Reading<VECTORS>, total: usize) -> Self {
        const { assert!(cfg!(target_endian = "little"), "a row's bytes are read in the order of its units") };
        // Every byte writes whole vectors and the next overwrites the excess, so that no branch depends on the bits.
        let room_for_word = size_of::<u32>() * 4 * VECTORS;
        let mut offsets = vec![0; total + room_for_word];
        let (mut parts, mut next, mut reach) = (Vec::with_capacity(bits.rows()), 0, 0);
        let stride = black_box(u32x4::splat(reading.span * STRIP_BYTES));
        for row in bits.words().chunks_exact(bits.words_per_row()) {
            let (first, mut base) = (next, u32x4::ZERO);
            for bytes in cast_slice::<_, [u8; 4]>(row) {
                assert!(next + room_for_word <= offsets.len());
                for byte in bytes.map(usize::from) {
                    let listed = reading.offsets[byte].map(|lanes| u32x4::new(lanes) + base);
                    // SAFETY: a byte's count is at most what it writes, and there is room for four bytes' worth.
                    unsafe { offsets.as_mut_ptr().add(next).cast::<[u32x4; VECTORS]>().write_unaligned(listed) };
                    next += usize::from(reading.counts[byte]);
                    base += stride;
                }
            }
            reach = offsets[first..next].last().map_or(reach, |last| reach.max((last / STRIP_BYTES) as usize + 1));
            parts.push(first..next);
        }
        Self { offsets, sums: shortest_first(parts), reach }
    }

    /// Sets each of `sums` to `start`, or else its present value, plus its terms from `source`.
    #[inline(never)]
    pub fn add_up(&self, source: &[Strip], start: Option<&Strip>, sums: &mut [Strip]) {
        assert!(self.reach <= source.len() && sums.len() == self.sums.len());
        // SAFETY: each sum's terms were listed in rising order, and `reach` covers the last of each.
        let term = |offset: u32| unsafe { &*source.as_ptr().byte_add(offset as usize) };
        for (index, part) in &self.sums {
            let target = &mut sums[*index];
            let mut sum = *start.unwrap_or(target);
            let (fours, rest) = self.offsets[part.clone()].as_chunks();
            for &[a, b, c, d] in fours {
                let (a, b, c, d) = (term(a), term(b), term(c), term(d));
                for i in 0..8 {
                    sum.0[i] += (a.0[i] + b.0[i]) + (c.0[i] + d.0[i]);
                    finish_now(&mut target.0[i], sum.0[i]);
                }
            }
            for &a in rest {
                for i in 0..8 {
                    sum.0[i] += term(a).0[i];
                    finish_now(&mut target.0[i], sum.0[i]);
                }
            }
            *target = sum;
        }
    }
}

/// A counting sort, which keeps each part's first place beside it.
fn shortest_first(parts: Vec<Range<usize>>) -> Vec<(usize, Range<usize>)> {
    let mut next_place = vec![0; parts.iter().map(Range::len).max().unwrap_or(0) + 2];
    parts.iter().for_each(|part| next_place[part.len() + 1] += 1);
    for length in 1..next_place.len() {
        next_place[length] += next_place[length - 1];
    }
    let mut sorted = vec![(0, 0..0); parts.len()];
    for (index, part) in parts.into_iter().enumerate() {
        let place = &mut next_place[part.len()];
        sorted[*place] = (index, part);
        *place += 1;
    }
    sorted
}

/// A store that no compiler may move. Without it the V8 of Node 20 makes all of a loop's loads before any of
/// its additions, runs out of registers, and is half as fast.
#[inline(always)]
fn finish_now<T>(slot: &mut T, value: T) {
    // SAFETY: a mutable reference is valid for writes.
    unsafe { std::ptr::write_volatile(slot, value) }
}
