//! The one kernel behind the up pass, the down pass and the gradient: sum the selected rows.
//!
//! Where many rows are selected, many times over, it first tabulates the 16 subset sums of every four
//! rows, and then one look-up stands for up to four additions (the method of the Four Russians).

use std::ops::Range;

use super::{BitMatrix, STRIP, Strip};

/// What tabulating four rows costs, measured in look-ups.
const TABLE_COST: usize = 22;

/// Which rows each of many sums takes. Listed once, then used for every panel.
pub struct Selection {
    /// Where each term starts, in bytes: in the table if there is one, and otherwise in the panel.
    offsets: Vec<u32>,
    /// Each sum's number with its part of `offsets`, shortest first, so that the processor can predict the loops.
    sums: Vec<(usize, Range<usize>)>,
    panel_rows: usize,
    table: Option<Vec<[Strip; 16]>>,
}

impl Selection {
    /// One sum for each row of `bits`, whose columns stand for the rows of a panel.
    pub fn of(bits: &BitMatrix) -> Self {
        let (singly, by_fours) = (count_terms(bits, |word| word), count_terms(bits, used_fours));
        let (panel_rows, fours) = (bits.columns(), bits.columns().div_ceil(4));
        if by_fours.iter().sum::<usize>() + fours * TABLE_COST < singly.iter().sum() {
            let entry = |word: u64, start: u32, bit: u32| 4 * (start + bit) + (word.wrapping_shr(bit) & 15) as u32;
            let (offsets, sums) = list_terms(bits, &by_fours, 16 * fours, used_fours, entry);
            return Self { offsets, sums, panel_rows, table: Some(vec![[Strip::ZERO; 16]; fours]) };
        }
        let (offsets, sums) = list_terms(bits, &singly, panel_rows, |word| word, |_, start, bit| start + bit);
        Self { offsets, sums, panel_rows, table: None }
    }

    /// Sets each of `sums` to `start`, or else its present value, plus the rows of `panel` that it selects.
    #[inline(never)]
    pub fn sum_rows(&mut self, panel: &[Strip], start: Option<&Strip>, sums: &mut [Strip]) {
        assert_eq!((panel.len(), sums.len()), (self.panel_rows, self.sums.len()));
        let terms = match &mut self.table {
            Some(table) => fill_table(table, panel),
            None => panel,
        };
        // SAFETY: `list_terms` listed each sum's terms in rising order and checked the last against the length of `terms`.
        let term = |offset: u32| unsafe { &*terms.as_ptr().byte_add(offset as usize) };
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

/// The lowest bit of each group of four bits in which any is on.
fn used_fours(word: u64) -> u64 {
    let pairs = word | word >> 1;
    (pairs | pairs >> 2) & 0x1111_1111_1111_1111
}

/// A row's bits, 64 at a time.
#[inline(always)]
fn double_word(words: &[u32], index: usize) -> u64 {
    u64::from(words[2 * index]) | u64::from(*words.get(2 * index + 1).unwrap_or(&0)) << STRIP
}

/// `marks` gives a bit for each term in a word.
#[inline(never)]
fn count_terms(bits: &BitMatrix, marks: impl Fn(u64) -> u64) -> Vec<usize> {
    let mut counts = vec![0; bits.rows()];
    for (row, count) in counts.iter_mut().enumerate() {
        let (pairs, rest) = bits.row(row).as_chunks();
        for &[low, high] in pairs {
            *count += marks(u64::from(low) | u64::from(high) << STRIP).count_ones() as usize;
        }
        *count += rest.first().map_or(0, |&last| marks(last.into()).count_ones() as usize);
    }
    counts
}

/// `term` takes (word, number of its first bit, marked bit), rises with the bit, and must stay below `terms`.
#[inline(never)]
fn list_terms(
    bits: &BitMatrix,
    counts: &[usize],
    terms: usize,
    marks: impl Fn(u64) -> u64,
    term: impl Fn(u64, u32, u32) -> u32,
) -> (Vec<u32>, Vec<(usize, Range<usize>)>) {
    // Terms are written in bursts, with some waste past the last: a loop that ends exactly there is mispredicted.
    const BURST: usize = 4;
    let mut offsets = vec![0; counts.iter().sum::<usize>() + BURST];
    let (mut sums, mut next) = (Vec::with_capacity(counts.len()), 0);
    for row in order_by_count(counts, bits.columns()) {
        let (words, first) = (bits.row(row), next);
        for index in 0..words.len().div_ceil(2) {
            let word = double_word(words, index);
            let mut marked = marks(word);
            let mut at = next;
            next += marked.count_ones() as usize;
            while at < next {
                for slot in &mut offsets[at..][..BURST] {
                    *slot = term(word, index as u32 * u64::BITS, marked.trailing_zeros()) * size_of::<Strip>() as u32;
                    marked &= marked.wrapping_sub(1);
                }
                at += BURST;
            }
        }
        let last_term = offsets[first..next].last().map_or(0, |&offset| offset as usize / size_of::<Strip>());
        assert!(last_term < terms, "bits past the last unit are zero");
        sums.push((row, first..next));
    }
    (offsets, sums)
}

/// Entry s of a group is the sum of the rows whose bits are on in s. Entry 0 is never looked up.
#[inline(never)]
fn fill_table<'a>(table: &'a mut [[Strip; 16]], panel: &[Strip]) -> &'a [Strip] {
    for (entries, rows) in table.iter_mut().zip(panel.chunks(4)) {
        let [a, b, c, d] = std::array::from_fn(|row| rows.get(row).unwrap_or(&Strip::ZERO));
        for i in 0..8 {
            let (a, b, c, d) = (a.0[i], b.0[i], c.0[i], d.0[i]);
            let (low, high) = ([a, b, a + b], [c, d, c + d]);
            for x in 0..3 {
                entries[x + 1].0[i] = low[x];
                entries[4 * (x + 1)].0[i] = high[x];
                for y in 0..3 {
                    entries[4 * (y + 1) + x + 1].0[i] = low[x] + high[y];
                }
            }
        }
    }
    table.as_flattened()
}

/// A counting sort of the indices of `counts`.
fn order_by_count(counts: &[usize], largest: usize) -> Vec<usize> {
    let mut next_place = vec![0; largest + 2];
    counts.iter().for_each(|&count| next_place[count + 1] += 1);
    for count in 0..=largest {
        next_place[count + 1] += next_place[count];
    }
    let mut order = vec![0; counts.len()];
    for (index, &count) in counts.iter().enumerate() {
        order[next_place[count]] = index;
        next_place[count] += 1;
    }
    order
}

/// A store that no compiler may move. Without it the V8 of Node 20 makes all of a loop's loads before any of
/// its additions, runs out of registers, and is half as fast.
#[inline(always)]
fn finish_now<T>(slot: &mut T, value: T) {
    // SAFETY: a mutable reference is valid for writes.
    unsafe { std::ptr::write_volatile(slot, value) }
}
