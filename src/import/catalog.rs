//! Sorts a heap of files into parts that could be the data, and files of labels that go with them.

use super::conversion::RowLayout;
use super::corrections::Corrections;
use super::error::{Cause, Refusal, Result};
use super::file::{File, OnProgress};
use super::format::Format;
use super::header::ArrayHeader;
use super::labels::{LabelCollector, MAX_CLASSES};
use super::listing::Listing;
use super::names::{Split, file_name, is_documentation, words};
use super::source::RowSource;
use super::{album, array, table};

pub struct Part {
    pub name: String,
    /// Without the file or folder that holds all the parts, whose name says nothing about any one of them.
    pub own_name: String,
    pub format: Format,
    /// Several only for pictures.
    files: Vec<File>,
    /// Only for an array.
    header: Option<ArrayHeader>,
}

#[derive(Default)]
pub struct Catalog {
    pub parts: Vec<Part>,
    label_files: Vec<Part>,
    /// The names of files that are no data.
    pub skipped: Vec<String>,
}

impl Catalog {
    pub fn new(files: Vec<File>, progress: OnProgress) -> Result<Self, Refusal> {
        let Listing { found, mut refusals } = Listing::of(files, progress)?;
        let root = found.first().and_then(|(file, ..)| file.name.split_inclusive('/').next()).unwrap_or_default();
        let root = if found.iter().all(|(file, ..)| file.name.starts_with(root)) { root.len() } else { 0 };
        let (mut catalog, count) = (Self::default(), found.len());
        let has_company = count + refusals.len() > 1;
        let (pictures, others): (Vec<_>, Vec<_>) = found.into_iter().partition(|found| found.1 == Format::Pictures);
        for (file, format, header) in others {
            let (name, own_name) = (file.name.clone(), file.name[root..].into());
            let part = Part { name, own_name, format, files: vec![file], header };
            // Among many pictures, a text file is a list or a note.
            let is_note = has_company && is_documentation(&part.name) || pictures.len() > 1.max(count / 2);
            match part.holds_labels(count == 1, is_note) {
                Ok(true) => catalog.label_files.push(part),
                Ok(false) => catalog.parts.push(part),
                Err(refusal) => refusals.push(refusal),
            }
        }
        pictures.into_iter().for_each(|(file, ..)| catalog.add_picture(file));
        catalog.skipped = refusals.iter().filter_map(|refusal| refusal.file.clone()).collect();
        // Where there is no data, the likeliest reason is a file in another format, and not a note beside it.
        let reason = refusals.into_iter().min_by_key(|refusal| refusal.cause == Cause::NoNumbers);
        let only_labels = catalog.label_files.first().map(|labels| Cause::OnlyLabels.in_file(&labels.name));
        if catalog.parts.is_empty() { Err(reason.or(only_labels).unwrap_or(Cause::NoData.into())) } else { Ok(catalog) }
    }

    /// Pictures are one part, or one for each of the folders or archives `train`, `test` and so on.
    fn add_picture(&mut self, file: File) {
        let mut folders = file.name.rsplit('/').skip(1).map(|folder| folder.trim_end_matches(".zip"));
        let split = folders.find(|folder| words(folder).len() == 1 && Split::of(folder).is_some());
        let (name, format) = (split.unwrap_or("pictures").to_string(), Format::Pictures);
        match self.parts.iter_mut().find(|part| part.format == format && part.name == name) {
            Some(part) => part.files.push(file),
            None => self.parts.push(Part { own_name: name.clone(), name, format, files: vec![file], header: None }),
        }
    }

    /// The part that is asked for, or the one that the model was trained on, or the only one, or the one for training.
    pub fn choose(&self, given: &Corrections) -> Result<usize> {
        let trained_on = given.known.as_ref().map(|known| known.part.as_str());
        let chosen = match given.part.as_deref() {
            Some(wanted) => (self.only(|part| part.name == wanted))
                .or(self.only(|part| file_name(&part.name).split('.').next() == Some(wanted)))
                .or(self.only(|part| part.name.contains(wanted))),
            None => (self.only(|part| Some(part.own_name.as_str()) == trained_on))
                .or(self.only(|part| Some(file_name(&part.name)) == trained_on.map(file_name)))
                .or(self.only(|_| true))
                .or(self.only(|part| part.split() == Some(Split::Training))),
        };
        chosen.ok_or_else(|| Cause::WhichPart { parts: self.part_names() })
    }

    /// The test part that goes with the part `training`, if just one does.
    pub fn test_part(&self, training: usize) -> Option<usize> {
        let is_test = |part: &Part| part.split() == Some(Split::Test);
        let is_namesake = |part: &Part| file_name(&part.name) == file_name(&self.parts[training].name);
        self.only(is_test).or(self.only(|part| is_test(part) && is_namesake(part))).filter(|&test| test != training)
    }

    pub fn part_names(&self) -> Vec<String> {
        self.parts.iter().map(|part| part.name.clone()).collect()
    }

