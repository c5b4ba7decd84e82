//! Tables of text: CSV, TSV and columns between spaces, with whatever people put above them.

mod cells;
mod lines;

use std::io::Read;

pub use cells::Separator;
use cells::{Cells, Splitter};
use lines::Lines;

use super::entry::{Entry, MAX_BYTES, Progress, read_up_to};
use super::error::{Cause, Place, Refusal, Result};
use super::format::foreign_text;
use super::npy;
use super::row::{MAX_COLUMNS, Row, Visit};
use crate::limits::{MAX_ROWS, MAX_VISIBLE};

/// The layout is worked out from this much of the text.
const HEAD_BYTES: usize = 1 << 18;
const HEAD_LINES: std::ops::Range<usize> = 8..5000;

/// Stands in for the name of a first column that the header passes over.
pub const UNNAMED: &str = "?";

#[derive(Clone, Copy)]
struct Limits {
    line_bytes: usize,
    columns: usize,
    rows: usize,
}

/// The lines have room for the widest table with every number written out in full.
const ONE_EXAMPLE_A_LINE: Limits = Limits { line_bytes: 256 * MAX_VISIBLE, columns: MAX_COLUMNS, rows: MAX_ROWS };
const ANY_LAYOUT: Limits = Limits { line_bytes: 1 << 27, columns: usize::MAX, rows: usize::MAX };

pub struct Table {
    limits: Limits,
    pub separator: Separator,
    pub columns: usize,
    /// Empty without a header.
    pub names: Vec<String>,
    /// The number of the line with the first row.
    pub first_line: usize,
    /// Whether "average" starts several rows, as a grade between good and poor does. A repeated "total" is a subtotal.
    average_is_label: bool,
}

impl Table {
    pub fn from_head(reader: &mut dyn Read) -> Result<Self> {
        Self::within(ONE_EXAMPLE_A_LINE, reader)
    }

    fn within(limits: Limits, reader: &mut dyn Read) -> Result<Self> {
        let head = read_head(Lines::new(reader, limits.line_bytes))?;
        let separator = best_separator(&head);
        let mut splitter = Splitter::new(separator);
        let lines: Vec<Cells> = head.iter().map(|(_, line)| split(&mut splitter, line)).collect();
        let is_content = |index: &usize| !is_comment(&head[*index].1) && lines[*index].width() > 0;
        let content: Vec<usize> = (0..lines.len()).filter(is_content).collect();

        let most_numbers = content.iter().map(|&index| lines[index].number_count()).max().unwrap_or(0);
        let is_row = |cells: &Cells| {
            let numbers = cells.number_count();
            (2 * numbers > most_numbers || numbers > 0 && cells.text_count() == 0) && !numbers_the_columns(cells)
        };
        let above = content.iter().position(|&index| is_row(&lines[index])).ok_or(Cause::NoNumbers)?;
        let (rows, first) = (&content[above..], content[above]);
        let width = commonest(rows.iter().map(|&index| lines[index].width()));

        // NumPy writes its header as a comment. Of several header lines, the names are the most varied.
        let headers = head[..first].iter().filter(|_| separator != Separator::Nothing).filter_map(|(_, line)| {
            let cells = split(&mut splitter, line.strip_prefix(b"# ").unwrap_or(line));
            as_names(&cells, width, &lines[first])
        });
        let names = headers.max_by_key(|names| distinct(names)).unwrap_or_default();
        let columns = width.max(names.len());
        if columns > limits.columns {
            return Err(Cause::TooManyUnits { found: columns as u64, limit: MAX_VISIBLE });
        }
        let averages = rows.iter().filter(|&&index| lines[index].first_word().is_some_and(is_average)).count();
        Ok(Self { limits, separator, columns, names, first_line: head[first].0, average_is_label: averages > 1 })
    }

    pub fn scan(&self, reader: &mut dyn Read, visit: Visit) -> Result<()> {
        let (mut lines, mut splitter, mut cells) =
            (Lines::new(reader, self.limits.line_bytes), Splitter::new(self.separator), Cells::default());
        let mut rows = 0;
        while let Some((line, text)) = lines.next()? {
            if line < self.first_line || is_comment(text) {
                continue;
            }
            splitter.split(text, &mut cells);
            let width = cells.width();
            if width == 0 || self.repeats_header(&cells) {
                continue;
            }
            if let Some(text) = cells.first_word().filter(|word| self.is_summary(word)) {
                return Err(Cause::SummaryRow { line, text: text.into() });
            }
            if width > self.columns || cells.values.len() < self.columns {
                return Err(Cause::RaggedRow { line, found: width, expected: self.columns });
            }
            rows += 1;
            if rows > self.limits.rows {
                return Err(Cause::TooManyLines { line, limit: MAX_ROWS });
            }
            let words = &cells.words[..cells.words.partition_point(|(column, _)| *column < self.columns)];
            visit(&Row { place: Place::Line(line), values: &cells.values[..self.columns], words })?;
        }
        Ok(())
    }

    fn is_summary(&self, word: &str) -> bool {
        let totals = ["total", "totals", "grand total", "sum", "合计", "总计"];
        totals.iter().any(|name| word.eq_ignore_ascii_case(name)) || is_average(word) && !self.average_is_label
    }

