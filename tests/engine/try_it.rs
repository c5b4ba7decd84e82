//! Clamped and tempered chains against exact distributions, and drawings against MNIST's own digits.

use std::io::Read;

use crate::common::{mnist, random_model, read, seeded};
use rbm_lab::kernels::BitMatrix;
use rbm_lab::model::{PlainRbm, Rbm};
use rbm_lab::store::read_net;
use rbm_lab::try_it::{DIGIT_SIDE, Dreams, as_mnist_digit, nearest_row, path_as_mnist_digit, reconstruction};

const VISIBLE: usize = 5;
const HIDDEN: usize = 3;
const CHAINS: usize = 40_000;

fn small_model() -> PlainRbm {
    random_model(VISIBLE, HIDDEN, 1.5, &mut seeded(3))
}

fn repeated(state: usize, rows: usize) -> BitMatrix {
    BitMatrix::from_fn(rows, VISIBLE, |_, pixel| state >> pixel & 1 == 1)
}

/// exp(−E(v,h) / T), straight from the definition.
fn weight(model: &PlainRbm, v: usize, h: usize, temperature: f64) -> f64 {
    let on = |state: usize, units: usize| (0..units).filter(move |unit| state >> unit & 1 == 1);
    let input = |i: usize| model.hidden_bias[i] + on(v, VISIBLE).map(|j| model.weights[i][j]).sum::<f64>();
    let goodness = on(v, VISIBLE).map(|j| model.visible_bias[j]).sum::<f64>() + on(h, HIDDEN).map(input).sum::<f64>();
    (goodness / temperature).exp()
}

fn assert_samples_exactly(start: usize, clamped: usize, temperature: f64) {
    let model = small_model();
    let marginal = |v: usize| (0..1 << HIDDEN).map(|h| weight(&model, v, h, temperature)).sum::<f64>();
    let weights: Vec<f64> =
        (0..1 << VISIBLE).map(|v| if (v ^ start) & clamped == 0 { marginal(v) } else { 0.0 }).collect();

    let (rbm, mut dreams) = (Rbm::from(&model), Dreams::new(repeated(start, CHAINS), repeated(clamped, 1), seeded(1)));
    (0..20).for_each(|_| dreams.step(&rbm, temperature as f32));
    for (state, weight) in weights.iter().enumerate() {
        let expected = weight / weights.iter().sum::<f64>() * CHAINS as f64;
        let seen = (0..CHAINS).filter(|&chain| dreams.visible().row(chain)[0] as usize == state).count() as f64;
        // The floor allows for a state too rare for the normal approximation, but not for an impossible one.
        let tolerance = 5.0 * expected.sqrt() + if expected > 0.0 { 2.0 } else { 0.0 };
        assert!((seen - expected).abs() <= tolerance, "T = {temperature}, {state:05b}: {seen}, not {expected}");
    }
}

#[test]
fn chains_sample_the_model_at_each_temperature() {
    for temperature in [0.6, 1.0, 2.0] {
        assert_samples_exactly(0b10110, 0, temperature);
    }
}

#[test]
fn clamped_chains_sample_the_conditional_distribution() {
    assert_samples_exactly(0b10110, 0b00011, 1.0);
    assert_samples_exactly(0b01001, 0b11000, 1.7);
    assert_samples_exactly(0b01001, 0b11111, 1.0);
}

#[test]
fn shown_probabilities_are_those_that_drew_the_pixels() {
    let mut dreams = Dreams::new(repeated(0b00001, CHAINS), repeated(0b00011, 1), seeded(2));
    assert_eq!(dreams.probabilities()[..VISIBLE], [1.0, 0.0, 0.0, 0.0, 0.0]);
    dreams.step(&Rbm::from(&small_model()), 0.5);
    let probabilities = dreams.probabilities();
    assert!(probabilities.chunks(VISIBLE).all(|chain| chain[..2] == [1.0, 0.0]));
    for (pixel, &share_on) in dreams.visible().column_means().iter().enumerate() {
        let mean = probabilities.chunks(VISIBLE).map(|chain| f64::from(chain[pixel])).sum::<f64>() / CHAINS as f64;
        assert!((mean - f64::from(share_on)).abs() < 5.0 * 0.5 / (CHAINS as f64).sqrt(), "pixel {pixel}");
    }
}

