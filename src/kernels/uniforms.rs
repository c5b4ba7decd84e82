//! The uniform numbers that decide one draw of a layer, for slow motion to show.

use bytemuck::cast;
use rand::Rng;
use wide::u32x4;

use super::Random;
use super::random::{fill_uniform, next_lanes};
use super::short_sampling::uniform_from;
use super::strip::{SHORT_STRIP, STRIP, Strip};

/// Only the generator's state is held, because the numbers themselves would take hundreds of megabytes for a chain of a
/// thousand steps.
#[derive(Debug, Clone)]
pub struct Uniforms {
    lanes: [u32x4; 4],
    rows: usize,
    /// Only for a draw in int16: the key from which `uniform_from` makes each number's later bits.
    key: Option<u64>,
}

impl Random {
    /// Marks the present place in the stream, so that the numbers of the next draw of a layer can be read later.
    pub fn next_uniforms(&self, rows: usize) -> Uniforms {
        Uniforms { lanes: self.lanes, rows, key: None }
    }
}

impl Uniforms {
    pub(super) fn of_short_draw(random: &Random, rows: usize) -> Self {
        Self { key: Some(random.scalar.clone().next_u64()), ..random.next_uniforms(rows) }
    }

    /// A draw takes one strip of numbers for each row of the first panel, then for each row of the next.
    pub fn get(&self, row: usize, unit: usize) -> f32 {
        let (mut lanes, mut strip) = (self.lanes, [Strip::ZERO]);
        let Some(key) = self.key else {
            (0..=unit / STRIP * self.rows + row).for_each(|_| fill_uniform(&mut lanes, &mut strip));
            return strip[0].floats()[unit % STRIP];
        };
        let place = (unit / SHORT_STRIP * self.rows + row) * SHORT_STRIP + unit % SHORT_STRIP;
        let bytes: [i8; 16] = cast((0..=place / 16).fold(u32x4::ZERO, |_, _| next_lanes(&mut lanes)));
        uniform_from(bytes[place % 16], key, row, unit)
    }
}
