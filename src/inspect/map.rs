//! The data laid flat, and the trails of fantasy particles over it. Two directions hide a lot, so which kind of
//! data a particle is at is decided over all its pixels.

use std::collections::VecDeque;

use serde::Serialize;
use tsify::Tsify;

use super::{Components, Drawable, distance, place_of_largest};
use crate::data::Dataset;
use crate::kernels::BitMatrix;

const MAPPED_ROWS: usize = 2000;
const TRAIL_LOOKS: usize = 24;
const LOOKS_TO_TELL: usize = 8;
/// The most kinds that the map draws. A set with more labels than this is treated as having none. Without labels, a set
/// of at most this many rows has a kind for each different row.
const MAX_KINDS: usize = 32;
/// A larger set without labels is divided among this many of its rows.
const LANDMARKS: usize = 10;

#[derive(Debug, Serialize, Tsify)]
pub struct MapGround {
    /// x, then y, for evenly spaced rows of the data.
    pub points: Drawable,
    /// The two directions as pictures, and the share of the variance along each.
    pub directions: [Drawable; 2],
    pub shares: [f64; 2],
    pub kinds: Vec<DataKind>,
}

/// The mapped rows with one label, or else those nearest to one row.
#[derive(Debug, Serialize, Tsify)]
pub struct DataKind {
    /// As the data's own file has it.
    pub label: Option<String>,
    pub share: f32,
    pub mean: Drawable,
    pub centre: [f32; 2],
}

#[derive(Debug, Serialize, Tsify)]
pub struct MapTrails {
    /// For each look, oldest first: x, then y, for each particle.
    pub looks: Vec<Drawable>,
    /// Where each particle started, if that was at the data.
    pub starts: Option<Drawable>,
    /// The update or the Gibbs step of the oldest look and of the newest.
    pub span: [f64; 2],
    /// The newest look's particles.
    pub particles: Drawable,
    /// The share of the particles, over all looks, whose nearest mapped row is of each kind.
    pub shares: Vec<f32>,
    /// The particles that have been at the same kind in every look, once there are enough looks to tell.
    pub stuck: Option<Vec<usize>>,
}

struct Sighting {
    time: f64,
    points: Vec<f32>,
    kinds: Vec<usize>,
}

pub struct Map {
    rows: BitMatrix,
    /// For each row, an index into `labels`.
    kinds: Vec<usize>,
    labels: Vec<Option<String>>,
    components: Components,
    looks: VecDeque<Sighting>,
}

impl Map {
    pub fn of(data: &Dataset) -> Self {
        let count = data.rows().min(MAPPED_ROWS);
        let picked = || (0..count).map(|index| (index as u64 * data.rows() as u64 / count as u64) as usize);
        let rows = data.bits.gather(picked());
        let labelled = data.labels.as_ref().map(|labels| picked().map(|row| labels[row]).collect::<Vec<_>>());
        let labelled = labelled.filter(|labels| distinct(labels).len() <= MAX_KINDS);
        let has_labels = labelled.is_some();
        let names = labelled.unwrap_or_else(|| {
            let landmarks = rows.evenly_spaced(if count <= MAX_KINDS { count } else { LANDMARKS });
            (0..count).map(|row| nearest(&landmarks, rows.row(row)) as u8).collect()
        });
        let known = distinct(&names);
        let label_of = |class: u8| data.label_names.get(usize::from(class)).cloned().unwrap_or(class.to_string());
        Self {
            kinds: names.iter().map(|name| known.partition_point(|other| other < name)).collect(),
            labels: known.into_iter().map(|name| has_labels.then(|| label_of(name))).collect(),
            components: Components::of(&rows),
            rows,
            looks: VecDeque::new(),
        }
    }

    pub fn ground(&self) -> MapGround {
        let Self { rows, components, .. } = self;
        let describe = |(kind, label): (usize, &Option<String>)| {
            let members = rows.gather((0..rows.rows()).filter(|&row| self.kinds[row] == kind));
            let (count, points) = (members.rows() as f32, components.project(&members));
            DataKind {
                label: label.clone(),
                share: count / rows.rows() as f32,
                mean: Drawable(members.column_means().to_vec()),
                centre: [0, 1].map(|axis| points.iter().skip(axis).step_by(2).sum::<f32>() / count),
            }
        };
        MapGround {
            points: Drawable(components.project(rows)),
            directions: components.directions.each_ref().map(|entries| entries.iter().map(|&x| x as f32).collect()),
            shares: components.shares,
            kinds: self.labels.iter().enumerate().map(describe).collect(),
        }
    }

    pub fn forget(&mut self) {
        self.looks.clear();
    }

    /// Adds a look at the particles. Looks that do not lead up to it, as after a rewind, are dropped.
    pub fn look(&mut self, time: f64, particles: &BitMatrix, starts: Option<&BitMatrix>) -> MapTrails {
        let count = particles.rows();
        self.looks.retain(|look| look.time < time && look.kinds.len() == count);
        if self.looks.len() == TRAIL_LOOKS {
            self.looks.pop_front();
        }
        let kinds = (0..count).map(|row| self.kinds[nearest(&self.rows, particles.row(row))]).collect();
        self.looks.push_back(Sighting { time, points: self.components.project(particles), kinds });

        let (looks, mut shares) = (&self.looks, vec![0.0; self.labels.len()]);
        for &kind in looks.iter().flat_map(|look| &look.kinds) {
            shares[kind] += 1.0 / (count * looks.len()) as f32;
        }
        let has_stayed = |&row: &usize| looks.iter().all(|look| look.kinds[row] == looks[0].kinds[row]);
        MapTrails {
            looks: looks.iter().map(|look| Drawable(look.points.clone())).collect(),
            starts: starts.map(|rows| Drawable(self.components.project(rows))),
            span: [looks[0].time, time],
            particles: particles.into(),
            shares,
            stuck: (looks.len() >= LOOKS_TO_TELL).then(|| (0..count).filter(has_stayed).collect()),
        }
    }
}

/// The row with the least Jaccard distance from `to`: the share of their ink that the two do not have in common. By a
/// plain count of differing pixels, every noisy digit would be nearest to a thin 1.
fn nearest(rows: &BitMatrix, to: &[u32]) -> usize {
    let ink = |row: &[u32]| row.iter().zip(to).map(|(a, b)| (a | b).count_ones()).sum::<u32>().max(1) as f32;
    place_of_largest((0..rows.rows()).map(|row| -(distance(rows.row(row), to) as f32) / ink(rows.row(row))))
}

/// In rising order.
fn distinct(names: &[u8]) -> Vec<u8> {
    (0..=u8::MAX).filter(|name| names.contains(name)).collect()
}
