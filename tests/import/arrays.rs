use proptest::prelude::*;
use rbm_lab::data::Shape;
use rbm_lab::import::{Cause, Note, Place};

use crate::support::*;

/// A level as an element of a NumPy type. Floats run from 0 to 1.
fn encode(level: u8, dtype: &str) -> Vec<u8> {
    let mut bytes = match &dtype[1..] {
        "f4" => (f32::from(level) / 255.0).to_le_bytes().to_vec(),
        "f8" => (f64::from(level) / 255.0).to_le_bytes().to_vec(),
        "b1" => vec![level >> 7],
        "i1" => vec![if level >= 128 { 1 } else { -1i8 as u8 }],
        _ => u64::from(level).to_le_bytes()[..dtype[2..].parse().unwrap()].to_vec(),
    };
    if dtype.starts_with('>') {
        bytes.reverse();
    }
    bytes
}

fn in_fortran_order(elements: &[u8], sizes: &[usize]) -> Vec<u8> {
    let c_index = |mut fortran_index: usize| {
        sizes.iter().fold(0, |index, size| {
            let coordinate = fortran_index % size;
            fortran_index /= size;
            index * size + coordinate
        })
    };
    (0..elements.len()).map(|index| elements[c_index(index)]).collect()
}

const DTYPES: [&str; 13] = ["|u1", "|i1", "|b1", "<u2", ">i2", "<i4", ">u4", "<i8", "<u8", "<f4", ">f4", "<f8", ">f8"];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn numpy_arrays_of_any_type_order_layout_and_wrapping(
        Pictures { count, width, height, levels } in pictures((5..10usize, 5..10usize)),
        dtype in prop::sample::select(&DTYPES),
        (fortran_order, layout, wrapping) in (any::<bool>(), 0..6, 0..4),
    ) {
        let (sizes, elements) = match layout {
            0 => (vec![count, height * width], levels.clone()),
            1 => (vec![count, height, width], levels.clone()),
            2 => (vec![count, height, width, 1], levels.clone()),
            3 => (vec![count, 1, height, width], levels.clone()),
            4 => (vec![count, height, width, 3], levels.iter().flat_map(|&level| [level; 3]).collect()),
            _ => (vec![count, 3, height, width], levels.chunks(width * height).flat_map(|plane| plane.repeat(3)).collect()),
        };
        let elements = if fortran_order { in_fortran_order(&elements, &sizes) } else { elements };
        let body: Vec<u8> = elements.iter().flat_map(|&level| encode(level, dtype)).collect();
        let array = npy(dtype, &sizes, fortran_order, &body);
        let bytes = match wrapping {
            0 => array,
            1 => gzip(&array),
            2 => zip(&[("arr_0.npy", array)]),
            _ => gzip(&zip(&[("arr_0.npy", array)])),
        };
        let dataset = read(bytes, &[]).dataset;
        prop_assert_eq!(dataset.bits.to_bytes(), thresholded(&levels));
        let shape = Shape { width, height };
        prop_assert!(layout == 0 || dataset.shape == Some(shape));
        prop_assert_eq!(dataset.grey, (!["|b1", "|i1"].contains(&dtype)).then_some(levels));
    }

    #[test]
    fn idx_files_of_any_type_and_none_that_is_cut_short(
        Pictures { count, width, height, levels } in pictures((5..10usize, 5..10usize)),
        (code, dtype) in prop::sample::select(&[(8, ">u1"), (9, ">i1"), (11, ">i2"), (12, ">i4"), (13, ">f4"), (14, ">f8")]),
        zipped: bool,
        cut: prop::sample::Index,
    ) {
        let body: Vec<u8> = levels.iter().flat_map(|&level| encode(level, dtype)).collect();
        let plain = idx(code, &[count, height, width], &body);
        let bytes = if zipped { gzip(&plain) } else { plain };
        prop_assert_eq!(read(bytes.clone(), &[]).dataset.bits.to_bytes(), thresholded(&levels));
        prop_assert!(import(vec![file("data", &bytes[..cut.index(bytes.len())])], &[]).is_err());
    }
}

