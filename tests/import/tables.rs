use proptest::prelude::*;
use rbm_lab::import::{Cause, Note, Place};

use crate::support::*;

#[derive(Debug, Clone)]
struct Style {
    separator: &'static str,
    line_end: &'static str,
    preamble: &'static str,
    numbers: u8,
    encoding: u8,
    label_first: Option<bool>,
    header: bool,
    index: bool,
    quoted: bool,
    gaps: bool,
}

fn styles() -> impl Strategy<Value = Style> {
    let texts = (
        prop::sample::select(&[",", ", ", ";", "\t", "|", " ", "   "]),
        prop::sample::select(&["\n", "\r\n", "\r"]),
        prop::sample::select(&["", "Digits, week 4\n\n", "# 5\" disks\n% by 张三\n", "sep=;\nRows;6\n"]),
    );
    (texts, 0..6u8, 0..5u8, any::<Option<bool>>(), any::<[bool; 4]>()).prop_map(
        |((separator, line_end, preamble), numbers, encoding, label_first, [header, index, quoted, gaps])| Style {
            separator,
            line_end,
            preamble,
            numbers,
            encoding,
            label_first,
            header,
            index,
            quoted,
            gaps,
        },
    )
}

impl Style {
    fn number(&self, level: u8) -> String {
        let share = f64::from(level) / 255.0;
        match self.numbers {
            0 => level.to_string(),
            1 => format!("{share:.18e}"),
            2 if self.quoted || !self.separator.contains(',') => format!("{share:.4}").replace('.', ","),
            3 => (if level >= 128 { "+1" } else { "-1" }).into(),
            4 => (if level >= 128 { "TRUE" } else { "False" }).into(),
            _ => (level >> 7).to_string(),
        }
    }

    fn line(&self, index: String, label: String, mut cells: Vec<String>) -> String {
        match self.label_first {
            Some(true) => cells.insert(0, label),
            Some(false) => cells.push(label),
            None => {}
        }
        cells.splice(0..0, self.index.then_some(index));
        let cells: Vec<_> =
            cells.iter().map(|cell| if self.quoted { format!("\"{cell}\"") } else { cell.clone() }).collect();
        cells.join(self.separator) + if self.gaps { "\n \n" } else { "\n" }
    }

    fn write(&self, pictures: &Pictures, labels: &[u8]) -> Vec<u8> {
        let (mut text, pixels) = (self.preamble.to_string(), pictures.width * pictures.height);
        if self.header {
            text += &self.line("id".into(), "Label".into(), (0..pixels).map(|pixel| format!("p{pixel}")).collect());
        }
        for (row, levels) in pictures.levels.chunks(pixels).enumerate() {
            text += &self.line(
                row.to_string(),
                labels[row].to_string(),
                levels.iter().map(|&level| self.number(level)).collect(),
            );
        }
        let text = text.replace('\n', self.line_end);
        let with_mark = format!("\u{feff}{text}");
        match self.encoding {
            0 => with_mark.into(),
            1 => with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            2 => with_mark.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            3 => gzip(text.as_bytes()),
            _ => text.into(),
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_style_gives_the_same_pixels_and_labels(
        pictures in pictures((8..11usize).prop_map(|side| (side, side))).prop_filter("an index shows in three rows", |pictures| pictures.count >= 3),
        style in styles(),
    ) {
        let labels = &[7, 2, 1, 0, 4, 1][..pictures.count];
        let dataset = read(style.write(&pictures, labels), &[]).dataset;
        prop_assert_eq!(dataset.bits.to_bytes(), thresholded(&pictures.levels));
        prop_assert_eq!(dataset.labels.as_deref(), style.label_first.map(|_| labels));
    }

    #[test]
    fn tables_of_bits_of_any_small_width_keep_every_column(
        table in (2..64usize).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(0..2u8, width), 1..9)),
        separator in prop::sample::select(&[",", " ", ""]),
    ) {
        let line = |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<Vec<_>>().join(separator);
        let text = table.iter().map(line).collect::<Vec<_>>().join("\n");
        prop_assert_eq!(read(text, &[]).dataset.bits.to_bytes(), table.concat());
    }
}

