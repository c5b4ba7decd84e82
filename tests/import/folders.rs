//! Several files at once.

use rbm_lab::import::Cause;

use crate::support::*;

fn array(rows: usize) -> Vec<u8> {
    npy("|u1", &[rows, 2, 2], false, &[0, 1, 1, 0].repeat(rows))
}

#[test]
fn the_training_part_is_taken_with_its_own_labels() {
    let one_hot = npy("|u1", &[2, 3], false, &[0, 0, 1, 1, 0, 0]);
    let test_labels = npy("|u1", &[2], false, &[9, 9]);
    let bytes = zip(&[
        ("x_test.npy", array(2)),
        ("y_test.npy", test_labels),
        ("x_train.npy", array(2)),
        ("y_train.npy", one_hot),
    ]);
    let training = read(bytes.clone(), &[]);
    assert_eq!(training.dataset.labels, Some(vec![2, 0]));
    assert_eq!(training.understanding.test_part.as_deref(), Some("data/x_test.npy"));
    assert_eq!(read(bytes, &[("part", "x_test")]).dataset.labels, Some(vec![9, 9]));
}

#[test]
fn parts_with_nothing_to_choose_between_them_are_asked_about() {
    let bytes = zip(&[("a.npy", array(1)), ("b.npy", array(2))]);
    assert_eq!(cause(bytes.clone(), &[]), Cause::WhichPart { parts: vec!["data/a.npy".into(), "data/b.npy".into()] });
    assert_eq!(read(bytes, &[("part", "b")]).dataset.rows(), 2);
}

#[test]
fn a_file_of_labels_must_have_one_for_each_row() {
    let files = |labels: &str| vec![file("images.npy", array(2)), file("labels.txt", labels)];
    assert_eq!(import(files("5\n3"), &[]).unwrap().dataset.labels, Some(vec![5, 3]));
    assert_eq!(refusal(files("5\n3\n3"), &[]), Cause::LabelCount { labels: 3, rows: 2 }.in_file("labels.txt"));
}

#[test]
fn other_formats_are_called_by_their_names() {
    let format = |format: &str| Cause::ForeignFormat { format: format.into() };
    assert_eq!(cause(zip(&[("xl/workbook.xml", Vec::new())]), &[]), format("Microsoft Excel"));
    assert_eq!(cause(gzip(b"\x80\x02}q\x01"), &[]), format("Python pickle"));
}

#[test]
fn names_that_run_together_are_understood() {
    let labels = npy("|u1", &[2], false, &[4, 5]);
    let imported = read(zip(&[("Xtest.npy", array(1)), ("trainX.npy", array(2)), ("ytrain.npy", labels)]), &[]);
    assert_eq!(imported.dataset.labels, Some(vec![4, 5]));
    assert_eq!(imported.understanding.test_part.as_deref(), Some("data/Xtest.npy"));
}
