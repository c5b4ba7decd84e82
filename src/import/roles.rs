//! Which columns are visible units, which is the label, and which are neither.

use std::collections::BTreeMap;
use std::ops::Range;

use super::corrections::{Corrections, LabelChoice};
use super::error::{Cause, Result};
use super::scale::stands_out;
use super::survey::{Survey, Words};
use super::table::UNNAMED;

const LABEL_NAMES: [&str; 11] =
    ["label", "labels", "class", "target", "digit", "category", "outcome", "y", "标签", "类别", "数字"];
const INDEX_NAMES: [&str; 10] = ["", "id", "index", "idx", "row", "#", "imageid", "image_id", "序号", "编号"];
/// With fewer columns than 8 × 8 pixels, one more than a square is as likely to be a coincidence.
const SURE_PICTURE: usize = 64;
/// A column with no name is taken for class numbers only if they stay below this.
const CLASS_CEILING: f32 = 100.0;

pub struct Roles {
    /// In the order of the visible units.
    pub units: Vec<usize>,
    /// One column, or several that are one-hot.
    pub label: Option<Range<usize>>,
    /// Whether the label's values are like the units', so that only the number of columns spoke for it.
    pub is_label_guessed: bool,
}

struct Columns<'a> {
    survey: &'a Survey,
    /// In small letters; empty without a header.
    names: Vec<String>,
}

impl Roles {
    pub fn of(survey: &Survey, names: &[String], corrections: &Corrections) -> Result<Self> {
        let columns = Columns { survey, names: names.iter().map(|name| name.to_lowercase()).collect() };
        let mut units: Vec<usize> = (0..survey.low.len()).collect();
        let mut indices = 0;
        while indices + 1 < units.len() && columns.is_index(indices) {
            indices += 1;
        }
        let chosen = match &corrections.label {
            Some(choice) => Some(columns.find(choice, indices)?),
            None => columns.one_hot_label(indices, corrections).map(Some),
        };
        let is_chosen = |column: &usize| chosen.iter().flatten().any(|label| label.contains(column));
        units.retain(|column| *column >= indices && !is_chosen(column));

        let (mut candidates, mut is_label_guessed) = (Vec::new(), false);
        if chosen != Some(None) {
            candidates.extend(units.extract_if(.., |column| columns.is_named_label(*column)));
        }
        let mut texts = columns.take_texts(&mut units);
        if chosen.is_none() {
            texts.iter().try_for_each(|&column| columns.check_for_joined_cells(column, &units))?;
        }
        texts.sort_by_key(|&column| survey.words[column].as_ref().map(|words| words.distinct.len()));
        let (classes, remarks): (Vec<_>, Vec<_>) = texts.into_iter().partition(|&column| columns.has_repeats(column));
        candidates.extend(classes);
        if chosen != Some(None) {
            candidates.extend(columns.take_strangely_named(&mut units));
        }
        if let Some((column, words)) = units.iter().find_map(|&column| Some((column, survey.words[column].as_ref()?))) {
            let (place, text) = words.first.clone();
            return Err(Cause::NotANumber { place, column: column + 1, text });
        }
        if chosen.is_none() && candidates.is_empty() {
            if columns.starts_with_shuffled_index(&units) {
                units.remove(0);
            }
            let label = columns.unnamed_label(&units, corrections)?;
            units.retain(|&column| Some(column) != label);
            is_label_guessed = label.is_some_and(|label| columns.is_like_units(label, &units));
            candidates.extend(label.or(remarks.first().copied()));
        }
        columns.sort_by_number(&mut units);
        let label = chosen.unwrap_or(candidates.first().map(|&column| column..column + 1));
        Ok(Self { units, label, is_label_guessed })
    }
}

