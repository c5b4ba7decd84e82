//! Which columns are visible units, which is the label, and which are neither.

use super::conversion::{Conversion, TableColumn};
use super::corrections::Corrections;
use super::error::{Cause, Result};
use super::labels::MAX_CLASSES;
use super::source::Facts;
use super::survey::{Survey, Words};

const LABEL_NAMES: [&str; 11] =
    ["label", "labels", "class", "target", "digit", "category", "outcome", "y", "标签", "类别", "数字"];
const INDEX_NAMES: [&str; 10] = ["", "id", "index", "idx", "row", "#", "imageid", "image_id", "序号", "编号"];
/// A number of columns is taken for a square picture only from 8 × 8 on. Smaller numbers are often squares by chance.
const SURE_PICTURE: usize = 64;
/// A column with no name is taken for class numbers only if they stay below this.
const CLASS_CEILING: f32 = 100.0;

/// The places, from 0, of the visible units in their order, and of the label: one column, several, or none.
type Roles = (Vec<usize>, Vec<usize>);

struct Columns<'a> {
    survey: &'a Survey,
    facts: &'a Facts,
    /// In small letters; empty without a header.
    names: Vec<String>,
    all: Vec<usize>,
    given: &'a Corrections,
}

pub fn of(survey: &Survey, facts: &Facts, given: &Corrections) -> Result<Roles> {
    let names = facts.names.iter().map(|name| name.to_lowercase()).collect();
    let columns = Columns { survey, facts, names, all: (0..facts.columns).collect(), given };
    let (units, label) = match (facts.shape, &given.known, given.label.as_ref().filter(|label| *label != "none")) {
        (Some(_), _, Some(label)) => return Err(Cause::NoSuchColumn { label: label.clone() }),
        (Some(_), _, None) => (columns.all, Vec::new()),
        (None, Some(known), _) => columns.apply(known)?,
        (None, None, _) => columns.propose()?,
    };
    survey.check_numbers(&units).map(|()| (units, label))
}