#[test]
fn columns_that_are_not_units_are_set_aside() {
    for (text, labels) in [
        ("a,b,c,kind\n0,1,1,dog\n1,0,0,cat\n1,1,0,dog", Some(vec![1, 0, 1])),
        ("file,a,b,c,class\nx.png,0,1,1,1\ny.png,1,0,0,0\nz.png,1,1,0,1", Some(vec![1, 0, 1])),
        ("0,1,2\n0,1,1\n1,0,0\n1,1,0", None),
        (",0,1,2\n17,0,1,1\n4,1,0,0\n9,1,1,0", None),
        ("a b c\n1 0 1 1\n2 1 0 0\n3 1 1 0", None),
        ("# y,a,b,c\n1,0,1,1\n0,1,0,0\n1,1,1,0", Some(vec![1, 0, 1])),
        ("0,1,1,5\n1,0,0,3\n1,1,0,5", Some(vec![5, 3, 5])),
        ("p2,p10,p0\n0,1,1\n1,0,0\n1,1,0", None),
        ("10,20,30\n0,1,1\n10,20,30\n1,0,0\n1,1,0", None),
        ("# 3 rows\n#,0,1,1\n# more\n%,1,0,0\n#,1,1,0", Some(vec![0, 1, 0])),
        ("7.0,0,1,1\n2.0,1,0,0\n7.0,1,1,0", Some(vec![7, 2, 7])),
        ("y,a,b,c\n1,0,1,1\n1.0,1,0,0\n1,1,1,0", Some(vec![0, 1, 0])),
        ("a,b,c,\n0,1,1,\na,b,c,\n1,0,0,\n,,,\n1,1,0,", None),
        ("\"my\nlabel\",a,b,c\n\"x,\ny\",0,1,1\nz,1,0,0\nz,1,1,0", Some(vec![0, 1, 1])),
    ] {
        let imported = read(text, &[]);
        assert_eq!(rows(&imported), ["011", "100", "110"], "{text}");
        assert_eq!((imported.dataset.labels, imported.dataset.shape), (labels, None), "{text}");
    }
}

#[test]
fn a_summary_s_word_is_a_label_where_several_ordinary_rows_have_it() {
    let graded = "quality,a,b\ngood,0,1\naverage,1,1\npoor,0,0\naverage,1,0";
    assert_eq!(rows(&read(graded, &[])), ["01", "11", "00", "10"]);
    assert_eq!(rows(&read("sign,a,b\nsum,0,1\nplus,1,1\nsum,1,0", &[])), ["01", "11", "10"]);
    let subtotals = "kind,a,b\nx,1,1\nx,1,0\ntotal,2,1\ny,0,1\ntotal,0,1";
    assert_eq!(cause(subtotals, &[]), Cause::SummaryRow { line: 4, text: "total".into() });
    let summed_up = "quality,a,b\ngood,0,1\npoor,0,0\naverage,0,0.5";
    assert_eq!(cause(summed_up, &[]), Cause::SummaryRow { line: 4, text: "average".into() });
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    let not_a_number =
        |line, column, text: &str| Cause::NotANumber { place: Place::Line(line), column, text: text.into() };
    for (text, expected) in [
        ("title\r\n\r\n0,1,1\r\n1,0\r\n1,1,0", Cause::RaggedRow { line: 4, found: 2, expected: 3 }),
        ("1\n0,1,1\n1,1,0", Cause::RaggedRow { line: 1, found: 1, expected: 3 }),
        ("0,1,1\r1,1,0\r1,1,0,1", Cause::RaggedRow { line: 3, found: 4, expected: 3 }),
        ("0,x,1\n1,0,0\n1,1,0", not_a_number(1, 2, "x")),
        ("0,1,1\n1,,0\n1,1,0", not_a_number(2, 2, "")),
        ("0,1,1\n#N/A,0,0\n1,1,0", not_a_number(2, 1, "#N/A")),
        ("a,b,c\n0,1,\n1,0,\n1,1,", not_a_number(2, 3, "")),
        ("0,1,1\n1,7,0\n1,1,0", Cause::StrayValue { place: Place::Line(2), column: 2, value: 7.0 }),
        ("label,a,b\n3,1,0\n4,1,1\nTotal,2,1", Cause::SummaryRow { line: 4, text: "Total".into() }),
        ("who,7,12,31\n3,0,1,1\n6,1,1,0\nTotal,9,8,7", Cause::SummaryRow { line: 4, text: "Total".into() }),
        (&format!("x{0}\n2{0}\n1{0}", ",0,255".repeat(32)), not_a_number(1, 1, "x")),
        ("a,b,c\n", Cause::NoNumbers),
        ("label\n7\n2\n1", Cause::OnlyLabels),
    ] {
        assert_eq!(cause(text, &[]), expected, "{text}");
    }
}

#[test]
fn a_label_that_could_be_at_either_end_is_asked_about() {
    let line = |first: u8, last: u8| format!("{first},{}{last}\n", "1,0,0,".repeat(21));
    let text = [line(0, 1), line(1, 0), line(1, 1)].concat();
    assert_eq!(cause(text.clone(), &[]), Cause::WhichLabel { columns: 65 });
    assert_eq!(read(text.clone(), &[("label", "first")]).dataset.labels, Some(vec![0, 1, 1]));
    assert_eq!(read(text.clone(), &[("label", "65")]).dataset.labels, Some(vec![1, 0, 1]));
    assert_eq!(read(text.clone(), &[("label", "none")]).dataset.columns(), 65);
    assert_eq!(cause(text, &[("label", "66")]), Cause::NoSuchColumn { label: "66".into() });
}

