//! The innermost loop, where most of training's time goes.
//!
//! Each row of a bit matrix asks for one sum of strips, and a strip that a sum takes is called a *term*. Finding the
//! bits that are on is slow. So each sum's terms are listed once, as offsets in
//! bytes, and the same lists then serve every panel.

use std::hint::black_box;
use std::ops::Range;

use bytemuck::cast_slice;
use wide::u32x4;

use super::BitMatrix;
use super::strip::{Lanes, Strip};

const STRIP_BYTES: u32 = size_of::<Strip>() as u32;

/// For each of the 256 values of a byte of bits, the terms that it asks for. Looking a byte up here takes no branch,
/// whereas testing its bits one by one would take many that the processor cannot predict.
pub struct ByteLookup<const VECTORS: usize> {
    /// The terms' offsets from the byte's first strip, in rising order. They are held in SIMD vectors of four.
    offsets: [[[u32; 4]; VECTORS]; 256],
    /// How many of the offsets are real. The rest are filler.
    counts: [u8; 256],
    /// How many strips one byte chooses among, which is also how far on the next byte's strips begin.
    span: u32,
}

impl<const VECTORS: usize> ByteLookup<VECTORS> {
    /// Splits a byte into groups of `width` bits, each of which asks for one term unless all its bits are off.
    ///
    /// A group of one bit has one strip, which is its row. A wider group has a table of 2^`width` strips, one for each
    /// subset of its rows, and its bits read as a number say which to take. With a width of 4, the byte 0b0011_0101
    /// asks for strip 5 of the first table and strip 3 of the second.
    const fn in_groups_of(width: u32) -> Self {
        let strips_per_group = if width == 1 { 1 } else { 1 << width };
        let span = 8 / width * strips_per_group;
        let mut lookup = Self { offsets: [[[0; 4]; VECTORS]; 256], counts: [0; 256], span };
        // A const fn cannot have a `for` loop, so this counts through every pair of a group and a byte.
        let mut pair = 0;
        while pair < 256 * 8 / width {
            let (byte, group) = ((pair % 256) as usize, pair / 256);
            let bits = byte as u32 >> (group * width) & ((1 << width) - 1);
            if bits != 0 {
                let strip = group * strips_per_group + if width == 1 { 0 } else { bits };
                let place = lookup.counts[byte] as usize;
                lookup.offsets[byte][place / 4][place % 4] = strip * STRIP_BYTES;
                lookup.counts[byte] += 1;
            }
            pair += 1;
        }
        lookup
    }
}

/// Gives a term for each bit that is on.
pub static SINGLY: ByteLookup<2> = ByteLookup::in_groups_of(1);
/// Gives a term for each group of four bits, from a table of the 16 subset sums of its rows.
pub static BY_FOURS: ByteLookup<1> = ByteLookup::in_groups_of(4);

pub struct Terms {
    /// Where each term starts, in bytes.
    offsets: Vec<u32>,
    /// Each sum's number, with its part of `offsets`. The shortest come first: neighbours then have about the same
    /// length, so the processor can predict where each loop ends.
    sums: Vec<(usize, Range<usize>)>,
    /// No term lies beyond this many strips.
    reach: usize,
}

impl Terms {
    /// One sum for each row of `bits`, with `total` terms in all.
    #[inline(never)]
    pub fn list<const VECTORS: usize>(bits: &BitMatrix, lookup: &ByteLookup<VECTORS>, total: usize) -> Self {
        const { assert!(cfg!(target_endian = "little"), "a row's bytes are read in the order of its units") };
        // Each byte writes all its offsets, filler included, but `next` moves on only past the real ones. The next
        // byte then overwrites the filler, and so no branch depends on the bits.
        let room_for_word = size_of::<u32>() * 4 * VECTORS;
        let mut offsets = vec![0; total + room_for_word];
        let (mut parts, mut next, mut reach) = (Vec::with_capacity(bits.rows()), 0, 0);
        let stride = black_box(u32x4::splat(lookup.span * STRIP_BYTES));
        for row in bits.words().chunks_exact(bits.words_per_row()) {
            let (first, mut base) = (next, u32x4::ZERO);
            for bytes in cast_slice::<_, [u8; 4]>(row) {
                assert!(next + room_for_word <= offsets.len());
                for byte in bytes.map(usize::from) {
                    let listed = lookup.offsets[byte].map(|lanes| u32x4::new(lanes) + base);
                    // SAFETY: a byte's count is at most what it writes, and there is room for four bytes' worth.
                    unsafe { offsets.as_mut_ptr().add(next).cast::<[u32x4; VECTORS]>().write_unaligned(listed) };
                    next += usize::from(lookup.counts[byte]);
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
    pub fn add_up<V: Lanes>(&self, source: &[Strip<V>], start: Option<&Strip<V>>, sums: &mut [Strip<V>]) {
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
                    sum.0[i] = sum.0[i] + ((a.0[i] + b.0[i]) + (c.0[i] + d.0[i]));
                    finish_now(&mut target.0[i], sum.0[i]);
                }
            }
            for &a in rest {
                for i in 0..8 {
                    sum.0[i] = sum.0[i] + term(a).0[i];
                    finish_now(&mut target.0[i], sum.0[i]);
                }
            }
            *target = sum;
        }
    }
}

/// Sorts the parts by length, with a counting sort. Each comes with the number that it had before.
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
