//! Files that cannot be read without a guess, and the corrections that settle them.

use rbm_lab::import::{Cause, Imported, Note};

use crate::support::*;

fn example(name: &str, fixes: Fixes) -> Imported {
    import(files_at(&project_path("tests/fixtures/inputs/more").join(name)), fixes).unwrap()
}

fn question(name: &str) -> Cause {
    refusal(files_at(&project_path("tests/fixtures/inputs/more").join(name)), &[]).cause
}

fn size(imported: &Imported) -> [usize; 2] {
    [imported.dataset.rows(), imported.dataset.columns()]
}

#[test]
fn a_label_that_only_a_square_suggests_is_a_question() {
    let name = "doubt/ratings-one-more-than-a-square.csv";
    assert_eq!(question(name), Cause::WhichLabel { columns: 65 });
    assert_eq!(["none", "first"].map(|label| size(&example(name, &[("label", label)]))), [[30, 65], [30, 64]]);
}

#[test]
fn three_values_are_a_question() {
    assert_eq!(question("doubt/liked-disliked-unrated.csv"), Cause::WhichZero);
    let answered = ["0", "0.5"].map(|threshold| rows(&read("-1,0,1\n1,1,0\n", &[("threshold", threshold)])));
    assert_eq!(answered, [["011", "111"], ["001", "110"]]);
}

#[test]
fn a_count_joined_to_the_first_unit_is_a_question() {
    let found = question("doubt/count-bar-row.txt");
    assert!(matches!(found, Cause::JoinedCells { column: 1, .. }), "{found}");
}

#[test]
fn one_long_line_can_be_cut_into_rows() {
    assert!(example("doubt/all-rows-on-one-line.dat", &[]).understanding.notes.contains(&Note::OneRow));
    assert_eq!(rows(&read("0 1 1 1 0 0\n", &[("cut", "3")])), ["011", "100"]);
    assert_eq!(rows(&read("0\n1\n1\n1\n0\n0\n", &[("cut", "3")])), ["011", "100"]);
    assert_eq!(cause("0 1 1 1 0 0\n", &[("cut", "4")]), Cause::CutMismatch { values: 6, cut: 4 });
    assert_eq!(size(&read("0 1 ".repeat(5000), &[("cut", "10")])), [1000, 10]);
}

#[test]
fn examples_can_be_in_columns() {
    let in_columns = [("columns", "true")];
    assert_eq!(rows(&read("0,1\n1,0\n1,0\n", &in_columns)), ["011", "100"]);
    assert_eq!(rows(&read(npy("|u1", &[3, 2], false, &[0, 1, 1, 0, 1, 0]), &in_columns)), ["011", "100"]);
    assert_eq!(size(&read(format!("{}1\n", "0,".repeat(4999)).repeat(9), &in_columns)), [5000, 9]);
}

#[test]
fn labels_that_are_not_utf8_stay_apart() {
    let table = example("legacy-encoded-labels.csv", &[]);
    assert_eq!(table.classes.len(), 3);
    assert!(table.understanding.notes.contains(&Note::LabelsNotUtf8));

    let mut archive = zip(&["AA/1.png", "BB/1.png"].map(|name| (name, grey_png(3, &[0; 9]))));
    for (name, in_gbk) in [(b"AA/", [0xc1, 0xe3]), (b"BB/", [0xb9, 0xb7])] {
        while let Some(at) = archive.windows(3).position(|window| window == name) {
            archive[at..at + 2].copy_from_slice(&in_gbk);
        }
    }
    assert_eq!(read(archive, &[]).dataset.labels, Some(vec![0, 1]));
}