#[test]
fn an_unusual_scale_is_cut_at_its_middle_and_reported() {
    let imported = read("0,16,7\n8,3,15\n16,0,9", &[]);
    assert_eq!(rows(&imported), ["010", "101", "101"]);
    assert!(imported.understanding.notes.contains(&Note::UnusualScale));
}

#[test]
fn a_shuffled_index_does_not_hide_the_label_after_it() {
    let line = |index: u32, label: u8| format!("{index},{label}{}\n", ",0,255,40,0".repeat(64));
    let dataset = read([line(4711, 7), line(12, 2), line(950, 1)].concat(), &[]).dataset;
    assert_eq!((dataset.columns(), dataset.labels), (256, Some(vec![7, 2, 1])));
}

#[test]
fn a_first_line_of_numbers_that_could_be_a_row_is_asked_about() {
    let text = "1,2,3,4\n5,1,1,5\n1,5,5,1\n";
    assert_eq!(cause(text, &[]), Cause::WhichHeader { line: 1 });
    assert_eq!(rows(&read(text, &[("header", "true")])), ["1001", "0110"]);
    assert_eq!(rows(&read(text, &[("header", "false")])), ["0011", "1001", "0110"]);
    assert_eq!(rows(&read(format!("a,b,c,d\n{text}"), &[])), ["0011", "1001", "0110"]);
    assert_eq!(rows(&read("0,1\n1,1\n", &[("header", "true")])), ["11"]);
    assert_eq!(read("who,31,47,52\n8,5,1,1\n20,1,5,5\n", &[]).understanding.conversion.unit_names, ["31", "47", "52"]);
}

#[test]
fn the_user_s_word_on_columns_is_followed() {
    let counting = "0,5,0\n1,0,5\n2,5,5\n3,0,0\n4,5,0\n5,0,5\n6,0,0\n7,5,5\n";
    let size = |fixes| read(counting, fixes).dataset.columns();
    assert_eq!([size(&[]), size(&[("label", "none")]), size(&[("ignore", "none"), ("label", "none")])], [2, 3, 3]);
    assert_eq!(read(counting, &[("label", "first")]).dataset.labels, Some((0..8).collect()));
    assert_eq!(rows(&read("id,a,b\n1,0,1\n0,1,1\n", &[("ignore", "none")])), ["101", "011"]);
    assert_eq!(rows(&read("id,a,b\n1,0,1\n0,1,1\n", &[("ignore", "A")])), ["11", "01"]);
    assert_eq!(rows(&read("a,b,c,d\n1,0,1,0\n0,1,1,1\n", &[("ignore", "a, 3")])), ["00", "11"]);
}

#[test]
fn blanks_are_zeros_once_the_user_says_so() {
    let blanks = [("blanks", "true")];
    for (text, labels) in [
        (",,,\n1,,,\n,1,1,\n,,,\n1,1,,1\n", None),
        ("\t\t\t\n1\t\t\t\n\t1\t1\t\n\t\t\t\n\n1\t1\t\t1\n", None),
        ("Shopping\nwho,a,b,c,d\nx,,,,\ny,1,,,\nx,,1,1,\ny,,,,\nx,1,1,,1\n", Some(vec![0, 1, 0, 1, 0])),
    ] {
        assert!(cause(text, &[]).to_string().contains("set blanks"), "{text}");
        let imported = read(text, &blanks);
        assert_eq!(rows(&imported), ["0000", "1000", "0110", "0000", "1101"], "{text}");
        assert_eq!(imported.dataset.labels, labels);
    }
}

#[test]
fn an_empty_last_column_does_not_turn_the_label_into_a_pixel() {
    for ink in [1, 255] {
        let line = |label: &u8| format!("{label}{},\n", format!(",0,{ink},0").repeat(21));
        let text: String = [7, 2, 1, 0, 4, 1].iter().map(line).collect();
        assert_eq!(cause(&text[..], &[]), Cause::NotANumber { place: Place::Line(1), column: 65, text: String::new() });
        let imported = read(text, &[("blanks", "true")]);
        assert_eq!(rows(&imported)[0], "010".repeat(21) + "0");
        assert_eq!(imported.dataset.labels, Some(vec![7, 2, 1, 0, 4, 1]));
    }
    assert_eq!(read(format!("{}\n", "0,255,40,0,".repeat(16)).repeat(6), &[]).dataset.columns(), 64);
}

#[test]
fn numbers_that_no_row_is_like_are_a_header() {
    for (header, ink) in [("0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8", 1), ("10,20,30,40,50,60,70,80", 255)] {
        let text = format!("{header}\n{}", format!("0,{ink},0,0,{ink},{ink},0,0\n").repeat(8));
        assert_eq!(rows(&read(text, &[])), ["01001100"; 8]);
    }
}