impl Columns<'_> {
    fn name(&self, column: usize) -> Option<&str> {
        self.names.get(column).map(String::as_str)
    }

    fn is_index(&self, column: usize) -> bool {
        let is_blank = self.survey.words[column]
            .as_ref()
            .is_some_and(|words| words.count == self.survey.rows && words.distinct.iter().all(String::is_empty));
        match self.name(column) {
            Some(name) if INDEX_NAMES.contains(&name) || name.starts_with("unnamed: ") => true,
            Some(UNNAMED)
                if self.survey.high[column] >= self.survey.rows.max(2) as f32 && !self.has_small_classes(column) =>
            {
                true
            }
            _ => is_blank || self.survey.counts_rows(column) && !self.is_named_label(column),
        }
    }

    /// Two columns more than a large picture has pixels are an index and a label.
    fn starts_with_shuffled_index(&self, units: &[usize]) -> bool {
        let pixels = units.len().saturating_sub(2);
        pixels >= 4 * SURE_PICTURE
            && pixels.isqrt().pow(2) == pixels
            && self.survey.fractions[units[0]] == 0
            && self.survey.high[units[0]] + 1.0 >= (self.survey.rows as f32).max(CLASS_CEILING)
    }

    fn is_named_label(&self, column: usize) -> bool {
        // Beside an x, a y is a coordinate.
        let is_coordinate = |name: &str| name == "y" && self.names.iter().any(|other| other == "x");
        self.name(column).is_some_and(|name| LABEL_NAMES.contains(&name) && !is_coordinate(name))
    }

    fn has_repeats(&self, column: usize) -> bool {
        self.survey.words[column].as_ref().is_some_and(|words| words.distinct.len() < words.count.min(256))
    }

    /// Whole numbers from a small set, and not mostly zero as the corner of a picture is.
    fn has_small_classes(&self, column: usize) -> bool {
        let survey = self.survey;
        survey.fractions[column] == 0
            && survey.low[column] >= -1.0
            && survey.high[column] < CLASS_CEILING
            && 4 * survey.positives[column] as usize >= survey.rows
    }

    fn is_like_units(&self, column: usize, units: &[usize]) -> bool {
        let survey = self.survey;
        survey.high[column] >= survey.range(units.iter().copied()).1 / 2.0
            && units.iter().all(|&unit| survey.fractions[unit] == 0)
            && !stands_out(survey, column, units)
    }

    fn find(&self, choice: &LabelChoice, indices: usize) -> Result<Option<Range<usize>>> {
        let count = self.survey.low.len();
        let (first, last) = match choice {
            LabelChoice::None => return Ok(None),
            LabelChoice::First => (indices, indices),
            LabelChoice::Last => (count - 1, count - 1),
            LabelChoice::Column(text) => {
                let by_number =
                    |text: &str| text.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < count);
                let by_name = || self.names.iter().position(|name| *name == text.to_lowercase());
                let range =
                    || text.split_once(['-', '–']).and_then(|(first, last)| by_number(first).zip(by_number(last)));
                let found = by_number(text).or_else(by_name).map(|column| (column, column)).or_else(range);
                found
                    .filter(|(first, last)| first <= last)
                    .ok_or_else(|| Cause::NoSuchColumn { label: text.clone() })?
            }
        };
        Ok(Some(first..last + 1))
    }

    /// One-hot columns are as good units as any. So they are a label only if they are named so, or spoil a picture.
    fn one_hot_label(&self, indices: usize, corrections: &Corrections) -> Option<Range<usize>> {
        let (count, one_hot) = (self.survey.low.len(), &self.survey.one_hot);
        let is_picture = |pixels: usize| match corrections.shape.flatten() {
            Some(shape) => shape.pixels() == pixels,
            None => pixels >= SURE_PICTURE && pixels.isqrt().pow(2) == pixels,
        };
        let is_named = |column: usize| {
            let first_word = self.name(column).and_then(|name| name.split(|c: char| !c.is_alphabetic()).next());
            first_word.is_some_and(|word| LABEL_NAMES.contains(&word))
        };
        let units = count - indices;
        let at_end = one_hot.at_end.clone().take_while(|&width| width < units).map(|width| count - width..count);
        let at_start =
            one_hot.at_start.clone().take_while(|&width| width < units && indices == 0).map(|width| 0..width);
        let blocks: Vec<_> = at_end.chain(at_start).collect();
        let named = blocks.iter().filter(|&block| block.clone().all(is_named)).max_by_key(|block| block.len());
        // With one column too many, that column is the label, as it is anywhere else.
        let is_spoilt = !is_picture(units) && !is_picture(units - 1) && !(0..count).any(|at| self.is_named_label(at));
        named.or(blocks.iter().find(|block| is_spoilt && is_picture(units - block.len()))).cloned()
    }

    /// Cells such as `2|1`, where a count stands before the first unit, would pass for labels and take that unit along.
    fn check_for_joined_cells(&self, column: usize, units: &[usize]) -> Result<()> {
        let (low, high) = self.survey.range(units.iter().copied());
        // Among grey levels, a colon is a time of day.
        let separators = if high > 1.0 { &['|', ';', '\t', ' '][..] } else { &['|', ';', '\t', ' ', ':'] };
        let is_joined = |word: &String| {
            let numbers = word.split_once(separators).map(|(a, b)| [a, b].map(|part| part.trim().parse::<f32>()));
            matches!(numbers, Some([Ok(a), Ok(b)]) if (low..=high).contains(if column < units[0] { &b } else { &a }))
        };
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

    /// The name without its digits, if it has any.
    fn stem(&self, column: usize) -> Option<String> {
        let name = self.name(column).filter(|name| name.contains(|c: char| c.is_ascii_digit()))?;
        Some(name.replace(|c: char| c.is_ascii_digit(), ""))
    }

    /// Removes the few columns whose names are unlike those of a long series such as pixel0, pixel1, …
    fn take_strangely_named(&self, units: &mut Vec<usize>) -> Vec<usize> {
        let mut counts = BTreeMap::new();
        units.iter().filter_map(|&column| self.stem(column)).for_each(|stem| *counts.entry(stem).or_insert(0) += 1);
        let Some((series, _)) = counts.into_iter().find(|&(_, count)| count >= 4 && 5 * count >= 4 * units.len())
        else {
            return Vec::new();
        };
        units.extract_if(.., |column| self.stem(*column).as_ref() != Some(&series)).collect()
    }

    /// Puts a numbered series back in order, as after a sort that put pixel10 before pixel2.
    fn sort_by_number(&self, units: &mut [usize]) {
        let number =
            |column: usize| self.name(column)?.trim_start_matches(|c: char| !c.is_ascii_digit()).parse::<u32>().ok();
        if units.iter().all(|&column| number(column).is_some() && self.stem(column) == self.stem(units[0])) {
            units.sort_by_key(|&column| number(column));
        }
    }

    /// Looks for a label at either end by the values alone, and asks when they do not settle it.
    fn unnamed_label(&self, units: &[usize], corrections: &Corrections) -> Result<Option<usize>> {
        let (survey, count) = (self.survey, units.len());
        let [first, _, .., last] = *units else { return Ok(None) };
        let only = |is_label: &dyn Fn(usize) -> bool| match (is_label(first), is_label(last)) {
            (true, false) => Some(first),
            (false, true) => Some(last),
            _ => None,
        };
        let shape = corrections.shape.flatten();
        let is_picture = |count: usize| shape.map_or(count.isqrt().pow(2) == count, |shape| shape.pixels() == count);
        let is_series = self.stem(first).is_some() && self.stem(first) == self.stem(last);
        if shape.is_some() && is_picture(count) {
            return Ok(None);
        }
        let is_off_scale = |column| survey.fractions[column] == 0 && stands_out(survey, column, units);
        if let Some(column) = only(&is_off_scale).filter(|_| !is_picture(count) || count < SURE_PICTURE) {
            // One large value in a table of bits is a slip of the hand more often than it is a class.
            let is_lone = survey.positives[column] == 1 && survey.rows > 8;
            return if is_lone { Err(survey.stray_value(column)) } else { Ok(Some(column)) };
        }
        let inner = &units[1..count - 1];
        let has_greys =
            survey.range(inner.iter().copied()).1 >= 128.0 || inner.iter().any(|&column| survey.fractions[column] > 0);
        let among_greys = only(&|column| has_greys && self.has_small_classes(column));
        let question = Cause::WhichLabel { columns: count };
        if !is_picture(count - 1) {
            let is_doubtful = among_greys.is_some() && !is_picture(count) && !is_series && count > 8;
            return if is_doubtful { Err(question) } else { Ok(None) };
        }
        if count <= SURE_PICTURE && shape.is_none() {
            return Ok(among_greys.filter(|_| !is_series));
        }
        let varies = |column: usize| survey.low[column] < survey.high[column];
        let alone_varies =
            only(&varies).filter(|&column| survey.fractions[column] == 0 && survey.high[column] < CLASS_CEILING);
        only(&|column| self.has_small_classes(column) && (varies(column) || alone_varies.is_none()))
            .or(alone_varies)
            .map(Some)
            .ok_or(question)
    }
}
