//! Readers for users' own data.
//!
//! The [`catalog`] finds the data among the files. Each format is then a [`source`] of rows, which is streamed
//! twice: a [`survey`] learns enough for a [`converter`] to settle the [`conversion`], and the second pass follows that.
//! So memory is taken only for the result, and only once it is known to be within the limits.

mod album;
mod array;
mod catalog;
mod conversion;
mod converter;
mod corrections;
mod error;
mod failure;
mod file;
mod format;
mod gzip;
mod header;
mod idx;
mod labels;
mod listing;
mod mat;
mod model;
mod names;
mod npy;
mod picture;
mod report;
mod roles;
mod scale;
mod source;
mod survey;
mod surveyed_part;
mod table;
mod text;

use catalog::Catalog;
pub use conversion::Conversion;
pub use corrections::Corrections;
pub use error::{Advice, Cause, ModelReading, Place, Refusal};
pub use failure::ReadFailure;
pub use file::{File, MAX_BYTES, OnProgress};
pub use model::{ModelHints, convert_model};
pub use report::{Class, Note, Understanding};
pub use scale::Scale;
use survey::SAMPLE_ROWS;
pub use surveyed_part::Imported;
use surveyed_part::SurveyedPart;

/// Files that have been opened, and can be previewed and corrected any number of times.
pub struct Importer {
    catalog: Catalog,
    /// With the corrections that the survey depends on.
    latest: Option<(Corrections, SurveyedPart)>,
}

impl Importer {
    pub fn open(files: Vec<File>, progress: OnProgress) -> Result<Self, Refusal> {
        Ok(Self { catalog: Catalog::new(files, progress)?, latest: None })
    }

    pub fn parts(&self) -> Vec<String> {
        self.catalog.part_names()
    }

    /// The first rows. The files are read through only the first time, or for another part, layout or size of picture.
    pub fn preview(&mut self, given: &Corrections, progress: OnProgress) -> Result<Imported, Refusal> {
        let (catalog, surveyed) = self.surveyed(given, progress)?;
        surveyed.convert(catalog, given, SAMPLE_ROWS, false, &|_| ())
    }

    /// The whole part, and any held-out part by the same conversion.
    pub fn import(&mut self, given: &Corrections, with_grey: bool, progress: OnProgress) -> Result<Imported, Refusal> {
        let (catalog, surveyed) = self.surveyed(given, progress)?;
        let mut imported = surveyed.convert(catalog, given, usize::MAX, with_grey, progress)?;
        let Some(test) = catalog.test_part(surveyed.part) else { return Ok(imported) };
        let Imported { dataset, understanding, .. } = &mut imported;
        let mut known = understanding.conversion.clone();
        let scale = known.test_scale.unwrap_or(known.scale);
        (known.threshold, known.scale) = (known.scale.carry(known.threshold, scale), scale);
        let alike = Corrections { known: Some(known), scale: given.test_scale, ..Corrections::default() };
        let held_out = SurveyedPart::new(catalog, test, &alike, progress)
            .and_then(|test| test.convert(catalog, &alike, usize::MAX, with_grey, progress));
        let cause = match held_out {
            Ok(test) if dataset.labels.is_some() && test.dataset.labels.is_none() => Cause::LacksLabels,
            Ok(test) => return Ok(Imported { held_out: Some(test.dataset), ..imported }),
            Err(Refusal { file, cause: Cause::WhichScale { found, known, .. } }) => {
                return Err(Refusal { file, cause: Cause::WhichScale { found, known, is_held_out: true } });
            }
            Err(refusal) => refusal.cause,
        };
        // A test part that cannot be used is no reason to refuse the training part.
        understanding.notes.push(Note::NotHeldOut { reason: cause.to_string(), cause });
        Ok(imported)
    }

    fn surveyed(&mut self, given: &Corrections, progress: OnProgress) -> Result<(&Catalog, &SurveyedPart), Refusal> {
        let part = self.catalog.choose(given)?;
        let shape = given.shape.filter(|_| self.catalog.parts[part].format == format::Format::Pictures);
        let key = Corrections { known: given.known.clone(), layout: given.layout, shape, ..Corrections::default() };
        let surveyed = match self.latest.take() {
            Some((kept, surveyed)) if kept == key && surveyed.part == part => surveyed,
            _ => SurveyedPart::new(&self.catalog, part, &key, progress)?,
        };
        Ok((&self.catalog, &self.latest.insert((key, surveyed)).1))
    }
}
