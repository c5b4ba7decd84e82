//! Sorts a heap of files into parts that could be the data, and files of labels that go with them.

use std::collections::BTreeSet;

use super::album::Album;
use super::array::Array;
use super::corrections::Layout;
use super::entry::{Entry, File, Progress};
use super::error::{Cause, Refusal, Result};
use super::format::Format;
use super::header::Header;
use super::labels::{Labelling, Labels};
use super::listing::identify_all;
use super::names::{file_name, is_documentation, words};
use super::source::Source;
use super::table::{self, Table};
use super::{idx, npy};
use crate::data::Shape;

enum Content {
    Array(Entry, Header),
    Text(Entry),
    Pictures(Vec<Entry>),
}

pub struct Part {
    pub name: String,
    pub format: Format,
    content: Content,
}

#[derive(Default)]
pub struct Catalog {
    pub parts: Vec<Part>,
    label_files: Vec<Part>,
    /// The names of files that are no data.
    pub skipped: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    Training,
    Test,
    Validation,
}

impl Catalog {
    pub fn new(files: Vec<File>, progress: Progress) -> Result<Self, Refusal> {
        let (found, mut refusals) = identify_all(files, progress)?;
        let (mut catalog, mut pictures) = (Self::default(), Vec::new());
        let is_alone = found.len() == 1;
        for (entry, format) in found {
            match Part::new(&entry, format, is_alone) {
                Ok(None) => pictures.push((entry, format)),
                Ok(Some(part)) if !is_alone && part.holds_labels() => catalog.label_files.push(part),
                Ok(Some(part)) => catalog.parts.push(part),
                Err(cause) if format == Format::Text => refusals.push(table::refuse(&entry, cause)),
                Err(cause @ (Cause::NoNumbers | Cause::EmptyFile | Cause::ArrayType { .. })) => {
                    refusals.push(cause.in_file(&entry.name));
                }
                Err(cause) => return Err(cause.in_file(&entry.name)),
            }
        }
        catalog.skipped = refusals.iter().filter_map(|refusal| refusal.file.clone()).collect();
        catalog.add_pictures(pictures);
        match (&catalog.parts[..], &catalog.label_files[..]) {
            ([], _) if !refusals.is_empty() && (refusals.len() == 1 || !catalog.label_files.is_empty()) => {
                Err(refusals.remove(0))
            }
            ([], [labels, ..]) => Err(Cause::OnlyLabels.in_file(&labels.name)),
            ([], []) => Err(Cause::NoData.into()),
            _ => Ok(catalog),
        }
    }

    /// Pictures are one part, or one for each of the folders `train`, `test` and so on.
    fn add_pictures(&mut self, pictures: Vec<(Entry, Format)>) {
        let is_text = |part: &mut Part| part.format == Format::Text;
        if pictures.len() > self.parts.len().max(1) {
            // Among many pictures, a text file is a list or a note.
            self.skipped.extend(self.parts.extract_if(.., is_text).map(|part| part.name));
        }
        let first = self.parts.len();
        for (entry, format) in pictures {
            let mut folders = entry.name.rsplit('/').skip(1);
            let is_split = |folder: &&str| words(folder).len() == 1 && Split::of(folder).is_some();
            let name = folders.find(is_split).unwrap_or("pictures");
            match self.parts[first..].iter_mut().find(|part| part.name == name) {
                Some(Part { content: Content::Pictures(entries), .. }) => entries.push(entry),
                _ => self.parts.push(Part { name: name.into(), format, content: Content::Pictures(vec![entry]) }),
            }
        }
    }

    /// The part that is asked for, or the only one, or the only one for training.
    pub fn choose(&self, wanted: Option<&str>) -> Result<usize> {
        let chosen = match wanted {
            Some(wanted) => self.only(|part| part.name == wanted).or_else(|| {
                self.only(|part| file_name(&part.name).split('.').next() == Some(wanted))
                    .or_else(|| self.only(|part| part.name.contains(wanted)))
            }),
            None => self.only(|_| true).or_else(|| self.split(Split::Training)),
        };
        chosen.ok_or_else(|| Cause::WhichPart { parts: self.part_names() })
    }

    pub fn split(&self, split: Split) -> Option<usize> {
        self.only(|part| Split::of(&part.name) == Some(split))
    }

    pub fn part_names(&self) -> Vec<String> {
        self.parts.iter().map(|part| part.name.clone()).collect()
    }

    fn only(&self, is_wanted: impl Fn(&Part) -> bool) -> Option<usize> {
        let mut wanted = (0..self.parts.len()).filter(|&index| is_wanted(&self.parts[index]));
        wanted.next().filter(|_| wanted.next().is_none())
    }

