//! A line as cells, and a cell as a number.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::import::report::Separator;
use crate::import::text::{from_bytes, shortened};

pub struct Splitter {
    separator: Separator,
    delimiter: u8,
    /// Slow to make, and most files have no quotes.
    quoted: Option<csv_core::Reader>,
}

/// One line's cells. A cell that is not a number is NaN in `values`, and is listed in `words`.
#[derive(Default)]
pub struct Cells {
    pub values: Vec<f32>,
    pub words: Vec<(usize, String)>,
    /// The cells in the `wanted` columns, as they are spelt.
    pub texts: Vec<String>,
    pub wanted: Range<usize>,
}

impl Splitter {
    pub fn new(separator: Separator) -> Self {
        let delimiter = match separator {
            Separator::Tab => b'\t',
            Separator::Semicolon => b';',
            Separator::Comma => b',',
            Separator::Bar => b'|',
            Separator::Spaces | Separator::Nothing => b' ',
        };
        Self { separator, delimiter, quoted: None }
    }

    pub fn split(&mut self, line: &[u8], cells: &mut Cells) {
        cells.values.clear();
        cells.words.clear();
        cells.texts.clear();
        match self.separator {
            Separator::Nothing => line.trim_ascii().chunks(1).for_each(|cell| cells.push(cell)),
            _ if memchr::memchr(b'"', line).is_some() => self.split_quoted(line, cells),
            Separator::Spaces => {
                line.split(u8::is_ascii_whitespace).filter(|cell| !cell.is_empty()).for_each(|cell| cells.push(cell));
            }
            _ => line.split(|&byte| byte == self.delimiter).for_each(|cell| cells.push(cell)),
        }
    }

    pub fn cells(&mut self, line: &[u8], wanted: Range<usize>) -> Cells {
        let mut cells = Cells { wanted, ..Cells::default() };
        self.split(line, &mut cells);
        cells
    }

    fn split_quoted(&mut self, mut line: &[u8], cells: &mut Cells) {
        let (mut cell, mut length) = (vec![0; line.len() + 1], 0);
        let reader = self.quoted.get_or_insert_with(|| ReaderBuilder::new().delimiter(self.delimiter).build());
        reader.reset();
        loop {
            // The reader takes a quote for a quote only at the very start of a cell.
            line = &line[line.iter().take_while(|&&byte| byte == b' ').count()..];
            // Once the line is used up, the empty input tells the reader that the last cell has ended.
            let (result, read, written) = reader.read_field(line, &mut cell[length..]);
            (line, length) = (&line[read..], length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } if length == 0 && self.separator == Separator::Spaces => {}
                ReadFieldResult::Field { .. } => cells.push(&cell[..std::mem::take(&mut length)]),
                ReadFieldResult::OutputFull | ReadFieldResult::End => return,
            }
        }
    }
}

impl Cells {
    #[inline(always)]
    fn push(&mut self, cell: &[u8]) {
        if self.values.len() < self.wanted.end && self.values.len() >= self.wanted.start {
            self.texts.push(text_in(cell));
        }
        // Nearly every cell of a large file is a grey level.
        if (1..=3).contains(&cell.len()) && cell.iter().all(u8::is_ascii_digit) {
            self.values.push(cell.iter().fold(0, |level, digit| 10 * level + u16::from(digit - b'0')).into());
        } else {
            self.push_any(cell);
        }
    }

    fn push_any(&mut self, cell: &[u8]) {
        let text = trimmed(str::from_utf8(cell).unwrap_or_default());
        let number = text.parse().ok().or_else(|| spelled_otherwise(text)).filter(|number: &f32| number.is_finite());
        if number.is_none() {
            self.words.push((self.values.len(), text_in(cell)));
        }
        self.values.push(number.unwrap_or(f32::NAN));
    }

    pub fn number_count(&self) -> usize {
        self.values.len() - self.words.len()
    }

    /// The cells that are neither numbers nor empty.
    pub fn text_count(&self) -> usize {
        self.words.iter().filter(|(_, word)| !word.is_empty()).count()
    }

    /// The number of cells up to the last that is not empty.
    pub fn width(&self) -> usize {
        let from_the_end = self.words.iter().rev().zip((0..self.values.len()).rev());
        self.values.len() - from_the_end.take_while(|((column, word), last)| column == last && word.is_empty()).count()
    }

    pub fn first_word(&self) -> Option<&str> {
        self.words.first().filter(|(column, _)| *column == 0).map(|(_, word)| word.as_str())
    }

    /// The word by which a spreadsheet's row of sums is known.
    pub fn summary(&self) -> Option<&str> {
        let words = ["total", "totals", "grand total", "sum", "average", "合计", "总计"];
        self.first_word().filter(|first| words.iter().any(|word| first.eq_ignore_ascii_case(word)))
    }

    /// Of the cells that are not empty.
    pub fn is_mostly_numbers(&self) -> bool {
        self.number_count() >= self.text_count()
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{feff}' | '\u{200b}'))
}

/// A cell's text, without the quotes around it. A cell that is just one quote is kept, since a set of characters has
/// that label.
fn text_in(cell: &[u8]) -> String {
    let text = from_bytes(cell);
    shortened(if cell.len() == 1 { text.trim() } else { trimmed(&text) })
}

/// Truth values, decimal commas, a typographer's minus, and the full-width digits of Chinese keyboards.
fn spelled_otherwise(text: &str) -> Option<f32> {
    let is_among = |words: [&str; 2]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_among(["true", "yes"]) || is_among(["false", "no"]) {
        return Some(is_among(["true", "yes"]).into());
    }
    let plain = |c: char| match c {
        ',' if !text.ends_with(',') => '.',
        '−' => '-',
        '＋'..='９' => char::from((c as u32 - '＋' as u32) as u8 + b'+'),
        _ => c,
    };
    text.chars().map(plain).collect::<String>().parse().ok()
}
