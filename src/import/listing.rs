//! Opens the archives among the files, and tells the format of everything in them.

use super::error::{Advice, Cause, Refusal, Result};
use super::file::{File, OnProgress};
use super::format::{Format, SIGNATURE_LENGTH};
use super::header::ArrayHeader;
use super::labels::natural_order;
use super::names::is_hidden;
use super::{idx, mat, npy};

/// A file, a member of an archive, or a MATLAB variable. Only arrays have a header.
pub type Found = (File, Format, Option<ArrayHeader>);

#[derive(Default)]
pub struct Listing {
    /// In natural order.
    pub found: Vec<Found>,
    /// Why the others are no data.
    pub refusals: Vec<Refusal>,
}

impl Listing {
    pub fn of(files: Vec<File>, progress: OnProgress) -> Result<Self, Refusal> {
        let (mut listing, count) = (Self::default(), files.len());
        for (index, file) in files.into_iter().enumerate().filter(|(_, file)| count == 1 || !is_hidden(&file.name)) {
            progress(index as f64 / count as f64);
            let name = file.name.clone();
            for entry in unpacked(file).map_err(|cause| cause.in_file(&name))? {
                listing.add(&entry).unwrap_or_else(|cause| listing.refusals.push(cause.in_file(&entry.name)));
            }
        }
        listing.found.sort_by(|(a, ..), (b, ..)| natural_order(&a.name, &b.name));
        // A damaged file may well be the data, so it is never just passed over.
        let is_fatal = |refusal: &&Refusal| matches!(refusal.cause, Cause::Unreadable { .. } | Cause::TooManyBytes);
        listing.refusals.iter().find(is_fatal).cloned().map_or(Ok(listing), Err)
    }

    fn add(&mut self, entry: &File) -> Result<()> {
        let format = Format::of(&entry.start(SIGNATURE_LENGTH)?)?;
        let header = match format {
            Format::Idx => Some(entry.read(&|_| (), idx::read_header)?),
            Format::Npy => Some(entry.read(&|_| (), npy::read_header)?),
            Format::Table | Format::Pictures => None,
            Format::Mat => {
                for (variable, array) in mat::arrays(&entry.read_all()?)? {
                    let name = format!("{}/{variable}", entry.name);
                    match array {
                        Ok((header, body)) => self.found.push((File::held(&name, body), format, Some(header))),
                        Err(cause) => self.refusals.push(cause.in_file(&name)),
                    }
                }
                return Ok(());
            }
        };
        self.found.push((entry.clone(), format, header));
        Ok(())
    }
}

/// The file, or its members if it is a zip. Workbooks, PyTorch's files and sparse matrices are zips too.
fn unpacked(file: File) -> Result<Vec<File>> {
    let marks = [
        ("/xl/workbook.xml", "Microsoft Excel", Advice::Table),
        ("/content.xml", "LibreOffice", Advice::Table),
        ("/data.pkl", "PyTorch", Advice::Python),
        ("/format.npy", "SciPy's sparse .npz", Advice::Python),
    ];
    if !matches!(&file.start(4)?[..], b"PK\x03\x04" | b"PK\x05\x06") {
        return Ok(vec![file]);
    }
    let members = file.members()?;
    match marks.iter().find(|(mark, ..)| members.iter().any(|member| member.name.ends_with(mark))) {
        Some((_, format, advice)) => Err(Cause::foreign(format, *advice)),
        None => Ok(members.into_iter().filter(|member| !is_hidden(&member.name)).collect()),
    }
}
