//! Several pictures as rows of ink levels, all of one size.

use super::entry::{Entry, MAX_BYTES, Progress};
use super::error::{Cause, Place, Refusal, Result};
use super::picture::{self, Picture, peak_of_16_bits};
use super::report::Note;
use super::row::{Row, Visit};
use crate::data::Shape;
use crate::limits::{MAX_ROWS, MAX_VISIBLE};

pub struct Album {
    pub shape: Shape,
    ink: Vec<u8>,
    pub notes: Vec<Note>,
}

impl Album {
    /// Without a `size` to scale them to, the pictures must be small enough and alike.
    pub fn read(entries: &[Entry], size: Option<Shape>, progress: Progress) -> Result<Self, Refusal> {
        if entries.len() > MAX_ROWS {
            return Err(Cause::TooManyRows { found: entries.len() as u64, limit: MAX_ROWS }.into());
        }
        let (mut shape, mut ink, mut borders, mut scaled) = (size, Vec::new(), Vec::new(), 0);
        // Pictures of 16 bits often use only the lowest 8 or 12. When one proves to use more, all are read again.
        let (mut white, mut index) = (1, 0);
        while let Some(entry) = entries.get(index) {
            progress(index as f64 / entries.len() as f64);
            let accept = |found @ Shape { width, height }| match size.unwrap_or(found).pixels() {
                pixels if pixels > MAX_VISIBLE => Err(Cause::WhichSmallerSize { width, height, limit: MAX_VISIBLE }),
                pixels if pixels as u64 * entries.len() as u64 > MAX_BYTES => Err(Cause::TooManyBytes),
                _ if size.is_none() && shape.is_some_and(|shape| shape != found) => {
                    Err(Cause::WhichCommonSize { width, height })
                }
                _ => Ok(()),
            };
            let decoded = entry.read_all().and_then(|bytes| picture::decode(&bytes, &accept));
            let image = decoded.map_err(|cause| cause.in_file(&entry.name))?;
            if let Some(peak) = peak_of_16_bits(&image).filter(|&peak| peak > white) {
                white = [255, 1023, 4095].into_iter().find(|&white| peak <= white).unwrap_or(u16::MAX);
                (ink, borders, scaled, index) = (Vec::new(), Vec::new(), 0, 0);
                continue;
            }
            let picture = Picture::new(&image, white);
            let shape = *shape.get_or_insert(picture.shape);
            scaled += usize::from(picture.shape != shape);
            borders.push((!picture.is_cutout).then(|| picture.light_border()));
            ink.reserve_exact(entries.len() * shape.pixels() - ink.len());
            ink.extend(picture.scaled(shape));
            index += 1;
        }
        let shape = shape.ok_or(Cause::NoData)?;
        let on_paper = light_grounds(&borders);
        for (levels, _) in ink.chunks_mut(shape.pixels()).zip(&on_paper).filter(|(_, on_paper)| **on_paper) {
            levels.iter_mut().for_each(|level| *level = 255 - *level);
        }
        let dark = on_paper.iter().filter(|on_paper| **on_paper).count();
        let transparent = borders.iter().filter(|border| border.is_none()).count();
        let notes = [
            (scaled > 0).then_some(Note::Scaled { count: scaled }),
            (255..u16::MAX).contains(&white).then_some(Note::White { level: white }),
            (dark > 0).then_some(Note::DarkOnLight { count: dark }),
            (transparent > 0).then_some(Note::Transparent { count: transparent }),
        ];
        Ok(Self { shape, ink, notes: notes.into_iter().flatten().collect() })
    }

    pub fn scan(&self, visit: Visit) -> Result<()> {
        self.ink.chunks(self.shape.pixels()).enumerate().try_for_each(|(index, levels)| {
            let values: Vec<f32> = levels.iter().map(|&level| level.into()).collect();
            visit(&Row { place: Place::Row(index + 1), values: &values, words: &[] })
        })
    }
}

/// Which pictures are dark on light. Each is judged alone if all have a plain ground. Patterns such as stripes
/// have none, and flipping some of them would change the data, so then the whole set is judged as one.
fn light_grounds(borders: &[Option<f32>]) -> Vec<bool> {
    let opaque = borders.iter().flatten();
    let all_plain = opaque.clone().all(|light| !(0.2..=0.8).contains(light));
    let mostly_light = opaque.map(|light| light - 0.5).sum::<f32>() > 0.0;
    borders
        .iter()
        .map(|border| border.is_some_and(|light| if all_plain { light > 0.5 } else { mostly_light }))
        .collect()
}
