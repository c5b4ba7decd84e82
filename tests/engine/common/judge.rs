//! A classifier of digits that owes nothing to any RBM: the label of the nearest training digit, after blurring.

use rbm_lab::data::Dataset;
use rbm_lab::kernels::BitMatrix;

const SIDE: usize = 28;

pub struct Judge {
    examples: Vec<(Vec<u8>, u8)>,
}

impl Judge {
    pub fn new(set: &Dataset) -> Self {
        Self { examples: blurred(&set.bits).into_iter().zip(set.labels.clone().unwrap()).collect() }
    }

    pub fn answers(&self, pictures: &BitMatrix) -> Vec<u8> {
        let apart = |a: &[u8], b: &[u8]| a.iter().zip(b).map(|(&a, &b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
        let nearest =
            |picture: Vec<u8>| self.examples.iter().min_by_key(|example| apart(&example.0, &picture)).unwrap().1;
        blurred(pictures).into_iter().map(nearest).collect()
    }
}

/// The ink in each square of 3 × 3 pixels, at every second place.
fn blurred(pictures: &BitMatrix) -> Vec<Vec<u8>> {
    let corners: Vec<usize> =
        (0..SIDE - 2).step_by(2).flat_map(|y| (0..SIDE - 2).step_by(2).map(move |x| y * SIDE + x)).collect();
    let ink = |picture: &[u8], corner: usize| (0..9).map(|at| picture[corner + at / 3 * SIDE + at % 3]).sum();
    pictures
        .to_bytes()
        .chunks(SIDE * SIDE)
        .map(|picture| corners.iter().map(|&corner| ink(picture, corner)).collect())
        .collect()
}
