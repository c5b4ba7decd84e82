//! Tables of text: CSV, TSV and columns between spaces, with whatever people put above them.

mod cells;
mod lines;
mod names;

use std::io::Read;

use cells::{Cells, Splitter};
use lines::Lines;

use super::conversion::{Conversion, RowLayout};
use super::error::{Cause, Place, Result};
use super::file::File;
use super::report::{Note, Separator};
use super::source::{Facts, MAX_COLUMNS, Row, RowSource, Rows, Visit};
use crate::limits::{MAX_ROWS, MAX_VISIBLE};

/// The layout is worked out from this much of the text.
const HEAD_BYTES: usize = 1 << 18;
const HEAD_LINES: std::ops::Range<usize> = 8..5000;

struct Table {
    layout: RowLayout,
    separator: Separator,
    columns: usize,
    /// The number of cells in a row, which counts any empty ones at its end.
    cell_count: usize,
    /// As it is written. It comes again where files were joined end to end.
    header: Vec<u8>,
    /// The number of the line with the first row.
    first_line: usize,
    /// Whether "total", "average" and the like start several rows that are no larger than the others.
    summaries_are_labels: bool,
}

pub fn open(file: File, layout: RowLayout, known: Option<&Conversion>) -> Result<RowSource> {
    file.check_unzipped_size()?;
    let head = file.read(&|_| (), |reader| read_head(Lines::new(reader, layout.has_rows())))?;
    let (separator, blanks) = (best_separator(&head), layout.blanks == Some(true));
    let mut splitter = Splitter::new(separator);
    let lines: Vec<Cells> = head.iter().map(|(_, line)| splitter.cells(line, 0..0)).collect();

    // Titles and remarks come first. The rows begin at the first line that has no text, or more than half as many
    // numbers as the fullest line.
    let is_prose = |at: usize| has_comment_mark(&head[at].1) && !lines[at].is_mostly_numbers();
    let mut rows: Vec<usize> = (0..lines.len()).filter(|&at| !is_prose(at) && lines[at].number_count() > 0).collect();
    let cell_count = commonest(rows.iter().map(|&at| lines[at].values.len()));
    rows.retain(|&at| !is_comment(&head[at].1, &lines[at], cell_count));
    let most_numbers = rows.iter().map(|&at| lines[at].number_count()).max().unwrap_or(0);
    let is_row = |&at: &usize| 2 * lines[at].number_count() > most_numbers || lines[at].text_count() == 0;
    rows.drain(..rows.iter().position(is_row).ok_or(Cause::NoNumbers)?);
    let widths = rows.iter().map(|&at| lines[at].width());
    let has_gap = |cells: &Cells| cells.number_count() + cells.text_count() < cells.width();
    let has_gaps = blanks || rows.iter().any(|&at| has_gap(&lines[at]));
    let width = if has_gaps { widths.fold(0, usize::max).min(cell_count) } else { commonest(widths) };

    // The header is the line of text above the rows that has the most different names. Failing that, the first row of
    // numbers may be a header, such as 0, 1, 2.
    let mut names_in = |at: usize| Some((at, names::of_line(&mut splitter, &head[at].1, width, cell_count)?));
    let above = (0..rows[0]).filter(|&at| separator != Separator::Nothing && lines[at].text_count() > 0);
    let mut header = above.filter_map(&mut names_in).max_by_key(|(_, names)| names::distinct(names));
    let mut first = rows[0];
    if layout.header == Some(false) {
        first = header.take().filter(|(at, _)| !is_prose(*at)).map_or(first, |(at, _)| at);
    } else if header.as_ref().is_none_or(|(_, names)| names::distinct(names) == 1 && width > 1)
        && let Some((_, names)) = names_in(first)
    {
        let is_below = |&&at: &&usize| head[at].1 != head[first].1 && lines[at].summary().is_none();
        let below: Vec<_> = rows.iter().filter(is_below).map(|&at| &lines[at]).collect();
        let stated = layout.header.filter(|_| header.is_none());
        let is_header = stated.or_else(|| names::are_numbers_names(&lines[first], &names, &below, known));
        if is_header.ok_or(Cause::WhichHeader { line: head[first].0 })? {
            (header, first) = (Some((first, names)), *rows.get(1).ok_or(Cause::NoNumbers)?);
        }
    }
    // Where blanks are zeros, the first rows may have few numbers, or none.
    let texts = commonest(rows.iter().map(|&at| lines[at].text_count()));
    let is_sparse_row = |&at: &usize| blanks && lines[at].values.len() == cell_count && lines[at].text_count() <= texts;
    let below_header = header.as_ref().map_or(0, |(at, _)| at + 1);
    let first_line = head[(below_header..first).rev().take_while(is_sparse_row).last().unwrap_or(first)].0;

    let (header, names) = header.map(|(at, names)| (head[at].1.clone(), names)).unwrap_or_default();
    let columns = if blanks && names.is_empty() { cell_count } else { width.max(names.len()) };
    let may_be_blocks =
        layout == RowLayout::default() && known.is_none() && names.is_empty() && texts == 0 && columns > 1;
    let height = block_height(rows.iter().map(|&at| head[at].0).collect()).filter(|_| may_be_blocks);
    if layout.has_rows() && columns > MAX_COLUMNS {
        return Err(Cause::TooManyUnits { found: columns as u64, limit: MAX_VISIBLE });
    } else if let Some(height) = height.filter(|height| columns * height <= MAX_VISIBLE) {
        return Err(Cause::WhichBlocks { width: columns, height });
    }
    let (summaries, others): (Vec<_>, Vec<_>) =
        rows.iter().map(|&at| &lines[at]).partition(|it| it.summary().is_some());
    let peak = |rows: &[&Cells]| rows.iter().flat_map(|row| &row.values).copied().fold(0.0, f32::max);
    let summaries_are_labels = summaries.len() > 1 && peak(&summaries) <= peak(&others);
    let missing = Cause::NotANumber { place: Place::Line(first_line), column: columns + 1, text: String::new() };
    let notes = vec![Note::Table { separator, header: !names.is_empty(), line: first_line }];
    let facts =
        Facts { columns, names, notes, empty_column: (cell_count > columns).then_some(missing), ..Facts::default() };
    let table = Table { layout, separator, columns, cell_count, header, first_line, summaries_are_labels };
    Ok(RowSource { file, rows: Box::new(table), facts })
}

