//! A held-out part, or a file that is given later, is read as the training part was.

use rbm_lab::import::{Cause, Imported, Note, Scale};

use crate::support::*;

/// Reads `later` for a model that was trained on `training`. Each has its own corrections.
fn later(training: (&str, Fixes), later: impl Into<Vec<u8>>, fixes: Fixes) -> Result<Imported, Cause> {
    let known = read(training.0, training.1).understanding.conversion;
    import_as(Some(&known), vec![file("later", later)], fixes).map_err(|refusal| refusal.cause)
}

#[test]
fn a_row_gives_the_same_bits_in_any_company() {
    let ratings = ("0,5,1,5\n3,3,0,2\n4,0,0,1\n", &[][..]);
    for company in ["", "0,0,0,0\n1,1,0,0\n", "5,5,5,5\n"] {
        for (row, bits) in [("1,2,3,4", "0011"), ("2,1,0,2", "0000"), ("0,1,1,0", "0000"), ("5,0,1,0", "1000")] {
            assert_eq!(rows(&later(ratings, format!("{row}\n{company}"), &[]).unwrap())[0], bits, "{row}, {company}");
        }
    }
}

#[test]
fn each_correction_is_remembered_and_overrides_only_its_own_field() {
    let text = "0,60,200,0,0,255\n";
    let training = (text, &[("shape", "3x2"), ("transpose", "true"), ("invert", "true"), ("threshold", "50")][..]);
    for (fixes, bits) in [
        (&[][..], "110100"),
        (&[("invert", "false")], "001011"),
        (&[("transpose", "false")], "100110"),
        (&[("threshold", "100")], "111100"),
    ] {
        assert_eq!(rows(&later(training, text, fixes).unwrap()), [bits], "{fixes:?}");
    }
    for fixes in
        [[("columns", "true")], [("cut", "2")], [("header", "true")], [("header", "false")], [("blanks", "true")]]
    {
        let text = if fixes[0].0 == "blanks" { "5,,1,\n,5,,1\n" } else { "0,1,2,3\n0,0,1,0\n1,0,1,1\n" };
        let text = if fixes[0].0 == "columns" || fixes[0].0 == "cut" { &text[8..] } else { text };
        assert_eq!(later((text, &fixes), text, &[]).unwrap().dataset, read(text, &fixes).dataset, "{fixes:?}");
    }
}

#[test]
fn a_file_on_another_scale_is_asked_about() {
    let (bytes, bits, spins) = ("0,255,30\n200,0,0\n", "0,1,0\n1,0,0\n", "-1,1,-1\n1,-1,-1\n");
    for (training, other, scale) in
        [(bytes, bits, "0..1"), (bits, bytes, "0..255"), (spins, bits, "0..1"), (bytes, spins, "-1..1")]
    {
        let asked = later((training, &[]), other, &[]).err().unwrap();
        assert!(asked.to_string().contains(&format!("Set scale to {scale} ")), "{asked}");
        assert_eq!(rows(&later((training, &[]), other, &[("scale", scale)]).unwrap()), ["010", "100"]);
    }
    let carried = later((bytes, &[("threshold", "51")]), "0.19,0.21,1\n", &[("scale", "0..1")]).unwrap();
    assert_eq!(
        (&rows(&carried)[0][..], carried.understanding.conversion.scale),
        ("011", Scale { low: 0.0, high: 1.0 })
    );
}

#[test]
fn named_columns_are_matched_by_name_and_others_by_place() {
    let training = ("id,a,b,c,kind\n1,0,1,1,dog\n2,1,0,0,cat\n3,1,1,0,dog\n", &[][..]);
    for (text, label) in [
        ("kind,c,note,B,a\ndog,0,7,0,1\n", Some(vec![1])),
        ("c,b,a\n0,0,1\n", None),
        ("9,1,0,0,emu\n", Some(vec![2])),
        ("1,0,0\n", None),
    ] {
        let imported = later(training, text, &[]).unwrap();
        assert_eq!((&rows(&imported)[0][..], imported.dataset.labels), ("100", label), "{text}");
    }
    assert_eq!(later(training, "a,b,d\n1,0,0\n", &[]).err(), Some(Cause::MissingColumn { name: "c".into() }));
    assert_eq!(later(training, "1,0\n0,1\n", &[]).err(), Some(Cause::OtherWidth { found: 2, expected: 3 }));
    assert_eq!(rows(&later(training, npy("|u1", &[1, 3], false, &[1, 0, 0]), &[]).unwrap()), ["100"]);
}

#[test]
fn a_held_out_part_that_does_not_fit_is_left_out_with_its_cause() {
    for (test, wanted) in
        [("label,a,c\n1,0,1\n", Cause::MissingColumn { name: "b".into() }), ("a,b\n0,1\n", Cause::LacksLabels)]
    {
        let imported = import(vec![file("train", "label,a,b\n1,0,1\n0,1,1\n"), file("test", test)], &[]).unwrap();
        assert!(imported.held_out.is_none());
        assert!(
            matches!(imported.understanding.notes.last(), Some(Note::NotHeldOut { cause, .. }) if *cause == wanted)
        );
    }
}

#[test]
fn the_part_that_was_chosen_is_chosen_again() {
    let archive =
        || zip(&[("a.npy", npy("|u1", &[1, 2], false, &[0, 1])), ("b.npy", npy("|u1", &[1, 2], false, &[1, 0]))]);
    let known = read(archive(), &[("part", "b")]).understanding.conversion;
    assert_eq!(rows(&import_as(Some(&known), vec![file("another name", archive())], &[]).unwrap()), ["10"]);
}
