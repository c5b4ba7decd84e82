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
fn names_that_run_together_are_understood() {
    let labels = npy("|u1", &[2], false, &[4, 5]);
    let imported = read(zip(&[("Xtest.npy", array(1)), ("trainX.npy", array(2)), ("ytrain.npy", labels)]), &[]);
    assert_eq!(imported.dataset.labels, Some(vec![4, 5]));
    assert_eq!(imported.understanding.test_part.as_deref(), Some("data/Xtest.npy"));
}

#[test]
fn files_and_folders_name_their_parts_but_the_folder_around_them_all_does_not() {
    let archive = |rows| zip(&[("x.npy", array(rows)), ("y.npy", npy("|u1", &[rows], false, &vec![rows as u8; rows]))]);
    for [training, test] in [["train.npz", "test.npz"], ["test-run/train/a.npz", "test-run/test/a.npz"]] {
        let imported = import(vec![file(test, archive(1)), file(training, archive(2))], &[]).unwrap();
        assert_eq!((imported.dataset.labels, imported.held_out.unwrap().labels), (Some(vec![2, 2]), Some(vec![1])));
    }
    let files = vec![file("test-run/train.npy", array(2)), file("test-run/extra.npy", array(1))];
    assert!(import(files, &[]).unwrap().held_out.is_none());
}

#[test]
fn the_number_of_labels_says_which_way_round_the_examples_lie() {
    let array = |sizes: &[usize]| npy("|u1", sizes, false, &[0, 1, 1, 1, 0, 1, 0, 0, 1, 1, 1, 0]);
    let list = npy("|u1", &[3], false, &[1, 0, 1]);
    for (data, labels) in [
        (array(&[4, 3]), list.clone()),
        (array(&[4, 3]), npy("|u1", &[2, 3], false, &[0, 1, 0, 1, 0, 1])),
        (array(&[2, 2, 3]), npy("|u1", &[1, 3], false, &[1, 0, 1])),
        (b"0,1,1\n1,0,1\n0,0,1\n1,1,0\n".to_vec(), b"1\n0\n1\n".to_vec()),
    ] {
        let imported = import(vec![file("x", data), file("y", labels)], &[]).unwrap();
        assert_eq!(rows(&imported), ["0101", "1001", "1110"]);
        assert_eq!(imported.dataset.labels, Some(vec![1, 0, 1]));
    }
    // A list with no telling name could as well hold a value for each unit.
    let nameless = vec![file("arr_0", array(&[4, 3])), file("arr_1", list)];
    assert_eq!(refusal(nameless, &[]).cause, Cause::WhichWayRound { first: 4, last: 3 });
}