#[test]
fn a_reconstruction_is_the_mean_picture_after_one_step() {
    let (model, start) = (small_model(), 0b01101);
    let p_hidden =
        |h| weight(&model, start, h, 1.0) / (0..1 << HIDDEN).map(|h| weight(&model, start, h, 1.0)).sum::<f64>();
    let found = reconstruction(&Rbm::from(&model), &repeated(start, 1), CHAINS, &mut seeded(4));
    for (pixel, &found) in found.iter().enumerate() {
        let p_on = |h| 1.0 / (1.0 + weight(&model, 0, h, 1.0) / weight(&model, 1 << pixel, h, 1.0));
        let exact: f64 = (0..1 << HIDDEN).map(|h| p_hidden(h) * p_on(h)).sum();
        assert!((f64::from(found) - exact).abs() < 5.0 * 0.5 / (CHAINS as f64).sqrt(), "pixel {pixel}");
    }
}

#[test]
fn the_nearest_row_differs_in_the_fewest_pixels() {
    let set = seeded(5).noise(50, 70);
    let mut changed = set.slice(31..32);
    [0, 40, 69].into_iter().for_each(|pixel| changed.set(0, pixel, !set.get(31, pixel)));
    assert_eq!(nearest_row(&set, changed.row(0)), Some((31, 3)));
}

#[test]
fn a_digit_drawn_large_and_off_centre_comes_back_as_mnist_has_it() {
    const SIDE: usize = 130;
    let digits = mnist("t10k");
    let come_back = |&(row, grey): &(usize, &[u8])| {
        let (zoom, left, top) = (2 + row % 3, row % 17, row % 11);
        let level = |at: usize| {
            let (x, y) = ((at % SIDE).checked_sub(left)? / zoom, (at / SIDE).checked_sub(top)? / zoom);
            (x < DIGIT_SIDE && y < DIGIT_SIDE).then(|| grey[y * DIGIT_SIDE + x])
        };
        let drawing: Vec<u8> = (0..SIDE * SIDE).map(|at| level(at).unwrap_or(0)).collect();
        as_mnist_digit(&drawing, SIDE) == digits.bits.slice(row..row + 1).to_bytes()
    };
    let greys = digits.grey.as_ref().unwrap().chunks(DIGIT_SIDE * DIGIT_SIDE);
    let identical = greys.enumerate().take(500).filter(come_back).count();
    // A few of MNIST's own digits do not quite fill their box.
    assert!(identical >= 490, "{identical} of 500");
}

#[test]
fn odd_drawings_keep_their_ink() {
    let ink = |levels: &[u8], side| as_mnist_digit(levels, side).iter().map(|&on| usize::from(on)).sum::<usize>();
    assert_eq!(ink(&[], 0), 0);
    assert_eq!(ink(&[0; 100], 10), 0);
    assert_eq!(ink(&[255], 1), 400);
    // Centring this blot with a far speck would push the speck off the field.
    let mut lopsided = [0; 400];
    [0, 1, 2, 20, 21, 22, 40, 41, 42, 399].into_iter().for_each(|at| lopsided[at] = 255);
    assert_eq!(ink(&lopsided, 20), 10);
}

const PAD_SIDE: usize = 140;

