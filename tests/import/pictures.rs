use png::{BitDepth, ColorType};
use proptest::prelude::*;
use rbm_lab::import::{Cause, Note};

use crate::support::*;

fn draw(style: u8, width: usize, ink: &[u8]) -> Vec<u8> {
    let paint = |colour, depth, pixel: fn(u8) -> Vec<u8>| {
        png(width, colour, depth, &ink.iter().flat_map(|&level| pixel(level)).collect::<Vec<_>>())
    };
    match style {
        0 => grey_png(width, ink),
        1 => paint(ColorType::Grayscale, BitDepth::Sixteen, |ink| vec![255 - ink; 2]),
        2 => paint(ColorType::Rgb, BitDepth::Eight, |ink| vec![255 - ink; 3]),
        3 => paint(ColorType::Rgba, BitDepth::Eight, |ink| vec![ink, ink, ink, 255]),
        4 => paint(ColorType::Rgba, BitDepth::Eight, |ink| vec![200, 0, 0, ink]),
        _ => paint(ColorType::GrayscaleAlpha, BitDepth::Eight, |ink| vec![255, ink]),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn ink_is_on_whatever_the_ground_and_the_colour_type(
        Pictures { width, height, levels, .. } in pictures((5..12usize, 5..12usize)),
        styles in prop::array::uniform6(0..6u8),
    ) {
        let drawn = levels.chunks(width * height).zip(styles).map(|(ink, style)| draw(style, width, ink));
        // Numbers from 8 up are in another order as text.
        let mut files: Vec<_> = drawn.enumerate().map(|(index, bytes)| file(&format!("d{}", index + 8), bytes)).collect();
        files.reverse();
        prop_assert_eq!(import(files, &[]).unwrap().dataset.grey, Some(levels));
    }
}

#[test]
fn jpeg_pictures_come_out_upright() {
    let expected = std::fs::read_to_string(project_path("tests/fixtures/inputs/expected.txt")).unwrap();
    let imported = import(files_at(&project_path("tests/fixtures/inputs/jpeg")), &[]).unwrap();
    assert_eq!(rows(&imported), [expected.lines().next().unwrap(); 9]);
    let whole = std::fs::read(project_path("tests/fixtures/inputs/jpeg/grey.jpg")).unwrap();
    assert!(matches!(cause(&whole[..whole.len() - 100], &[]), Cause::Unreadable { .. }));
}

#[test]
fn ink_that_starts_as_a_gzip_file_does_is_still_ink() {
    let levels = [[0x1f, 0x8b, 0, 0, 0], [0; 5], [0, 0, 255, 0, 0], [0; 5], [0; 5]].concat();
    assert_eq!(read(grey_png(5, &levels), &[]).dataset.grey, Some(levels));
}

#[test]
fn stripes_are_not_flipped_one_by_one() {
    let stripes = [[0, 0, 0], [255, 0, 0], [0, 255, 0], [255, 255, 255]];
    let files = stripes.iter().enumerate().map(|(index, line)| file(&index.to_string(), grey_png(3, &line.repeat(3))));
    assert_eq!(rows(&import(files.collect(), &[]).unwrap()), ["000000000", "100100100", "010010010", "111111111"]);
}

#[test]
fn large_or_unequal_pictures_need_a_size() {
    let square = |side: usize| {
        let is_middle = |at: usize| (side / 3..2 * side / 3).contains(&at);
        let levels: Vec<u8> =
            (0..side * side).map(|at| 255 * u8::from(is_middle(at % side) && is_middle(at / side))).collect();
        file(&format!("{side}.png"), grey_png(side, &levels))
    };
    assert_eq!(refusal(vec![square(90)], &[]).cause, Cause::WhichSmallerSize { width: 90, height: 90, limit: 4096 });
    let unequal = refusal(vec![square(6), square(9)], &[]);
    assert_eq!(unequal, Cause::WhichCommonSize { width: 9, height: 9 }.in_file("9.png"));
    assert_eq!(rows(&import(vec![square(6), square(90)], &[("shape", "3x3")]).unwrap()), ["000010000"; 2]);
}

#[test]
fn folders_give_labels_and_parts_and_their_litter_is_skipped() {
    let names = [
        "set/train/dog/1.png",
        "set/train/cat/1.png",
        "set/train/cat/2.png",
        "set/test/cat/1.png",
        "set/test/dog/1.png",
    ];
    let mut files: Vec<_> = names.iter().map(|name| file(name, grey_png(3, &[0; 9]))).collect();
    files.extend([file("set/.DS_Store", [0, 0, 0, 1]), file("set/notes.txt", "week 4"), file("set/._1.png", [0, 5])]);
    let imported = import(files, &[]).unwrap();
    assert_eq!(imported.dataset.labels, Some(vec![0, 0, 1]));
    assert_eq!(imported.classes.iter().map(|class| class.name.as_str()).collect::<Vec<_>>(), ["cat", "dog"]);
    assert_eq!(imported.understanding.labels_beside.as_deref(), Some("train"));
    assert_eq!(imported.understanding.test_part.as_deref(), Some("test"));
}

#[test]
fn thin_strokes_survive_being_scaled_down() {
    // A cross, two pixels wide, whose upright lies on the edge between two new pixels.
    let is_ink =
        |x: usize, y: usize| (20..180).contains(&x) && y / 2 == 45 || (20..180).contains(&y) && (59..61).contains(&x);
    let ink: Vec<u8> = (0..200 * 200).map(|at| 255 * u8::from(is_ink(at % 200, at / 200))).collect();
    for style in 0..6 {
        let bits = &rows(&read(draw(style, 200, &ink), &[("shape", "10x10")]))[0];
        let lines: Vec<&str> = (0..10).map(|line| &bits[10 * line..][..10]).collect();
        assert_eq!([lines[0], lines[4], lines[9]], ["0000000000", "0111111110", "0000000000"], "{style}");
        assert!(lines[1..9].iter().all(|line| line[2..4].contains('1')), "{style}: {lines:?}");
    }
}

#[test]
fn pictures_that_would_be_nearly_blank_are_questioned() {
    let pencil =
        |level: u8| grey_png(20, &(0..400).map(|at| if at / 20 == 9 { level } else { 255 }).collect::<Vec<_>>());
    assert_eq!(cause(pencil(180), &[]), Cause::Faint { threshold: 128.0 });
    assert_eq!(rows(&read(pencil(180), &[("threshold", "50")]))[0].matches('1').count(), 20);
    assert!(read(pencil(255), &[]).understanding.notes.contains(&Note::MostlyOff));
}

#[test]
fn later_pictures_get_the_size_and_the_ground_of_the_training_set() {
    let stripes =
        |lines: &[[u8; 3]]| lines.iter().map(|line| file(&format!("{line:?}"), grey_png(3, &line.repeat(3)))).collect();
    let known = import(stripes(&[[0, 0, 0], [255, 0, 0], [255; 3]]), &[]).unwrap().understanding.conversion;
    assert_eq!(rows(&import_as(Some(&known), stripes(&[[255; 3]]), &[]).unwrap()), ["111111111"]);
    let large = vec![file("large", grey_png(6, &[255, 255, 0, 0, 0, 0].repeat(6)))];
    assert_eq!(rows(&import_as(Some(&known), large, &[]).unwrap()), ["100100100"]);
}