    fn only(&self, is_wanted: impl Fn(&Part) -> bool) -> Option<usize> {
        let mut wanted = (0..self.parts.len()).filter(|&index| is_wanted(&self.parts[index]));
        wanted.next().filter(|_| wanted.next().is_none())
    }

    pub fn label_file(&self, part: &Part) -> Option<&Part> {
        let shared_words = |file: &&Part| words(&file.name).intersection(&words(&part.name)).count();
        let is_lone_pair = self.parts.len() == 1 && self.label_files.len() == 1;
        let beside = self.label_files.iter().filter(|file| is_lone_pair || file.split() == part.split());
        beside.max_by_key(|file| (file.is_named_labels(), shared_words(file)))
    }

    /// The labels that lie beside a part of `rows` rows, and where they are.
    pub fn labels_for(&self, part: &Part, rows: usize) -> Result<Option<(String, LabelCollector)>, Refusal> {
        let mut collector = LabelCollector::default();
        if part.format == Format::Pictures {
            let folders: Vec<_> = part.files.iter().map(|file| file.name.rsplit('/').nth(1).unwrap_or("")).collect();
            folders.iter().for_each(|&folder| collector.push(folder.into()));
            return Ok(folders.iter().any(|folder| *folder != folders[0]).then(|| (part.name.clone(), collector)));
        }
        let Some(file) = self.label_file(part) else { return Ok(None) };
        // One-hot labels may lie in columns too.
        let columns = Some(matches!(*file.sizes(), [first, last] if last == rows as u64 && first < last));
        let source = file.open(RowLayout { columns, ..RowLayout::default() }, &Corrections::default(), &|_| ())?;
        let all: Vec<usize> = (0..source.facts.columns).collect();
        source.scan(usize::MAX, Some(0), &|_| (), &mut |row| {
            collector.push(row.label(&all));
            Ok(())
        })?;
        match collector.rows() {
            labels if labels == rows => Ok(Some((file.name.clone(), collector))),
            labels if file.is_named_labels() => Err(Cause::LabelCount { labels, rows }.in_file(&file.name)),
            _ => Ok(None),
        }
    }
}

impl Part {
    /// Empty unless it is an array.
    pub fn sizes(&self) -> &[u64] {
        self.header.as_ref().map_or(&[], |header| &header.sizes)
    }

    /// Training, test or validation, by the last name in the path that says so. In `train/data.npz/x_test`, that is the
    /// array's.
    fn split(&self) -> Option<Split> {
        self.own_name.rsplit('/').find_map(Split::of)
    }

    pub fn usually_has_rows_last(&self) -> bool {
        let is_matlab = self.format == Format::Mat && self.header.as_ref().is_some_and(|header| header.fortran_order);
        array::usually_has_rows_last(self.sizes(), is_matlab)
    }

    pub fn open(&self, layout: RowLayout, given: &Corrections, progress: OnProgress) -> Result<RowSource, Refusal> {
        let (file, in_file) = (self.files[0].clone(), |cause: Cause| cause.in_file(&self.name));
        let (file, header) = match &self.header {
            Some(header) => (file, header.clone()),
            None if self.format == Format::Pictures => return album::open(&self.name, &self.files, given, progress),
            None => {
                let table = table::open(file, layout, given.known.as_ref()).map_err(in_file)?;
                if layout.has_rows() {
                    return Ok(table);
                }
                let (values, columns) = (table.read_whole(progress)?, table.facts.columns.max(1));
                let (header, body) = ArrayHeader::of_floats(&[values.len() / columns, columns], &values);
                (File::held(&self.name, body), header)
            }
        };
        let cut = layout.cut.filter(|&cut| cut > 0);
        let header = if let Some(cut) = cut { header.cut(cut).map_err(in_file)? } else { header };
        let rows_last = layout.columns.unwrap_or(cut.is_none() && self.usually_has_rows_last());
        array::open(file, header, rows_last).map_err(in_file)
    }

    fn is_named_labels(&self) -> bool {
        let words = words(file_name(&self.name));
        // scikit-learn's `target_names` lists the classes, and MATLAB's `num_classes` counts them.
        !words.contains("names")
            && ["y", "label", "labels", "target", "targets", "classes"].iter().any(|word| words.contains(*word))
            && !(self.format == Format::Mat && self.sizes() == [1])
    }

    /// Refuses what is neither labels nor data.
    fn holds_labels(&self, is_alone: bool, is_note: bool) -> Result<bool, Refusal> {
        match *self.sizes() {
            [] if self.header.is_some() || is_note => Err(Cause::NoNumbers.in_file(&self.name)),
            _ if is_alone => Ok(false),
            [] => match self.open(RowLayout::default(), &Corrections::default(), &|_| ()) {
                Err(refusal) if refusal.cause == Cause::NoNumbers || refusal.cause == Cause::EmptyFile => Err(refusal),
                table => Ok(table.is_ok_and(|table| table.facts.columns == 1)),
            },
            [_] | [_, 1] => Ok(true),
            [rows, columns] => Ok(rows.min(columns) <= MAX_CLASSES as u64 && self.is_named_labels()),
            _ => Ok(false),
        }
    }
}
