//! Opens the archives among the files, and tells the format of everything in them.

use super::entry::{Entry, File, Progress, read_up_to};
use super::error::{Cause, Refusal, Result};
use super::format::{Format, SIGNATURE_LENGTH};
use super::labels::natural_order;
use super::mat;
use super::names::is_hidden;

type Identified = (Vec<(Entry, Format)>, Vec<Refusal>);

/// Every file and archive member whose format is known, in natural order, and why the others are no data.
pub fn identify_all(files: Vec<File>, progress: Progress) -> Result<Identified, Refusal> {
    let (mut found, mut refusals, count) = (Vec::new(), Vec::new(), files.len());
    let identify = |entry: &Entry| Format::of(&entry.read(&|_| (), |reader| read_up_to(reader, SIGNATURE_LENGTH))?);
    for (index, file) in files.into_iter().enumerate().filter(|(_, file)| count == 1 || !is_hidden(&file.name)) {
        progress(index as f64 / count as f64);
        let name = file.name.clone();
        let entry = Entry::new(file).map_err(|cause| cause.in_file(&name))?;
        let identified = match identify(&entry) {
            Ok(Format::Zip) => {
                let members = entry.members().and_then(refuse_documents).map_err(|cause| cause.in_file(&name))?;
                let visible = members.into_iter().filter(|member| !is_hidden(&member.name));
                visible.map(|member| (identify(&member), member)).collect()
            }
            format => vec![(format, entry)],
        };
        for (format, entry) in identified {
            match format {
                Ok(Format::Mat) => {
                    let arrays = entry.read_all().and_then(|file| mat::arrays(&file));
                    for (variable, array) in arrays.map_err(|cause| cause.in_file(&entry.name))? {
                        let name = format!("{}/{variable}", entry.name);
                        match array {
                            Ok(array) => found.push((Entry::from_bytes(name, array), Format::Mat)),
                            Err(cause) => refusals.push(cause.in_file(&name)),
                        }
                    }
                }
                Ok(format) => found.push((entry, format)),
                Err(cause @ (Cause::Unreadable { .. } | Cause::TooManyBytes)) => return Err(cause.in_file(&entry.name)),
                Err(cause) => refusals.push(cause.in_file(&entry.name)),
            }
        }
    }
    found.sort_by(|(a, _), (b, _)| natural_order(&a.name, &b.name));
    Ok((found, refusals))
}

/// Workbooks, PyTorch's files and SciPy's sparse matrices are zip archives too.
fn refuse_documents(members: Vec<Entry>) -> Result<Vec<Entry>> {
    let marks = [
        ("/xl/workbook.xml", "Microsoft Excel"),
        ("/content.xml", "LibreOffice"),
        ("/data.pkl", "PyTorch"),
        ("/format.npy", "SciPy's sparse .npz"),
    ];
    match marks.iter().find(|(mark, _)| members.iter().any(|member| member.name.ends_with(mark))) {
        Some((_, format)) => Err(Cause::foreign(format)),
        None => Ok(members),
    }
}
