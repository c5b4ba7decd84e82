//! Readers for users' own data.
//!
//! The [`catalog`] finds the data among the files. Each format is then a [`source`] of rows, which is streamed
//! twice: a [`survey`] learns enough to make a [`plan`] and a preview, and the second pass follows the plan.
//! So memory is taken only for the result, and only once it is known to be within the limits.

mod album;
mod array;
mod catalog;
mod corrections;
mod entry;
mod error;
mod failure;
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
mod one_hot;
mod picture;
mod plan;
mod report;
mod roles;
mod row;
mod scale;
mod source;
mod survey;
mod surveyed_part;
mod table;
mod text;

use catalog::Catalog;
pub use corrections::Corrections;
pub use entry::{File, MAX_BYTES, Progress};
pub use error::{Cause, ModelReading, Place, Refusal};
pub use failure::ReadFailure;
pub use model::convert_model;
pub use report::{Class, Column, LabelOrigin, Note, Preview, Understanding};
pub use surveyed_part::Imported;
use surveyed_part::SurveyedPart;

/// Files that have been opened, and can be previewed and corrected any number of times.
pub struct Importer {
    catalog: Catalog,
    latest: Option<SurveyedPart>,
}

impl Importer {
    pub fn open(files: Vec<File>, progress: Progress) -> Result<Self, Refusal> {
        Ok(Self { catalog: Catalog::new(files, progress)?, latest: None })
    }

    /// Reads the files only the first time, or when another part, layout or size of picture is asked for.
    pub fn preview(&mut self, corrections: &Corrections, progress: Progress) -> Result<Preview, Refusal> {
        SurveyedPart::cached(&mut self.latest, &self.catalog, corrections, progress)?
            .preview(&self.catalog, corrections)
    }

    pub fn import(
        &mut self,
        corrections: &Corrections,
        with_grey: bool,
        progress: Progress,
    ) -> Result<Imported, Refusal> {
        let surveyed = SurveyedPart::cached(&mut self.latest, &self.catalog, corrections, progress)?;
        surveyed.import(&self.catalog, corrections, with_grey, progress)
    }
}
