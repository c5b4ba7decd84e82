#[test]
fn a_seed_gives_the_same_bits_as_in_a_browser() {
    crate::fingerprint::check();
}
