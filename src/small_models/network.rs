//! A Boltzmann machine small enough to draw, with a set to learn and all the arithmetic of one state.

use rand::RngExt;
use serde::Serialize;
use tsify::Tsify;

use super::derivations::{Derivations, Example};
use super::{BoltzmannMachine, Result, SmallModelError};
use crate::kernels::{Random, Stream};

/// Keeps exp(−E) a finite number in any network that can be drawn.
const LARGEST_WEIGHT: f64 = 10.0;
const RATE: f64 = 0.5;
/// Of each phase, when the gradient is sampled.
const CHAINS_PER_ROW: usize = 16;

/// The rows with an even number of units on. Every two units are independent, so it needs hidden units.
pub fn even_rows(visible: usize) -> Vec<u32> {
    (0..1 << visible).filter(|row: &u32| row.count_ones().is_multiple_of(2)).collect()
}

/// The rows that fill up from the left, as a gauge does. Edges between neighbours are enough for it.
pub fn gauge_rows(visible: usize) -> Vec<u32> {
    (0..=visible).map(|filled| (1 << filled) - 1).collect()
}

#[derive(Debug, Clone)]
pub struct Network {
    machine: BoltzmannMachine,
    data: Vec<u32>,
    /// Chains that persist between updates: those clamped to the data, and the free ones.
    chains: [Vec<u32>; 2],
    random: Random,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct FactorPicture {
    /// Such as v1, or v1h2.
    pub name: String,
    pub units: Vec<usize>,
    pub weight: f64,
    pub active: bool,
    /// For each visible state, the chance that all the factor's units are on.
    pub given: Vec<f64>,
    /// That chance under the data and under the model, their difference, and the weight after an exact update.
    pub positive: f64,
    pub negative: f64,
    pub gradient: f64,
    pub next: f64,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct UnitPicture {
    pub name: String,
    pub input: f64,
    /// P(this unit = 1 | all the others)
    pub conditional: f64,
}

/// Everything here is exact.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NetworkPicture {
    /// The number of visible units, which come first.
    pub visible: usize,
    pub state: u32,
    pub units: Vec<UnitPicture>,
    pub factors: Vec<FactorPicture>,
    pub restricted: bool,
    pub energy: f64,
    /// exp(−E) of the present visible units with each hidden state.
    pub completions: Vec<f64>,
    /// Their sum.
    pub unnormalized: f64,
    pub free_energy: f64,
    pub z: f64,
    /// P(v), by visible state.
    pub model: Vec<f64>,
    pub data: Vec<f64>,
    pub log_likelihood: f64,
    pub ceiling: f64,
    pub rate: f64,
}

impl Network {
    /// Weights start at tenths between −1 and 1, which a class can add up in its head.
    pub fn new(visible: usize, hidden: usize, inner_edges: bool, data: Vec<u32>, seed: u32) -> Result<Self> {
        // A stream for each factor, so that switching inner edges on leaves the other weights as they were.
        let weight = |units: u32| {
            let random = &mut Random::new(seed, Stream::InitialWeights, units.into());
            f64::from(random.scalar.random_range(2..=10)) / if random.scalar.random() { 10.0 } else { -10.0 }
        };
        let machine = BoltzmannMachine::new(visible, hidden, inner_edges, weight)?;
        let starts = data.repeat(CHAINS_PER_ROW);
        Ok(Self { machine, data, chains: [starts.clone(), starts], random: Random::new(seed, Stream::Update, 0) })
    }

    /// From text such as "v1:-0.5,v1h2:1.5". Weights of factors that this network lacks are passed over.
    pub fn set_weights(&mut self, text: &str) -> Result<()> {
        let names: Vec<_> = self.machine.factors.iter().map(|factor| self.name_of(factor.units)).collect();
        for entry in text.split(',').filter(|entry| !entry.is_empty()) {
            let refuse =
                || SmallModelError::BadWeight { entry: entry.chars().take(40).collect(), most: LARGEST_WEIGHT };
            let (name, weight) = entry.split_once(':').filter(|(name, _)| is_factor_name(name)).ok_or_else(refuse)?;
            let weight =
                weight.parse().ok().filter(|weight: &f64| weight.abs() <= LARGEST_WEIGHT).ok_or_else(refuse)?;
            if let Some(index) = names.iter().position(|known| known == name) {
                self.machine.factors[index].weight = weight;
            }
        }
        Ok(())
    }