/// The middle lines of a digit's strokes, by Zhang and Suen's thinning.
fn skeleton(digit: &[u8]) -> Vec<(i32, i32)> {
    const AROUND: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let inked = (0..digit.len()).filter(|&at| digit[at] > 0);
    let mut points: Vec<_> = inked.map(|at| ((at % DIGIT_SIDE) as i32, (at / DIGIT_SIDE) as i32)).collect();
    for side in [2, 6].repeat(5) {
        let before = points.clone();
        points.retain(|&(x, y)| {
            let on = |place: usize| before.contains(&(x + AROUND[place % 8].0, y + AROUND[place % 8].1));
            let (count, runs) = ((0..8).filter(|&i| on(i)).count(), (0..8).filter(|&i| !on(i) && on(i + 1)).count());
            !(2..=6).contains(&count) || runs != 1 || (on(side) && on(side + 2) && (on(side + 4) || on(side + 6)))
        });
    }
    points
}

/// The pad after a pen of that radius has traced the skeleton, with `zoom` pixels of the pad for each of the digit's.
fn traced(points: &[(i32, i32)], zoom: f32, radius: i32) -> Vec<u8> {
    let mut pad = vec![0; PAD_SIDE * PAD_SIDE];
    let pairs = points.iter().flat_map(|from| points.iter().map(move |to| (from, to)));
    let nib: Vec<_> = (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dy| (dx, dy))).collect();
    for (from, to) in pairs.filter(|(from, to)| from <= to && (from.0 - to.0).abs() <= 1 && (from.1 - to.1).abs() <= 1)
    {
        for share in (0..=8).map(|eighths| eighths as f32 / 8.0) {
            let along = |from: i32, to: i32| (70.0 + zoom * (from as f32 + share * (to - from) as f32 - 14.0)) as i32;
            let (x, y) = (along(from.0, to.0), along(from.1, to.1));
            for (dx, dy) in nib.iter().filter(|(dx, dy)| dx * dx + dy * dy <= radius * (radius + 1)) {
                pad[(y + dy) as usize * PAD_SIDE + (x + dx) as usize] = u8::MAX;
            }
        }
    }
    pad
}

#[test]
fn a_small_drawing_is_read_as_well_as_a_large_one() {
    const DIGITS: usize = 500;
    let mut file = Vec::new();
    flate2::read::GzDecoder::new(&read("data/models/labels.safetensors.gz")[..]).read_to_end(&mut file).unwrap();
    let (net, digits) = (read_net(&file).unwrap(), mnist("t10k"));
    let skeletons: Vec<_> = (0..DIGITS).map(|row| skeleton(&digits.bits.slice(row..row + 1).to_bytes())).collect();
    let truth = digits.labels.as_ref().unwrap();
    let percent_right = |convert: fn(&[u8], usize) -> Vec<u8>, zoom: f32, radius: i32| {
        let seen: Vec<_> = skeletons.iter().map(|points| convert(&traced(points, zoom, radius), PAD_SIDE)).collect();
        let pictures = BitMatrix::from_fn(DIGITS, DIGIT_SIDE * DIGIT_SIDE, |row, pixel| seen[row][pixel] > 0);
        let labelling = net.ascend(&pictures).labelling.unwrap();
        100.0 * (0..DIGITS).filter(|&row| labelling.likeliest(row) == usize::from(truth[row])).count() as f64
            / DIGITS as f64
    };
    // The digits are about 55%, 25% and 12% as high as the pad.
    let [large, small, tiny] = [4.5, 2.0, 1.0].map(|zoom| percent_right(path_as_mnist_digit, zoom, 0));
    let by_ink = [4.5, 2.0, 1.0].map(|zoom| percent_right(as_mnist_digit, zoom, 6));
    println!("by the pen's path: {large}%, {small}%, {tiny}%; by its ink: {by_ink:?}");
    assert!(large >= by_ink[0] - 1.0 && large >= 90.0, "{large}%");
    assert!(small >= large - 2.0 && tiny >= large - 2.0, "{small}% and {tiny}%, against {large}%");
}

#[test]
fn a_path_may_be_empty_or_one_dot() {
    assert!(path_as_mnist_digit(&[0; 100], 10).iter().all(|&on| on == 0));
    assert!(path_as_mnist_digit(&[1], 1).contains(&1));
}
