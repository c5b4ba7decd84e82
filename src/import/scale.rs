//! Which values mean off and on.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Scale {
    pub low: f32,
    pub high: f32,
}

impl Scale {
    pub const BITS: Self = Self { low: 0.0, high: 1.0 };
    pub const SPINS: Self = Self { low: -1.0, high: 1.0 };
    pub const BYTES: Self = Self { low: 0.0, high: 255.0 };
    /// Narrowest first.
    const USUAL: [Self; 3] = [Self::BITS, Self::SPINS, Self::BYTES];

    /// Taking this as the range of some values: the usual scale that holds them.
    pub fn usual_around(self) -> Option<Self> {
        Self::USUAL.into_iter().find(|usual| usual.low <= self.low && self.high <= usual.high)
    }

    /// A usual scale if the values fit one and reach its upper half, and otherwise their own range.
    pub fn of(range: Self) -> Self {
        let with_zero = Self { low: range.low.min(0.0), high: range.high.max(0.0) };
        let usual = range.usual_around().filter(|usual| usual.high == 1.0 || range.high >= 128.0);
        usual.unwrap_or(if range.low < range.high { range } else { with_zero })
    }

    pub fn is_usual(self) -> bool {
        Self::USUAL.contains(&self)
    }

    pub fn half(self) -> f32 {
        if self == Self::BYTES { 128.0 } else { self.low / 2.0 + self.high / 2.0 }
    }

    /// Whether values in `range` can be on this scale, which is split at `threshold`. They may pass its ends a little,
    /// or use only part of it. But values that stop at 1 are more likely on a scale that stops there.
    pub fn fits(self, threshold: f32, range: Self, has_fractions: bool) -> bool {
        let margin = (self.high - self.low) * if self.is_usual() { 0.5 } else { 1.0 };
        let is_within = self.low - margin <= range.low && range.high <= self.high + margin;
        let would_be_all_off = range.high > 0.0 && threshold > 1.0 && (self.high > 10.0 || has_fractions);
        let would_be_all_on = threshold <= 0.0 && (0.0..1.0).contains(&range.low);
        is_within && (range.high > 1.0 || !would_be_all_off && !would_be_all_on)
    }

    /// The value that lies on the `other` scale where `threshold` does on this one.
    pub fn carry(self, threshold: f32, other: Self) -> f32 {
        match threshold {
            _ if self == other => threshold,
            _ if threshold == self.half() => other.half(),
            _ => other.low + (threshold - self.low) / (self.high - self.low) * (other.high - other.low),
        }
    }

    #[inline(always)]
    pub fn level(self, value: f32) -> u8 {
        ((value - self.low) * (255.0 / (self.high - self.low)) + 0.5) as u8
    }
}