impl Columns<'_> {
    /// Named columns are matched by name, and others by place. Only a file that is arranged in another way, such as a
    /// table for a model of picture files, needs a proposal of its own.
    fn apply(&self, known: &Conversion) -> Result<Roles> {
        let named_label = self.all.iter().copied().find(|&column| self.is_named_label(column));
        let is_by_place = named_label.is_none() && self.given.ignore.is_none();
        let (mut units, label) = if !self.names.is_empty() && !known.unit_names.is_empty() {
            let mut rest = self.all.clone();
            let mut take = |name: &str| {
                let wanted = name.to_lowercase();
                rest.iter().position(|&column| self.names[column] == wanted).map(|at| rest.remove(at))
            };
            let missing = |name: &String| Cause::MissingColumn { name: name.clone() };
            let units = known.unit_names.iter().map(|name| take(name).ok_or_else(|| missing(name)));
            let units = units.collect::<Result<Vec<_>>>()?;
            let label: Option<Vec<_>> = known.label.iter().map(|column| take(column.name.as_ref()?)).collect();
            let other_label = named_label.filter(|column| rest.contains(column));
            (units, label.filter(|label| !label.is_empty()).unwrap_or(Vec::from_iter(other_label)))
        } else if is_by_place && self.all.len() == known.width {
            let is_among = |columns: &[TableColumn], at: usize| columns.iter().any(|column| column.number == at + 1);
            let kept = self.all.iter().filter(|&&at| !is_among(&known.ignored, at));
            kept.partition(|&&at| !is_among(&known.label, at))
        } else if is_by_place && self.all.len() == known.units() {
            (self.all.clone(), Vec::new())
        } else {
            return self.propose();
        };
        let first = units.iter().chain(&label).copied().min().unwrap_or(0);
        let label = self.given.label.as_ref().map_or(Ok(label), |text| self.find(text, first))?;
        units.retain(|column| !label.contains(column));
        Ok((units, label))
    }

    fn propose(&self) -> Result<Roles> {
        let ignored = match &self.given.ignore {
            Some(list) => list.split(',').map(|text| self.find(text, 0)).collect::<Result<Vec<_>>>()?.concat(),
            None => (0..self.all.len() - 1).take_while(|&column| self.is_index(column)).collect(),
        };
        let mut units: Vec<usize> = self.all.iter().copied().filter(|column| !ignored.contains(column)).collect();
        let chosen = match &self.given.label {
            Some(text) => Some(self.find(text, units.first().copied().unwrap_or(0))?),
            None => self.one_hot_label(&units),
        };
        units.retain(|column| !chosen.iter().any(|label| label.contains(column)));
        let wants_label = chosen.as_ref().is_none_or(|label| !label.is_empty());
        let named: Vec<_> = units.extract_if(.., |column| wants_label && self.is_named_label(*column)).collect();
        let texts = self.take_texts(&mut units);
        if let Some(label) = chosen {
            return Ok((units, label));
        }
        texts.iter().try_for_each(|&column| self.check_for_joined_cells(column, &units))?;
        // Of several columns of text, the label has the fewest kinds. One in which nothing repeats is a last resort.
        let kinds = |column: &usize| self.survey.words[*column].as_ref().map_or(0, |words| words.distinct.len());
        let text = texts.into_iter().min_by_key(kinds);
        let label = match named.first().copied().or(text.filter(|text| kinds(text) < self.survey.rows.min(MAX_CLASSES)))
        {
            Some(column) => Some(column),
            None => self.survey.check_numbers(&units).and_then(|()| self.unnamed_label(&units))?.or(text),
        };
        units.retain(|&column| Some(column) != label);
        Ok((units, Vec::from_iter(label)))
    }

    /// The columns that a correction names.
    fn find(&self, text: &str, first: usize) -> Result<Vec<usize>> {
        let by_number =
            |text: &str| text.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < self.all.len());
        let one = match text.trim() {
            "none" => return Ok(Vec::new()),
            "first" => Some(first),
            "last" => self.all.last().copied(),
            text => by_number(text).or(self.names.iter().position(|name| *name == text.to_lowercase())),
        };
        let several = text.split_once(['-', '–']).and_then(|(first, last)| by_number(first).zip(by_number(last)));
        let ends = one.zip(one).or(several).filter(|(first, last)| first <= last);
        ends.map(|(first, last)| (first..=last).collect()).ok_or_else(|| Cause::NoSuchColumn { label: text.into() })
    }

    fn is_picture(&self, pixels: usize) -> bool {
        let stated = self.given.shape.flatten().map(|shape| shape.pixels());
        let wanted = stated.or(self.given.known.as_ref().map(Conversion::units));
        wanted.map_or(pixels >= SURE_PICTURE && pixels.isqrt().pow(2) == pixels, |wanted| pixels == wanted)
    }

    /// Whether a column at the left only tells the rows apart.
    fn is_index(&self, column: usize) -> bool {
        let (survey, rest) = (self.survey, &self.all[column + 1..]);
        let is_blank = |words: &Words| words.count == survey.rows && words.distinct.iter().all(String::is_empty);
        let is_named_so = |name: &String| INDEX_NAMES.contains(&name.as_str()) || name.starts_with("unnamed: ");
        if self.names.get(column).is_some_and(is_named_so) || survey.words[column].as_ref().is_some_and(is_blank) {
            return true;
        }
        // A table with one row for each class has labels 0, 1, 2…, which look just like row numbers. So if the user has
        // said where the label is, that wins.
        let stated = self.given.label.as_deref();
        let is_label_stated = stated == Some("none") || stated == Some("first") && survey.rows <= MAX_CLASSES;
        let is_spare = self.is_picture(rest.len()) || self.is_picture(rest.len() - 1);
        let counts = survey.counts_rows(column)
            && (survey.rows >= 8 || is_spare || survey.high[column] > survey.range(&rest[1..]).high.max(1.0));
        // Row numbers in random order are known by being too large for classes, and by the other columns making a label
        // and a square picture.
        let is_large = survey.high[column] >= MAX_CLASSES as f32 && survey.stands_out(column, rest);
        let is_shuffled = is_large && self.is_picture(rest.len() - 1);
        (counts || is_shuffled) && !is_label_stated && !self.is_named_label(column)
    }

    fn is_named_label(&self, column: usize) -> bool {
        // Beside an x, a y is a coordinate.
        let is_coordinate = |name: &str| name == "y" && self.names.iter().any(|other| other == "x");
        // In a pivot table, the one column whose name is not a number says whose row it is.
        let is_word = |name: &String| name.parse::<f64>().is_err();
        let is_corner = column == 0 && self.names.len() > 2 && self.names.iter().rposition(is_word) == Some(0);
        self.names.get(column).is_some_and(|name| LABEL_NAMES.contains(&&name[..]) && !is_coordinate(name) || is_corner)
    }

    /// One-hot columns could be ordinary units. They are taken as the label only if the header names them so, or if the
    /// rows become square pictures without them.
    fn one_hot_label(&self, units: &[usize]) -> Option<Vec<usize>> {
        let is_named = |&column: &usize| {
            let first_word = self.names.get(column).and_then(|name| name.split(|c: char| !c.is_alphabetic()).next());
            first_word.is_some_and(|word| LABEL_NAMES.contains(&word))
        };
        // With one column too many, that column is the label, as it is anywhere else.
        let (count, has_label) = (units.len(), units.iter().any(|&column| self.is_named_label(column)));
        let is_spoilt = !has_label && !self.is_picture(count) && !self.is_picture(count.saturating_sub(1));
        let blocks = (2..count.min(MAX_CLASSES + 1)).flat_map(|width| [&units[count - width..], &units[..width]]);
        let named = blocks.clone().rev().filter(|block| block.iter().all(is_named));
        let spare = blocks.filter(|block| is_spoilt && self.is_picture(count - block.len()));
        named.chain(spare).find(|block| self.survey.is_one_hot(block)).map(<[usize]>::to_vec)
    }

    /// Refuses cells such as `2|1`, where another separator joins a label to the first pixel. They would pass for text
    /// labels, and that pixel would be lost.
    fn check_for_joined_cells(&self, column: usize, units: &[usize]) -> Result<()> {
        // Among grey levels, a colon is a time of day.
        let is_separator = |c: char| "|;\t ".contains(c) || c == ':' && self.survey.range(units).high <= 1.0;
        let is_number = |text: &str| text.trim().parse::<f32>().is_ok();
        let is_joined =
            |word: &String| word.split_once(is_separator).is_some_and(|(a, b)| is_number(a) && is_number(b));
        match self.survey.words[column].as_ref().filter(|words| words.distinct.iter().all(is_joined)) {
            Some(Words { first: (place, text), .. }) => {
                Err(Cause::JoinedCells { place: *place, column: column + 1, text: text.clone() })
            }
            None => Ok(()),
        }
    }

    /// Removes the columns that hold mostly text, unless they lie among the numbers with no header to explain them.
    fn take_texts(&self, units: &mut Vec<usize>) -> Vec<usize> {
        let is_missing = |word: &String| ["", "nan", "na", "n/a", "inf"].contains(&word.to_lowercase().as_str());
        let is_text = |column: &usize| {
            let words = self.survey.words[*column].as_ref();
            words.is_some_and(|words| 2 * words.count > self.survey.rows && !words.distinct.iter().all(is_missing))
        };
        let mut numeric = units.iter().copied().filter(|column| !is_text(column));
        let Some(first) = numeric.next() else { return Vec::new() };
        let among_numbers = first..numeric.next_back().unwrap_or(first);
        units
            .extract_if(.., |column| is_text(column) && !(self.names.is_empty() && among_numbers.contains(column)))
            .collect()
    }

    /// Looks for a label at either end by the values alone, and asks unless they leave no doubt.
    fn unnamed_label(&self, units: &[usize]) -> Result<Option<usize>> {
        let (survey, count) = (self.survey, units.len());
        let [first, ref inner @ .., last] = *units else { return Ok(None) };
        if inner.is_empty() || self.given.shape.flatten().is_some_and(|shape| shape.pixels() == count) {
            return Ok(None);
        }
        let ends_that = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
            [first, last].into_iter().filter(|&end| survey.fractions[end] == 0 && test(end)).collect()
        };
        let range = survey.range(inner);
        let has_greys = range.high >= 128.0 || survey.has_fractions(inner);
        // A picture's corner is small too, but it is mostly 0.
        let is_small = |end: usize| survey.low[end] >= -1.0 && survey.high[end] < CLASS_CEILING;
        let has_classes = |end: usize| is_small(end) && 4 * survey.positives[end] as usize >= survey.rows;
        let off_scale = ends_that(&|end| survey.stands_out(end, units));
        let among_greys = ends_that(&|end| has_greys && has_classes(end));
        let is_odd = |end: usize| {
            let is_large = survey.peak(end) > 2.0 * range.high.max(-range.low).max(1.0) && range.high < 128.0;
            survey.rows > 4 && (is_large || among_greys == [end] && survey.low[end] < survey.high[end])
        };
        let question = Cause::WhichLabel { columns: count };
        match (&off_scale[..], &among_greys[..]) {
            // One large value in a table of bits is a slip of the hand more often than it is a class.
            (&[end], _) if survey.positives[end] == 1 && survey.rows > 8 => Err(survey.stray_value(end)),
            (&[end], _) if !self.is_picture(count) => Ok(Some(end)),
            ([], &[end]) if self.is_picture(count - 1) => Ok(Some(end)),
            ([], _) if !self.is_picture(count - 1) && ends_that(&is_odd).is_empty() => Ok(None),
            // 785 columns of which the last is empty leave 784 values, label included. That looks like a whole picture,
            // so the error names the empty column.
            _ => Err(self.facts.empty_column.clone().filter(|_| self.is_picture(count)).unwrap_or(question)),
        }
    }
}
