//! Real files: the examples in the fixtures, damaged copies of them, and MNIST itself.

use std::io::Read;

use proptest::prelude::*;
use rbm_lab::data::{Dataset, idx};
use rbm_lab::import::{Advice, Cause};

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
    let mut with_bzip2 = zip(&[("digits.csv", b"0,1\n".to_vec())]);
    for (signature, method) in [(b"PK\x03\x04", 8), (b"PK\x01\x02", 10)] {
        let at = with_bzip2.windows(4).position(|window| window == signature).unwrap();
        with_bzip2[at + method] = 12;
    }
    let bzip2 = b"BZh91AY&SY\x00\x01\x02".to_vec();
    let mat_4 = [[0u32, 1, 1, 0, 2].map(u32::to_le_bytes).concat(), b"X\0".to_vec(), vec![0; 8]].concat();
    for (bytes, name, wanted) in [
        (b"% Digits\n@relation d\n@attribute a numeric\n@data\n{0 1, 3 1}\n{2 1}\n".to_vec(), "ARFF", Advice::Table),
        (b"7 3:255 4:128\n2 1:9 4:255\n".to_vec(), "libsvm", Advice::Table),
        (zip(&sparse.each_ref().map(|name| (&name[..], numbers.clone()))), "sparse", Advice::Python),
        (zip(&[("archive/data.pkl", vec![0x80, 2, 0]), ("archive/data/0", vec![0; 8])]), "PyTorch", Advice::Python),
        (zip(&[("xl/workbook.xml", Vec::new())]), "Excel", Advice::Table),
        (gzip(b"\x80\x02}q\x01"), "pickle", Advice::Python),
        (b"(lp0\n(lp1\nI0\naI1\naa.".to_vec(), "pickle", Advice::Python),
        (b"cnumpy.core.multiarray\n_reconstruct\np0\n(I0\n".to_vec(), "pickle", Advice::Python),
        (b"[[0,1,1,0],\n[1,0,0,1]]".to_vec(), "JSON", Advice::Table),
        (b"{\n \"x\": [\n0,\n1]}".to_vec(), "JSON", Advice::Table),
        (b"# name: x\n# type: matrix\n# ndims: 3\n 2 2 2\n".to_vec(), "Octave", Advice::Matlab),
        (mat_4, "MAT version 4", Advice::Matlab),
        (b"..#..\n.#.#.\n#####\n\n####.\n#...#\n####.\n".to_vec(), "drawn in characters", Advice::Digits),
        (
            zip(&[("README", b"Digits".to_vec()), ("a.bz2", bzip2.clone()), ("b.bz2", bzip2.clone())]),
            "bzip2",
            Advice::Unpack,
        ),
        (bzip2, "bzip2", Advice::Unpack),
        (with_bzip2, "bzip2", Advice::Unpack),
    ] {
        let found = cause(bytes, &[]);
        let is_named =
            matches!(&found, Cause::ForeignFormat { format, advice } if format.contains(name) && *advice == wanted);
        assert!(is_named, "{name}: {found}");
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
