//! Real files: the examples in the fixtures, damaged copies of them, and MNIST itself.

use std::io::Read;

use proptest::prelude::*;
use rbm_lab::data::{Dataset, idx};
use rbm_lab::import::Cause;

use crate::support::*;

#[test]
fn every_way_of_saving_the_digits_gives_the_same_rows() {
    let expected = std::fs::read_to_string(project_path("tests/fixtures/inputs/expected.txt")).unwrap();
    let examples = children(&project_path("tests/fixtures/inputs/read"));
    assert!(examples.len() >= 18);
    for path in examples {
        let imported = import(files_at(&path), &[]).unwrap_or_else(|refusal| panic!("{refusal}"));
        assert_eq!(rows(&imported), expected.lines().collect::<Vec<_>>(), "{path:?}");
        assert_eq!(imported.dataset.shape.map(|shape| shape.width), Some(28), "{path:?}");
        let name = path.file_name().unwrap().to_str().unwrap();
        let labels = match name {
            _ if name.contains("text-labels") => Some(vec![2, 3, 1, 4, 0, 1]),
            _ if ["label", "keras", "title", "utf-16"].iter().any(|part| name.contains(part)) => {
                Some(vec![7, 2, 1, 0, 4, 1])
            }
            _ => None,
        };
        assert_eq!(imported.dataset.labels, labels, "{name}");
        // Older releases read only version 1, so labels that are plain numbers must not raise it.
        let (names, version) = if name.contains("text-labels") { (5, 2) } else { (0, 1) };
        assert_eq!((imported.dataset.label_names.len(), imported.dataset.pack()[4]), (names, version), "{name}");
        assert_eq!(Dataset::unpack(&imported.dataset.pack()).unwrap(), imported.dataset);
    }
}

#[test]
fn so_do_the_less_usual_ways() {
    let expected = std::fs::read_to_string(project_path("tests/fixtures/inputs/expected.txt")).unwrap();
    let examples = children(&project_path("tests/fixtures/inputs/more/read"));
    assert!(examples.len() >= 13);
    for path in examples {
        let imported = import(files_at(&path), &[]).unwrap_or_else(|refusal| panic!("{refusal}"));
        assert_eq!(rows(&imported), expected.lines().collect::<Vec<_>>(), "{path:?}");
        assert_eq!(
            imported.understanding.test_part.is_some(),
            ["backslashes.zip", "matlab.mat"].iter().any(|name| path.ends_with(name)),
            "{path:?}"
        );
        if path.ends_with("one-hot-labels-last.txt") {
            assert_eq!(imported.dataset.labels, Some(vec![7, 2, 1, 0, 4, 1]));
        }
    }
    for name in ["sideways-with-a-broken-exif-thumbnail.jpg", "stray-bytes-between-markers.jpg"] {
        let imported = import(files_at(&project_path("tests/fixtures/inputs/more").join(name)), &[]).unwrap();
        let wrong = |line: &str| line.chars().zip(rows(&imported)[0].chars()).filter(|(a, b)| a != b).count();
        assert!(expected.lines().map(wrong).min().unwrap() < 8, "{name}");
    }
}

#[test]
fn formats_that_are_not_read_are_named_and_never_called_damaged() {
    let numbers = npy("|u1", &[3], false, &[0, 1, 1]);
    let sparse = ["indices", "indptr", "format", "shape", "data"].map(|name| format!("{name}.npy"));
    for (bytes, format) in [
        (b"% Digits\n@relation digits\n@attribute a numeric\n@data\n{0 1, 3 1}\n{2 1}\n".to_vec(), "ARFF"),
        (b"7 3:255 4:128\n2 1:9 4:255\n".to_vec(), "libsvm"),
        (zip(&sparse.each_ref().map(|name| (&name[..], numbers.clone()))), "sparse"),
        (zip(&[("archive/data.pkl", vec![0x80, 2, 0]), ("archive/data/0", vec![0; 8])]), "PyTorch"),
        (b"BZh91AY&SY\x00\x01\x02".to_vec(), "bzip2"),
    ] {
        let found = cause(bytes, &[]);
        assert!(
            matches!(&found, Cause::ForeignFormat { format: named } if named.contains(format)),
            "{format}: {found}"
        );
    }
}

#[test]
fn bad_files_are_refused_by_name_and_cause() {
    for (name, words) in [
        ("claims-four-billion-rows-idx3-ubyte", "the limit is 1000000"),
        ("empty.csv", "is empty"),
        ("failed-download.gz", "web page"),
        ("only-labels-idx1-ubyte", "only labels"),
        ("row-3-is-short.csv", "line 3 is too short"),
        ("truncated-idx3-ubyte", "promises 6 rows, and it holds 3"),
    ] {
        let message = refusal(files_at(&project_path("tests/fixtures/inputs/refuse").join(name)), &[]).to_string();
        assert!(message.starts_with(name) && message.contains(words), "{message}");
    }
}

#[test]
fn the_mnist_files_give_exactly_the_built_in_set() {
    let unzipped = |kind: &str| {
        let (mut bytes, path) = (Vec::new(), project_path(&format!("data/mnist/t10k-{kind}-ubyte.gz")));
        flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap()).read_to_end(&mut bytes).unwrap();
        bytes
    };
    let built_in = idx::read_labelled(&unzipped("images-idx3"), &unzipped("labels-idx1")).unwrap();
    let imported = import(files_at(&project_path("data/mnist")), &[("part", "t10k")]).unwrap();
    assert!(imported.dataset == built_in);
}

fn example_files() -> Vec<Vec<u8>> {
    let folders = ["read", "read/black-on-white", "jpeg", "more/read", "more/read/bmp"]
        .map(|name| project_path("tests/fixtures/inputs").join(name));
    let mut paths: Vec<_> = folders.iter().flat_map(|folder| children(folder)).filter(|path| path.is_file()).collect();
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_file_is_read_or_refused_in_one_line(
        mut bytes in prop::sample::select(example_files()),
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>(), any::<bool>()), 1..4),
        cut in prop::option::weighted(0.2, any::<prop::sample::Index>()),
    ) {
        for (place, byte, in_header) in changes {
            let reach = if in_header { bytes.len().min(128) } else { bytes.len() };
            bytes[place.index(reach)] = byte;
        }
        bytes.truncate(cut.map_or(bytes.len(), |cut| cut.index(bytes.len())));
        if let Err(refusal) = import(vec![file("data", bytes)], &[]) {
            prop_assert_eq!(refusal.to_string().lines().count(), 1);
        }
    }
}