impl Rows for Table {
    fn scan(&self, reader: &mut dyn Read, most: usize, wanted: Option<usize>, visit: Visit) -> Result<()> {
        let (mut lines, mut splitter) = (Lines::new(reader, self.layout.has_rows()), Splitter::new(self.separator));
        let mut cells = Cells { wanted: wanted.map_or(0..0, |column| column..column + 1), ..Cells::default() };
        let (mut rows, blanks) = (0, self.layout.blanks == Some(true));
        while let Some((line, text)) = lines.next()?.filter(|_| rows < most) {
            if line < self.first_line || text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text) == self.header {
                continue;
            }
            splitter.split(text, &mut cells);
            let (width, is_short) = (cells.width(), cells.values.len() < self.columns);
            if is_comment(text, &cells, self.cell_count) || width == 0 && (is_short || !blanks) {
                continue;
            } else if let Some(text) = cells.summary().filter(|_| !self.summaries_are_labels) {
                return Err(Cause::SummaryRow { line, text: text.into() });
            } else if width > self.columns || is_short {
                return Err(Cause::RaggedRow { line, found: width, expected: self.columns });
            } else if rows == MAX_ROWS && self.layout.has_rows() {
                return Err(Cause::TooManyLines { line, limit: MAX_ROWS });
            } else if blanks {
                cells.words.extract_if(.., |(_, word)| word.is_empty()).for_each(|(at, _)| cells.values[at] = 0.0);
            }
            let words = &cells.words[..cells.words.partition_point(|(column, _)| *column < self.columns)];
            let text = cells.texts.first().map_or("", String::as_str);
            visit(&Row { place: Place::Line(line), values: &cells.values[..self.columns], words, text })?;
            rows += 1;
        }
        Ok(())
    }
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

/// The separator that finds the most numbers. Ties go to the earlier, so that `0,5;0,5` has decimal commas.
fn best_separator(head: &[(usize, Vec<u8>)]) -> Separator {
    use Separator::*;
    let last_lines = || head.iter().rev().map(|(_, line)| line.trim_ascii()).take(32);
    let unmarked = last_lines().filter(|line| !has_comment_mark(line));
    let is_bits = |line: &&[u8]| line.len() > 1 && line.iter().all(|byte| b"01".contains(byte));
    if 2 * unmarked.clone().filter(is_bits).count() > unmarked.count() {
        return Nothing;
    }
    let numbers_found = |separator: &Separator| {
        let mut splitter = Splitter::new(*separator);
        std::cmp::Reverse(last_lines().map(|line| splitter.cells(line, 0..0).number_count()).sum::<usize>())
    };
    [Tab, Semicolon, Comma, Bar, Spaces].into_iter().min_by_key(numbers_found).unwrap_or(Comma)
}

fn has_comment_mark(line: &[u8]) -> bool {
    ["#", "%", "//", "```"].iter().any(|mark| line.trim_ascii_start().starts_with(mark.as_bytes()))
}

/// A line that has a row's cells is a row, whatever it starts with: `#` may be a label, and `#N/A` is a bad value.
fn is_comment(line: &[u8], cells: &Cells, cell_count: usize) -> bool {
    has_comment_mark(line) && (cells.values.len() != cell_count || !cells.is_mostly_numbers())
}

/// The height of the blocks, if blank lines part the rows with these numbers evenly. The head may end inside the last.
fn block_height(lines: Vec<usize>) -> Option<usize> {
    let heights: Vec<usize> = lines.chunk_by(|line, next| line + 1 == *next).map(<[usize]>::len).collect();
    let [height @ (2..), ref middle @ .., last] = heights[..] else { return None };
    let is_last_alike = last == height || last < height && middle.len() > 1;
    (middle.iter().all(|&other| other == height) && is_last_alike).then_some(height)
}

/// Of equally common counts, the greatest: a row loses values more often than it gains them.
fn commonest(counts: impl Iterator<Item = usize>) -> usize {
    let mut counts: Vec<usize> = counts.collect();
    counts.sort_unstable();
    counts.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}