    /// As it does where files were joined end to end.
    fn repeats_header(&self, cells: &Cells) -> bool {
        !self.names.is_empty()
            && (cells.number_count() == 0 || numbers_the_columns(cells))
            && cells.texts().starts_with(&self.names)
    }
}

/// All of a table as one array, for when its lines are not its examples.
pub fn read_whole(entry: &Entry, progress: Progress) -> Result<Entry> {
    let table = entry.read(&|_| (), |reader| Table::within(ANY_LAYOUT, reader))?;
    let mut values = Vec::new();
    let mut keep = |row: &Row| {
        if let Some((column, text)) = row.words.first() {
            return Err(Cause::NotANumber { place: row.place, column: column + 1, text: text.clone() });
        }
        values.extend_from_slice(row.values);
        if size_of_val(&values[..]) as u64 > MAX_BYTES { Err(Cause::TooManyBytes) } else { Ok(()) }
    };
    entry.read(progress, |reader| table.scan(reader, &mut keep))?;
    let sizes = [values.len() / table.columns.max(1), table.columns];
    Ok(Entry::from_bytes(entry.name.clone(), npy::write_floats(&sizes, &values)))
}

/// If the text was never meant as a table, that is the cause to give.
pub fn refuse(entry: &Entry, cause: Cause) -> Refusal {
    let start = entry.read(&|_| (), |reader| read_up_to(reader, HEAD_BYTES as u64));
    start.ok().and_then(|start| foreign_text(&start)).unwrap_or(cause).in_file(&entry.name)
}

fn read_head(mut lines: Lines) -> Result<Vec<(usize, Vec<u8>)>> {
    let (mut head, mut bytes) = (Vec::new(), 0);
    while head.len() < HEAD_LINES.start || head.len() < HEAD_LINES.end && bytes < HEAD_BYTES {
        let Some((number, line)) = lines.next()? else { break };
        bytes += line.len();
        head.push((number, line.to_vec()));
    }
    if head.is_empty() { Err(Cause::EmptyFile) } else { Ok(head) }
}

fn split(splitter: &mut Splitter, line: &[u8]) -> Cells {
    let mut cells = Cells::default();
    splitter.split(line, &mut cells);
    cells
}

/// The separator that finds the most numbers. Ties go to the earlier, so that `0,5;0,5` has decimal commas.
fn best_separator(head: &[(usize, Vec<u8>)]) -> Separator {
    use Separator::*;
    let last_lines = || head.iter().rev().map(|(_, line)| line).filter(|line| !is_comment(line)).take(32);
    let is_bits = |line: &[u8]| line.len() > 1 && line.iter().all(|byte| b"01".contains(byte));
    if 2 * last_lines().filter(|line| is_bits(line.trim_ascii())).count() > last_lines().count() {
        return Nothing;
    }
    let numbers_found = |separator: &Separator| {
        let mut splitter = Splitter::new(*separator);
        std::cmp::Reverse(last_lines().map(|line| split(&mut splitter, line).number_count()).sum::<usize>())
    };
    [Tab, Semicolon, Comma, Bar, Spaces].into_iter().min_by_key(numbers_found).unwrap_or(Comma)
}

fn is_comment(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| line.starts_with(start.as_bytes()));
    // A row that starts with a spreadsheet's error is a bad row, and must not vanish.
    starts_with_any(&["#", "%", "//", "```"])
        && !starts_with_any(&["#N/A", "#DIV/", "#REF!", "#VALUE!", "#NUM!", "#NAME?"])
}

fn is_average(word: &str) -> bool {
    word.eq_ignore_ascii_case("average")
}

/// pandas names columns 0, 1, 2 and so on.
fn numbers_the_columns(cells: &Cells) -> bool {
    let numbers = cells.numbers();
    cells.number_count() >= if cells.first_word() == Some("") { 2 } else { 3 }
        && numbers.clone().next().is_some_and(|first| first == 0.0 || first == 1.0)
        && numbers.clone().zip(numbers.skip(1)).all(|(number, next)| next == number + 1.0)
}

/// The line as a name for each column, if it can be a header over rows of `width` values.
fn as_names(cells: &Cells, width: usize, first_row: &Cells) -> Option<Vec<String>> {
    let mut names = cells.texts();
    names.truncate(cells.width());
    let cell_count = first_row.values.len();
    // R gives no name to its column of row names. That column is then judged by its values.
    if names.len() + 1 == width && cells.values.len() < cell_count {
        names.insert(0, UNNAMED.into());
    }
    let is_a_row_left_out = cells.text_count() == 0 && !numbers_the_columns(cells);
    ((width..=cell_count.max(width)).contains(&names.len()) && !is_a_row_left_out).then_some(names)
}

fn distinct(names: &[String]) -> usize {
    names.iter().filter(|name| !name.is_empty()).collect::<std::collections::BTreeSet<_>>().len()
}

/// Of equally common widths, the greatest: a row loses values more often than it gains them.
fn commonest(widths: impl Iterator<Item = usize>) -> usize {
    let mut widths: Vec<usize> = widths.collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}
