use rbm_lab::import::Cause;

use crate::support::*;

#[test]
fn a_header_past_a_limit_is_refused_with_no_body_to_read() {
    assert_eq!(cause(idx(8, &[1_000_001, 2, 2], &[]), &[]), Cause::TooManyRows { found: 1_000_001, limit: 1_000_000 });
    assert_eq!(cause(idx(8, &[1, 64, 65], &[]), &[]), Cause::TooManyUnits { found: 4160, limit: 4096 });
    assert_eq!(cause(npy("<f8", &[200_000, 28, 28], true, &[]), &[]), Cause::TooManyBytes);
    let past_64_bits = npy("|u1", &[usize::MAX, usize::MAX], false, &[]);
    assert!(matches!(cause(past_64_bits, &[]), Cause::Unreadable { .. }));
}

#[test]
fn tables_are_read_up_to_the_limits_and_no_further() {
    let wide = |units: usize| format!("7{}\n3{}\n", ",1".repeat(units), ",0".repeat(units));
    assert_eq!(read(wide(4096), &[]).dataset.columns(), 4096);
    assert_eq!(cause(wide(4097), &[]), Cause::TooManyUnits { found: 4097, limit: 4096 });
    assert_eq!(read("0,1\n".repeat(1_000_000), &[]).dataset.rows(), 1_000_000);
    assert_eq!(cause("0,1\n".repeat(1_000_001), &[]), Cause::TooManyLines { line: 1_000_001, limit: 1_000_000 });
    assert_eq!(cause("0,".repeat(600_000), &[]), Cause::LongLine { line: 1, limit: 4096 });
}

#[test]
fn a_gzip_that_unzips_past_the_limit_is_refused() {
    let mebibyte = gzip(&[b' '; 1 << 20]);
    let mut members = mebibyte.repeat(1025);
    // As one member of that size would, the file ends by admitting it.
    members.extend((1025u32 << 20).to_le_bytes());
    assert_eq!(cause(members, &[]), Cause::TooManyBytes);
}
