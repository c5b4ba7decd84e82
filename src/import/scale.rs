//! Which values mean off and on.

use super::error::Result;
use super::survey::Survey;

/// The usual full scales, narrowest first.
const USUAL: [(f32, f32); 3] = [(0.0, 1.0), (-1.0, 1.0), (0.0, 255.0)];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale {
    pub low: f32,
    pub high: f32,
}

impl Scale {
    pub const SPINS: Self = Self { low: -1.0, high: 1.0 };
    pub const BYTES: Self = Self { low: 0.0, high: 255.0 };

    /// A usual scale if the values fit one and reach its upper half, and otherwise their own range.
    pub fn of((least, greatest): (f32, f32)) -> Self {
        let is_filled = |&(_, high): &(f32, f32)| high == 1.0 || greatest >= 128.0;
        let (low, high) = usual_around((least, greatest)).filter(is_filled).unwrap_or(if least < greatest {
            (least, greatest)
        } else {
            (least.min(0.0), greatest.max(0.0))
        });
        Self { low, high }
    }

    pub fn is_usual(self) -> bool {
        USUAL.contains(&(self.low, self.high))
    }

    pub fn half(self) -> f32 {
        if self == Self::BYTES { 128.0 } else { self.low / 2.0 + self.high / 2.0 }
    }

    #[inline(always)]
    pub fn level(self, value: f32) -> u8 {
        ((value - self.low) * (255.0 / (self.high - self.low)) + 0.5) as u8
    }
}

fn usual_around((least, greatest): (f32, f32)) -> Option<(f32, f32)> {
    USUAL.into_iter().find(|&(low, high)| low <= least && greatest <= high)
}

/// Whether `column` alone leaves the usual scale that holds all the other `columns`.
pub fn stands_out(survey: &Survey, column: usize, columns: &[usize]) -> bool {
    let (least, greatest) = survey.range(columns.iter().copied().filter(|&other| other != column));
    // Columns that never change show no scale, and -1 among 0s and 1s is as much a pixel as they are.
    least < greatest
        && usual_around((least, greatest))
            .is_some_and(|(low, high)| survey.low[column] < low.min(-1.0) || survey.high[column] > high)
}

/// Asks about a few large values that would stretch the scale, and so turn nearly everything else off.
pub fn check_for_strays(survey: &Survey, columns: &[usize], scale: Scale) -> Result<()> {
    let size = |column: &&usize| survey.peak(**column).abs().to_bits();
    let Some(&widest) = columns.iter().max_by_key(size) else { return Ok(()) };
    let values: Vec<f32> = survey.sample().flat_map(|row| columns.iter().map(|&column| row.values[column])).collect();
    let above_blank = values.iter().filter(|&&value| value > scale.low).count();
    let on = values.iter().filter(|&&value| value >= scale.half()).count();
    let is_flattened = scale.high > 1.0 && above_blank > 100 * on.max(1);
    if is_flattened || stands_out(survey, widest, columns) { Err(survey.stray_value(widest)) } else { Ok(()) }
}
