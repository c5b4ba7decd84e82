use serde_json::json;

use crate::support::*;

#[test]
fn a_file_that_cannot_be_read_to_its_end_has_a_reason_with_a_code() {
    let table = "0,1,1\n1,0,0\n".repeat(50).into_bytes();
    let (zipped, archive, picture) = (gzip(&table), zip(&[("a.csv", table)]), grey_png(4, &[7; 16]));
    let jpeg = std::fs::read(project_path("tests/fixtures/inputs/jpeg/grey.jpg")).unwrap();
    let with_flipped_byte = |bytes: &[u8], at: usize| [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat();
    let cases = [
        (zipped[..zipped.len() - 12].to_vec(), "ends-early"),
        (with_flipped_byte(&zipped, zipped.len() - 6), "bad-compression"),
        (archive[..archive.len() - 30].to_vec(), "bad-archive"),
        (picture[..picture.len() - 20].to_vec(), "ends-early"),
        (with_flipped_byte(&picture, 30), "bad-picture"),
        (jpeg[..jpeg.len() - 100].to_vec(), "bad-picture"),
        (b"\x93NUMPY\x01".to_vec(), "header-cut-short"),
        (npy("|u1", &[usize::MAX, usize::MAX], false, &[]), "not-plain-array"),
        (npy("what", &[2, 2], false, &[]), "bad-array-header"),
    ];
    for (bytes, code) in cases {
        let refusal = refusal(vec![file("data", bytes)], &[]);
        let (problem, message) = (json!(refusal), refusal.to_string());
        assert_eq!([&problem["code"], &problem["detail"]["code"]], ["unreadable", code], "{message}");
        assert!(message.ends_with(&format!("({})", problem["reason"].as_str().unwrap())), "{message}");
    }
}
