//! Sorts a heap of files into parts that could be the data, and files of labels that go with them.

use std::collections::BTreeSet;

use super::album::Album;
use super::array::Array;
use super::entry::{Entry, File, Progress, read_up_to};
use super::error::{Cause, Refusal, Result};
use super::format::{Format, SIGNATURE_LENGTH};
use super::header::Header;
use super::labels::{Labelling, Labels, natural_order};
use super::source::Source;
use super::table::Table;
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
                Err(cause @ (Cause::NoNumbers | Cause::EmptyFile | Cause::ArrayType { .. })) => {
                    refusals.push(cause.in_file(&entry.name));
                }
                Err(cause) if format == Format::Text => refusals.push(cause.in_file(&entry.name)),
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
        file.open(None, &|_| ())?.scan(&|_| (), &mut |row| {
            // Several columns are one-hot.
            let hottest = (0..row.values.len()).max_by(|&a, &b| row.values[a].total_cmp(&row.values[b]));
            labelling.push(if row.values.len() == 1 { row.text(0) } else { hottest.unwrap_or(0).to_string() });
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
            Format::Png | Format::Jpeg => return Ok(None),
            Format::Zip => return Err(Cause::ForeignFormat { format: "nested zip".into() }),
            Format::Idx => Content::Array(entry.clone(), entry.read(&|_| (), idx::read_header)?),
            Format::Npy => Content::Array(entry.clone(), entry.read(&|_| (), npy::read_header)?),
            Format::Text => Content::Text(entry.clone()),
        };
        match &content {
            Content::Array(_, header) if is_alone && header.sizes.len() == 1 => return Err(Cause::OnlyLabels),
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

    pub fn open(&self, picture_size: Option<Shape>, progress: Progress) -> Result<Source, Refusal> {
        let source = match &self.content {
            Content::Pictures(entries) => return Album::read(entries, picture_size, progress).map(Source::Album),
            Content::Array(entry, header) => {
                Array::new(header.clone()).map(|array| Source::Array(entry.clone(), array))
            }
            Content::Text(entry) => entry
                .check_unzipped_size()
                .and_then(|()| entry.read(&|_| (), Table::from_head))
                .map(|table| Source::Table(entry.clone(), table)),
        };
        source.map_err(|cause| cause.in_file(&self.name))
    }

    fn is_named_labels(&self) -> bool {
        let words = words(file_name(&self.name));
        ["y", "label", "labels", "target", "targets", "classes"].iter().any(|word| words.contains(*word))
    }

    fn holds_labels(&self) -> bool {
        match &self.content {
            Content::Array(_, header) => match header.sizes[..] {
                [_] | [_, 1] => true,
                [_, classes] => classes <= 256 && self.is_named_labels(),
                _ => false,
            },
            _ => self.open(None, &|_| ()).is_ok_and(|source| source.columns() == 1),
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

type Identified = (Vec<(Entry, Format)>, Vec<Refusal>);

/// Every file and archive member whose format is known, in natural order, and why the others are no data.
fn identify_all(files: Vec<File>, progress: Progress) -> Result<Identified, Refusal> {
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
                Ok(format) => found.push((entry, format)),
                Err(cause @ (Cause::Unreadable { .. } | Cause::TooManyBytes)) => return Err(cause.in_file(&entry.name)),
                Err(cause) => refusals.push(cause.in_file(&entry.name)),
            }
        }
    }
    found.sort_by(|(a, _), (b, _)| natural_order(&a.name, &b.name));
    Ok((found, refusals))
}

/// Workbooks and PyTorch's files are zip archives too.
fn refuse_documents(members: Vec<Entry>) -> Result<Vec<Entry>> {
    let marks = [("/xl/workbook.xml", "Microsoft Excel"), ("/content.xml", "LibreOffice"), ("/data.pkl", "PyTorch")];
    match marks.iter().find(|(mark, _)| members.iter().any(|member| member.name.ends_with(mark))) {
        Some((_, format)) => Err(Cause::ForeignFormat { format: format.to_string() }),
        None => Ok(members),
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// In small letters, and with run-together names such as `trainX` and `ytest` taken apart.
fn words(name: &str) -> BTreeSet<String> {
    let taken_apart = |word: &str| {
        ["train", "test"].into_iter().find_map(|split| {
            let rest = word.strip_prefix(split).or(word.strip_suffix(split))?;
            ["x", "y", "data", "images", "labels"].contains(&rest).then(|| vec![split.into(), rest.into()])
        })
    };
    let words = name.split(|c: char| !c.is_alphanumeric()).map(str::to_ascii_lowercase);
    words.flat_map(|word| taken_apart(&word).unwrap_or_else(|| vec![word])).collect()
}

/// What operating systems and notebooks leave in folders.
fn is_hidden(path: &str) -> bool {
    let is_litter = |name: &str| name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name);
    is_litter(file_name(path)) || path.split('/').skip(1).any(is_litter)
}

fn is_documentation(path: &str) -> bool {
    ["readme", "license", "licence", "md"].iter().any(|word| words(file_name(path)).contains(*word))
}