    /// The labels that lie beside a part of `rows` rows, and the name of their file if they have one.
    pub fn labels_for(&self, part: &Part, rows: usize) -> Result<Option<(Option<String>, Labels)>, Refusal> {
        if let Content::Pictures(entries) = &part.content {
            let folders = entries.iter().map(|entry| entry.name.rsplit('/').nth(1).unwrap_or_default());
            let mut labelling = Labelling::default();
            folders.clone().for_each(|folder| labelling.push(folder.into()));
            let labels = labelling.finish().filter(|_| folders.collect::<BTreeSet<_>>().len() > 1);
            return Ok(labels.map(|labels| (None, labels)));
        }
        let shared_words = |file: &&Part| words(&file.name).intersection(&words(&part.name)).count();
        let beside = self.label_files.iter().filter(|file| Split::of(&file.name) == Split::of(&part.name));
        let lone_pair = self.label_files.iter().filter(|_| self.parts.len() == 1 && self.label_files.len() == 1);
        let Some(file) = beside.chain(lone_pair).max_by_key(|file| (file.is_named_labels(), shared_words(file))) else {
            return Ok(None);
        };
        let mut labelling = Labelling::default();
        file.open(None, Layout::default(), &|_| ())?.scan(&|_| (), &mut |row| {
            labelling.push(row.label(0..row.values.len()));
            Ok(())
        })?;
        match labelling.rows() {
            labels if labels == rows => Ok(labelling.finish().map(|labels| (Some(file.name.clone()), labels))),
            labels if file.is_named_labels() => Err(Cause::LabelCount { labels, rows }.in_file(&file.name)),
            _ => Ok(None),
        }
    }
}

impl Part {
    /// `None` for a picture, which is not a part by itself.
    fn new(entry: &Entry, format: Format, is_alone: bool) -> Result<Option<Self>> {
        let content = match format {
            Format::Picture => return Ok(None),
            Format::Zip => return Err(Cause::foreign("a zip inside a zip")),
            Format::Idx => Content::Array(entry.clone(), entry.read(&|_| (), idx::read_header)?),
            Format::Npy | Format::Mat => Content::Array(entry.clone(), entry.read(&|_| (), npy::read_header)?),
            Format::Text => Content::Text(entry.clone()),
        };
        match &content {
            Content::Array(_, header) if header.sizes.is_empty() => return Err(Cause::NoNumbers),
            Content::Text(_) if !is_alone && is_documentation(&entry.name) => return Err(Cause::NoNumbers),
            Content::Text(_) if !is_alone => drop(entry.read(&|_| (), Table::from_head)?),
            _ => {}
        }
        Ok(Some(Self { name: entry.name.clone(), format, content }))
    }

    pub fn is_pictures(&self) -> bool {
        matches!(self.content, Content::Pictures(_))
    }

    /// A list alone is taken for labels, unless it is to be cut into rows.
    pub fn is_list(&self) -> bool {
        matches!(&self.content, Content::Array(_, header) if header.sizes.len() == 1)
    }

    pub fn open(&self, picture_size: Option<Shape>, layout: Layout, progress: Progress) -> Result<Source, Refusal> {
        let as_array = |entry: &Entry, header: Header| -> Result<Source> {
            let is_stack =
                |sizes: &[u64]| matches!(*sizes, [height, width, count] if height == width && width != count);
            let is_matlab_stack = self.format == Format::Mat && header.fortran_order && is_stack(&header.sizes);
            let header = if let Some(cut) = layout.cut { header.cut(cut)? } else { header };
            Ok(Source::Array(entry.clone(), Array::new(header, layout.columns || is_matlab_stack)?))
        };
        let as_table = |entry: &Entry| {
            entry.check_unzipped_size()?;
            if layout == Layout::default() {
                return Ok(Source::Table(entry.clone(), entry.read(&|_| (), Table::from_head)?));
            }
            let whole = table::read_whole(entry, progress)?;
            as_array(&whole, whole.read(&|_| (), npy::read_header)?)
        };
        match &self.content {
            Content::Pictures(entries) => Album::read(entries, picture_size, progress).map(Source::Album),
            Content::Array(entry, header) => as_array(entry, header.clone()).map_err(|cause| cause.in_file(&self.name)),
            Content::Text(entry) => as_table(entry).map_err(|cause| table::refuse(entry, cause)),
        }
    }

    fn is_named_labels(&self) -> bool {
        let words = words(file_name(&self.name));
        // scikit-learn's `target_names` lists the classes, and not the rows' labels.
        !words.contains("names")
            && ["y", "label", "labels", "target", "targets", "classes"].iter().any(|word| words.contains(*word))
            && !self.is_one_number()
    }

    /// Such as `num_classes`.
    fn is_one_number(&self) -> bool {
        matches!(&self.content, Content::Array(_, header) if self.format == Format::Mat && header.sizes == [1])
    }

    fn holds_labels(&self) -> bool {
        match &self.content {
            Content::Array(_, header) => match header.sizes[..] {
                [_] | [_, 1] => true,
                [_, classes] => classes <= 256 && self.is_named_labels(),
                _ => false,
            },
            _ => self.open(None, Layout::default(), &|_| ()).is_ok_and(|source| source.columns() == 1),
        }
    }
}

impl Split {
    fn of(path: &str) -> Option<Self> {
        words(file_name(path)).iter().find_map(|word| match word.as_str() {
            "train" | "training" => Some(Self::Training),
            "test" | "testing" | "t10k" => Some(Self::Test),
            "val" | "valid" | "validation" => Some(Self::Validation),
            _ => None,
        })
    }
}
