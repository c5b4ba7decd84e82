//! How often a net's likeliest label is the true one.

use serde::Serialize;
use tsify::Tsify;

use super::Quantity;
use crate::data::Dataset;
use crate::model::Net;

const AT_ONCE: usize = 250;
const WORST_SHOWN: usize = 12;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Accuracy {
    /// In percent. It is exact for the set if every row was tried.
    pub correct: Quantity,
    pub rows: usize,
    /// A row for each true class, with the count of each answer.
    pub confusion: Vec<Vec<u32>>,
    /// Those that give the true label the least probability, the worst first.
    pub mistakes: Vec<Mistake>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Mistake {
    pub pixels: Vec<u8>,
    pub truth: usize,
    pub answer: usize,
    /// P(y|v) of the wrong answer.
    pub confidence: f64,
    #[serde(skip)]
    of_truth: f64,
}

impl Accuracy {
    /// On at most `most` evenly spaced rows of those whose class the net knows. `None` if there are none.
    pub fn of(net: &Net, set: &Dataset, most: usize) -> Option<Self> {
        let classes = net.encoder.classes.len();
        let units = set.label_units(&net.encoder.classes).into_iter().enumerate();
        let known: Vec<(usize, usize)> = units.filter_map(|(row, unit)| Some((row, unit?.into()))).collect();
        let rows = most.min(known.len());
        let tried: Vec<_> =
            (0..rows as u64).map(|index| known[(index * known.len() as u64 / rows as u64) as usize]).collect();

        let (mut confusion, mut mistakes, mut marks) =
            (vec![vec![0; classes]; classes], Vec::<Mistake>::new(), Vec::new());
        for block in tried.chunks(AT_ONCE) {
            let pictures = set.bits.gather(block.iter().map(|&(row, _)| row));
            let labelling = net.ascend(&pictures).labelling?;
            for (row, &(_, truth)) in block.iter().enumerate() {
                let (answer, of_truth) = (labelling.likeliest(row), labelling.probability(row, truth));
                confusion[truth][answer] += 1;
                marks.push(if answer == truth { 100.0 } else { 0.0 });
                if answer != truth {
                    let (pixels, confidence) =
                        (pictures.slice(row..row + 1).to_bytes(), labelling.probability(row, answer));
                    let place = mistakes.partition_point(|worse| worse.of_truth <= of_truth);
                    mistakes.insert(place, Mistake { pixels, truth, answer, confidence, of_truth });
                    mistakes.truncate(WORST_SHOWN);
                }
            }
        }
        let estimate = Quantity::mean_of(&marks);
        let correct = if rows == known.len() { Quantity::exact(estimate.value) } else { estimate };
        (rows > 0).then_some(Self { correct, rows, confusion, mistakes })
    }
}
