//! How many 128-bit vectors one core can load and add in a second, from a buffer of each size given in KiB.
//!
//! Built alone, natively, for the processor's base instruction set, whose vectors are as wide as WebAssembly's.

use std::hint::black_box;
use std::time::Instant;

/// Eight vectors, so that no addition waits for the one before.
#[derive(Clone, Copy)]
#[repr(align(128))]
struct Strip([f32; 32]);

#[inline(never)]
fn sum(strips: &[Strip], passes: usize) -> Strip {
    let mut sum = Strip([0.0; 32]);
    for _ in 0..passes {
        for strip in black_box(strips) {
            sum.0.iter_mut().zip(&strip.0).for_each(|(sum, term)| *sum += term);
        }
    }
    sum
}

/// A limit is the best that was seen, not the median.
fn vectors_per_second(kibibytes: usize) -> f64 {
    const TRIES: usize = 100;
    const STRIPS_PER_TRY: usize = 1 << 21;
    let strips = vec![Strip([1.0; 32]); kibibytes * 1024 / size_of::<Strip>()];
    let passes = STRIPS_PER_TRY / strips.len();
    let one_try = |_| {
        let start = Instant::now();
        black_box(sum(&strips, passes));
        (8 * passes * strips.len()) as f64 / start.elapsed().as_secs_f64()
    };
    (0..TRIES).map(one_try).fold(0.0, f64::max)
}

fn main() {
    for size in std::env::args().skip(1) {
        println!("{}", vectors_per_second(size.parse().expect("a size in KiB")));
    }
}
