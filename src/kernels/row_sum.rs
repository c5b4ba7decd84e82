//! The one kernel behind the up pass, the down pass and the gradient: sum the selected rows.
//!
//! Many sums have rows in common, and two shortcuts avoid adding those again and again. Costs are counted in terms,
//! which are additions of one strip, and the cheapest way is taken.

use wide::f32x4;

use super::BitMatrix;
use super::strip::{Lanes, Strip};
use super::terms::{BY_FOURS, SINGLY, Terms};

/// What tabulating four rows costs, measured in terms.
const TABLE_COST: usize = 28;

/// Which rows each of many sums takes. Listed once, then used for every panel.
pub struct Selection<V = f32x4> {
    terms: Terms,
    shortcut: Shortcut<V>,
}

enum Shortcut<V> {
    None,
    /// The 16 subset sums of every four rows, so that one term stands for up to four (the method of the Four Russians).
    Table(Vec<[Strip<V>; 16]>),
    /// The rows that two neighbouring sums both take, added once for the pair.
    Shared(Box<Selection<V>>, Vec<Strip<V>>),
}

impl<V: Lanes> Selection<V> {
    /// Each row of `bits` asks for one sum, which takes row j of a panel if bit j is on. `panels` says how many panels
    /// will be summed, since the cost of listing the terms is shared among them.
    pub fn of(bits: &BitMatrix, panels: usize) -> Self {
        let (singly, by_fours, fours) = (bits.count(|word| word), bits.count(used_fours), bits.columns().div_ceil(4));
        // The table must beat sharing between pairs, which would save about an eighth of the single terms.
        if by_fours + fours * TABLE_COST < singly - singly / 8 {
            let shortcut = Shortcut::Table(vec![[Strip::ZERO; 16]; fours]);
            return Self { terms: Terms::list(bits, &BY_FOURS, by_fours), shortcut };
        }
        let shared = bits.shared_by_pairs();
        let in_common = shared.count(|word| word);
        if in_common <= Self::overhead(&shared, panels) {
            return Self { terms: Terms::list(bits, &SINGLY, singly), shortcut: Shortcut::None };
        }
        let rest = bits.without(&shared.gather((0..bits.rows()).map(|row| row / 2)));
        let shortcut = Shortcut::Shared(Box::new(Self::of(&shared, panels)), vec![Strip::ZERO; shared.rows()]);
        Self { terms: Terms::list(&rest, &SINGLY, singly - 2 * in_common), shortcut }
    }

    /// What these sums cost on each panel apart from their terms: starting and storing each, and a share of listing.
    pub fn overhead(bits: &BitMatrix, panels: usize) -> usize {
        10 * bits.rows() + 4 * bits.words().len() / panels
    }

    /// Sets each of `sums` to `start`, or else its present value, plus the rows of `panel` that it selects.
    pub fn sum_rows(&mut self, panel: &[Strip<V>], start: Option<&Strip<V>>, sums: &mut [Strip<V>]) {
        match &mut self.shortcut {
            Shortcut::None => self.terms.add_up(panel, start, sums),
            Shortcut::Table(table) => self.terms.add_up(fill_table(table, panel), start, sums),
            Shortcut::Shared(shared, of_pairs) => {
                shared.sum_rows(panel, start.or(Some(&Strip::ZERO)), of_pairs);
                for (row, sum) in sums.iter_mut().enumerate() {
                    *sum = if start.is_some() { of_pairs[row / 2] } else { *sum + of_pairs[row / 2] };
                }
                self.terms.add_up(panel, None, sums);
            }
        }
    }
}

/// Reads through `strips` in order, which brings them into the cache several times faster than the sums' scattered use
/// would. WebAssembly has no prefetch instruction.
pub fn prefetch<V: Lanes>(strips: &[Strip<V>]) {
    for line in bytemuck::cast_slice::<_, [u32; 16]>(strips) {
        // SAFETY: references are valid for reads.
        unsafe { std::ptr::read_volatile(&line[0]) };
    }
}

/// Leaves one bit on for each group of four bits that had any on, so that the groups in use can be counted.
fn used_fours(word: u64) -> u64 {
    let pairs = word | word >> 1;
    (pairs | pairs >> 2) & 0x1111_1111_1111_1111
}

/// Entry s of a group is the sum of the rows whose bits are on in s. Entry 0 is never looked up.
#[inline(never)]
fn fill_table<'a, V: Lanes>(table: &'a mut [[Strip<V>; 16]], panel: &[Strip<V>]) -> &'a [Strip<V>] {
    let blank = Strip::ZERO;
    for (entries, rows) in table.iter_mut().zip(panel.chunks(4)) {
        let [a, b, c, d] = std::array::from_fn(|row| rows.get(row).unwrap_or(&blank));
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
