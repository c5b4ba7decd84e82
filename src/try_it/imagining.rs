//! Dreams of a whole net: Gibbs sampling in the top RBM, and then one pass down.

use super::Dreams;
use crate::inspect::Drawable;
use crate::kernels::{BitMatrix, Matrix, Random};
use crate::model::Net;

impl Dreams {
    /// One chain from the code of each picture. With a `class`, its label is held on and the others off.
    pub fn of_net(net: &Net, pictures: &BitMatrix, class: Option<usize>, mut random: Random) -> Self {
        let mut start = net.encoder.sample_up(pictures, &mut random);
        for chain in 0..start.rows() {
            class.inspect(|class| start.set(chain, net.code_units() + class, true));
        }
        let clamped = BitMatrix::from_fn(1, start.columns(), |_, unit| class.is_some() && unit >= net.code_units());
        Self::new(start, clamped, random).led_by(class.map(|class| louder_label(net, class)))
    }

    /// The first chain's probabilities in every layer, from the pixels to the top hidden units.
    pub fn descent(&self, net: &Net) -> Vec<Drawable> {
        let probabilities = self.probabilities();
        let top = net.top.hidden().probabilities(&self.visible().slice(0..1));
        let mut layers = vec![Matrix::from_fn(1, net.code_units(), |_, unit| probabilities[unit]), top];
        for layer in net.encoder.layers.iter().rev() {
            layers.insert(0, layer.visible().inputs_from_means(&layers[0]).sigmoid());
        }
        layers.iter().map(|layer| Drawable(layer.to_row_major())).collect()
    }
}

/// One label unit has too little weight among hundreds of noisy pixels to decide which class a chain falls into, and
/// the chain then takes thousands of steps to leave. So at first the label's weights count several times over.
fn louder_label(net: &Net, class: usize) -> Matrix {
    const EXTRA_VOICES: f32 = 8.0;
    let (weights, classes) = (net.top.weights(), net.encoder.classes.len());
    Matrix::from_fn(1, weights.rows(), |_, unit| {
        let of_label = |class| weights.get(unit, net.code_units() + class);
        EXTRA_VOICES * (of_label(class) - (0..classes).map(of_label).sum::<f32>() / classes as f32)
    })
}

/// The pixels' probabilities at the end of `count` chains that start from noise.
pub fn imagine(net: &Net, count: usize, steps: u32, class: Option<usize>, mut random: Random) -> Matrix {
    let noise = random.noise(count, net.pixels());
    let mut dreams = Dreams::of_net(net, &noise, class, random.split());
    (0..steps).for_each(|_| dreams.step(&net.top, 1.0));
    let Some((first, middle)) = net.encoder.layers.split_first() else {
        let (probabilities, units) = (dreams.probabilities(), net.top.visible().units());
        return Matrix::from_fn(count, net.pixels(), |chain, pixel| probabilities[chain * units + pixel]);
    };
    let code = dreams.visible().with_columns(net.code_units());
    first
        .visible()
        .probabilities(&middle.iter().rfold(code, |above, layer| layer.visible().sample(&above, &mut random)))
}
