//! Several pictures as rows of ink levels, all of one size.

use super::array;
use super::conversion::Ground;
use super::corrections::Corrections;
use super::error::{Cause, Refusal};
use super::file::{File, MAX_BYTES, OnProgress};
use super::header::{ArrayHeader, Element, ElementKind};
use super::picture::{self, MIXED_BORDER, Picture, peak_of_16_bits};
use super::report::Note;
use super::source::RowSource;
use crate::data::Shape;
use crate::limits::MAX_VISIBLE;

/// Without a shape to scale them to, the pictures must be small enough and alike.
pub fn open(name: &str, entries: &[File], given: &Corrections, progress: OnProgress) -> Result<RowSource, Refusal> {
    let size = given.shape().flatten().filter(|size| size.pixels() > 0);
    let known = given.known.as_ref().and_then(|known| known.ground);
    let (mut shape, mut ink, mut borders, mut scaled) = (size, Vec::new(), Vec::new(), 0);
    // Pictures of 16 bits often use only the lowest 8 or 12. When one proves to use more, all are read again.
    let (mut white, mut index) = (known.map_or(1, |ground| ground.white.max(1)), 0);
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
    let is_light = known.map_or_else(|| common_ground(&borders), |ground| ground.is_light);
    let is_on_paper = |border: &&Option<f32>| border.is_some_and(|light| is_light.unwrap_or(light > 0.5));
    for (levels, _) in ink.chunks_mut(shape.pixels()).zip(&borders).filter(|(_, border)| is_on_paper(border)) {
        levels.iter_mut().for_each(|level| *level = 255 - *level);
    }
    let dark = borders.iter().filter(is_on_paper).count();
    let transparent = borders.iter().filter(|border| border.is_none()).count();
    let notes = [
        (scaled > 0).then_some(Note::Scaled { count: scaled }),
        (255..u16::MAX).contains(&white).then_some(Note::White { level: white }),
        (dark > 0).then_some(Note::DarkOnLight { count: dark }),
        (transparent > 0).then_some(Note::Transparent { count: transparent }),
    ];
    let element = Element { kind: ElementKind::Unsigned, size: 1, big_endian: false };
    let header = ArrayHeader::new(element, &[entries.len(), shape.height, shape.width], false);
    let mut source = array::open(File::held(name, ink), header, false)?;
    source.facts.notes.extend(notes.into_iter().flatten());
    (source.facts.shape, source.facts.ground) = (Some(shape), Some(Ground { white, is_light }));
    Ok(source)
}

/// Whether the set is dark on light, or `None` if every picture has a plain ground and can be judged alone. Patterns
/// such as stripes have none, and flipping some of them would change the data.
fn common_ground(borders: &[Option<f32>]) -> Option<bool> {
    let mut opaque = borders.iter().flatten();
    let mostly_light = opaque.clone().map(|light| light - 0.5).sum::<f32>() > 0.0;
    opaque.any(|light| MIXED_BORDER.contains(light)).then_some(mostly_light)
}
