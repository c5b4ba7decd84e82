//! Questions about one picture.

use serde::Serialize;
use tsify::Tsify;

use crate::inspect::{Drawable, distance};
use crate::kernels::{BitMatrix, Random};
use crate::model::{Net, Rbm};

/// What a net makes of one picture.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    /// The activity of each frozen layer, and then that of the top.
    pub below: Vec<Drawable>,
    pub hidden: Drawable,
    /// Of the top RBM's visible units, one Gibbs step after the picture's code with its likeliest label.
    pub reconstruction: Drawable,
    pub free_energy: f64,
    /// F(v, y) and P(y|v) for each label unit.
    pub label_energies: Vec<f64>,
    pub label_probabilities: Vec<f64>,
}

impl Look {
    pub fn at(net: &Net, picture: &BitMatrix, random: &mut Random) -> Self {
        const DRAWS: usize = 64;
        let (ascent, mut visible) = (net.ascend(picture), net.encoder.sample_up(picture, random));
        let (mut label_energies, mut label_probabilities) = (Vec::new(), Vec::new());
        if let Some(labelling) = &ascent.labelling {
            visible.set(0, net.code_units() + labelling.likeliest(0), true);
            label_energies = labelling.scores.iter().map(|score| -ascent.bias_term(0) - score).collect();
            label_probabilities = (0..labelling.classes()).map(|class| labelling.probability(0, class)).collect();
        }
        Self {
            below: ascent.below.iter().map(|layer| Drawable(layer.to_row_major())).collect(),
            hidden: Drawable(ascent.features().to_row_major()),
            reconstruction: Drawable(reconstruction(&net.top, &visible, DRAWS, random)),
            free_energy: ascent.free_energies()[0],
            label_energies,
            label_probabilities,
        }
    }
}

/// The expected picture one Gibbs step after the first row: the mean of P(v|h) over `draws` draws of h.
pub fn reconstruction(rbm: &Rbm, picture: &BitMatrix, draws: usize, random: &mut Random) -> Vec<f32> {
    let codes = rbm.hidden().sample(&picture.gather(vec![0; draws]), random);
    rbm.visible().probabilities(&codes).column_means().to_vec()
}

/// The first of the rows of `set` that differ from `row` in the fewest pixels, and in how many.
pub fn nearest_row(set: &BitMatrix, row: &[u32]) -> Option<(usize, u32)> {
    (0..set.rows()).map(|index| (index, distance(set.row(index), row))).min_by_key(|&(_, distance)| distance)
}