#[test]
fn corrections_change_the_bits_and_the_grey_levels_alike() {
    let bytes = idx(8, &[1, 2, 3], &[0, 100, 200, 255, 30, 128]);
    assert_eq!(rows(&read(bytes.clone(), &[])), ["001101"]);
    assert_eq!(rows(&read(bytes.clone(), &[("threshold", "100")])), ["011101"]);
    let turned = read(bytes.clone(), &[("transpose", "true"), ("invert", "true")]);
    assert_eq!(rows(&turned), ["101100"]);
    assert_eq!(turned.dataset.grey, Some(vec![255, 0, 155, 225, 55, 127]));
    assert_eq!(turned.dataset.shape, Some(Shape { width: 2, height: 3 }));
    assert_eq!(read(bytes.clone(), &[("shape", "none")]).dataset.shape, None);
    assert_eq!(cause(bytes.clone(), &[("shape", "2x2")]), Cause::ShapeMismatch { width: 2, height: 2, units: 6 });
    assert!(matches!(cause(bytes.clone(), &[("shape", "big")]), Cause::BadCorrection { .. }));
    assert!(matches!(cause(bytes.clone(), &[("threshold", "NaN")]), Cause::BadCorrection { .. }));
    assert!(matches!(cause(bytes, &[("flip", "true")]), Cause::UnknownCorrection { .. }));
}

#[test]
fn pictures_along_the_last_axis_are_recognised_when_nothing_else_fits() {
    let (side, count) = (8, 600);
    let body: Vec<u8> = (0..side * side * count).map(|index| u8::from(index % count % 64 == index / count)).collect();
    let imported = read(npy("|u1", &[side, side, count], false, &body), &[]);
    assert!(imported.understanding.notes.contains(&Note::RowsLast));
    assert!(rows(&imported).iter().enumerate().all(|(row, bits)| bits.find('1') == Some(row % 64)));
}

#[test]
fn what_is_not_numbers_is_named() {
    let body = [0.0, 1.0, 1.0, 0.0, 0.0, f32::NAN, 1.0, 0.0].map(f32::to_le_bytes).concat();
    let not_a_number = Cause::NotANumber { place: Place::Row(2), column: 2, text: "NaN".into() };
    assert_eq!(cause(npy("<f4", &[2, 2, 2], false, &body), &[]), not_a_number);
    for dtype in ["|O", "<c8", "<U2"] {
        assert!(matches!(cause(npy(dtype, &[2, 2], false, &body), &[]), Cause::ArrayType { .. }));
    }
    assert_eq!(cause(idx(8, &[1, 2, 2], &[0; 5]), &[]), Cause::TrailingBytes { promised: 1 });
}

#[test]
fn labels_in_an_array_are_exact() {
    let labels = [20240001, 20240002, -3].map(i64::to_le_bytes).concat();
    let files =
        vec![file("x", npy("|u1", &[3, 2], false, &[0, 1, 1, 0, 1, 1])), file("y", npy("<i8", &[3], false, &labels))];
    let dataset = import(files, &[]).unwrap().dataset;
    assert_eq!([0, 1, 2].map(|row| dataset.class_of(row).unwrap()), ["20240001", "20240002", "-3"]);
}

#[test]
fn a_stack_that_either_end_could_count_is_asked_about() {
    for sizes in [[8, 8, 10], [4, 6, 40]] {
        let stack = npy("|u1", &sizes, false, &vec![1; sizes.iter().product()]);
        assert_eq!(cause(stack.clone(), &[]), Cause::WhichWayRound { first: sizes[0] as u64, last: sizes[2] as u64 });
        assert_eq!(read(stack, &[("columns", "true")]).dataset.rows(), sizes[2]);
    }
}