    pub fn machine(&self) -> &BoltzmannMachine {
        &self.machine
    }

    pub fn update(&mut self, by_sampling: bool) {
        let Self { machine, data, chains: [clamped, free], random } = self;
        let gradient =
            if by_sampling { machine.sampled_gradient(clamped, free, random) } else { machine.exact_gradient(data) };
        machine.ascend(&gradient, RATE);
        for factor in &mut machine.factors {
            factor.weight = factor.weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }

    pub fn picture(&self, state: u32) -> NetworkPicture {
        let machine = &self.machine;
        let visible = machine.visible_part(state);
        let units = (0..machine.units()).map(|unit| UnitPicture {
            name: self.name_of(1 << unit),
            input: machine.input(unit, state),
            conditional: machine.conditional(unit, state),
        });
        let completions: Vec<_> = machine.completions(visible).map(|state| libm::exp(-machine.energy(state))).collect();
        let (model, mut data) = (machine.marginals(), vec![0.0; 1 << machine.visible()]);
        self.data.iter().for_each(|&row| data[row as usize] += 1.0 / self.data.len() as f64);
        let factors = machine.factors.iter().map(|factor| {
            let given: Vec<f64> = (0..1 << machine.visible()).map(|row| machine.chance_given(factor, row)).collect();
            let [positive, negative] = [&data, &model].map(|p| p.iter().zip(&given).map(|(p, on)| p * on).sum::<f64>());
            FactorPicture {
                name: self.name_of(factor.units),
                units: self.members(factor.units).collect(),
                weight: factor.weight,
                active: factor.is_active(state),
                given,
                positive,
                negative,
                gradient: positive - negative,
                next: (factor.weight + RATE * (positive - negative)).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT),
            }
        });
        NetworkPicture {
            visible: machine.visible(),
            state,
            units: units.collect(),
            factors: factors.collect(),
            restricted: machine.is_restricted(),
            energy: machine.energy(state),
            unnormalized: completions.iter().sum(),
            completions,
            free_energy: machine.free_energy(visible),
            z: libm::exp(machine.log_z()),
            model,
            log_likelihood: machine.log_likelihood(&self.data),
            ceiling: data.iter().filter(|&&share| share > 0.0).map(|&share| share * libm::log(share)).sum(),
            data,
            rate: RATE,
        }
    }

    /// The edge is that of the named factor, or else the first. Nothing, unless this is an RBM with hidden units.
    pub fn derivations(&self, state: u32, factor: &str) -> Option<Derivations> {
        let Self { machine, data, .. } = self;
        let edges = machine.is_restricted().then_some(&machine.factors[machine.units()..])?;
        let edge = edges.iter().find(|edge| self.name_of(edge.units) == factor).or(edges.first())?;
        let (pixel, unit) = (edge.units.trailing_zeros() as usize, edge.units.ilog2() as usize);
        Some(Example { machine, data, state, pixel, unit }.derivations())
    }

    fn members(&self, units: u32) -> impl Iterator<Item = usize> {
        (0..self.machine.units()).filter(move |unit| units >> unit & 1 == 1)
    }

    fn name_of(&self, units: u32) -> String {
        let name = |unit: usize| match unit.checked_sub(self.machine.visible()) {
            None => format!("v{}", unit + 1),
            Some(hidden) => format!("h{}", hidden + 1),
        };
        self.members(units).map(name).collect()
    }
}

/// One unit or two, visible before hidden and the lower number first.
fn is_factor_name(name: &str) -> bool {
    match *name.as_bytes() {
        [b'v' | b'h', b'1'..=b'9'] | [b'v', b'1'..=b'9', b'h', b'1'..=b'9'] => true,
        [layer @ (b'v' | b'h'), first @ b'1'..=b'9', same, second @ b'1'..=b'9'] => layer == same && first < second,
        _ => false,
    }
}
