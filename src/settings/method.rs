//! What each method is and allows. Its arithmetic is its arm in `learn/negative.rs`. All other code, in Rust and on the
//! page, asks this table and does not test a method by name.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::value::{Value, choice};
use crate::range::Range;

choice! {
    /// Where the fantasy particles come from.
    Method {
        Cd = "cd", Pcd = "pcd", Pt = "pt", Mcmc = "mcmc", Exact = "exact",
        Pl = "pl", Rm = "rm", Mpf = "mpf", Nce = "nce"
    }
}

/// What an update makes its fantasy particles from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum FantasyOrigin {
    /// Each is the end of a chain that starts at the batch's row of the same number.
    Data,
    /// Each is the end of a persistent chain, which goes on from where the last update left it.
    LastUpdate,
    /// They come from chains that start afresh at random pixels.
    Noise,
    /// The update sums over the model itself, and its particles are only to be looked at.
    Model,
    /// They are all the rows that differ from one of the batch's in one unit, each with a weight.
    Neighbours,
    /// They are independent pixels, each on as often as in the data, and each row has a weight.
    BaseRates,
}

#[derive(Debug, Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MethodSpec {
    pub origin: FantasyOrigin,
    /// Of the settings that only some methods have, those that its updates depend on.
    #[tsify(type = "(keyof Settings)[]")]
    pub uses: &'static [&'static str],
    /// Whether each particle is k Gibbs steps of one chain and nothing else, so that slow motion can show every step.
    pub is_plain_chain: bool,
    /// Whether it can sample in int16, given block Gibbs steps.
    pub allows_int16: bool,
    /// The rate that a remedy suggests. Persistent chains must keep up with the model, so they need a gentler one.
    pub usual_rate: f64,
}

impl Method {
    pub fn spec(self) -> MethodSpec {
        match self {
            Self::Cd => MethodSpec {
                origin: FantasyOrigin::Data,
                uses: &["k", "sampler"],
                is_plain_chain: true,
                allows_int16: true,
                usual_rate: 0.1,
            },
            Self::Pcd => MethodSpec {
                origin: FantasyOrigin::LastUpdate,
                uses: &["k", "sampler", "chains"],
                is_plain_chain: true,
                allows_int16: true,
                usual_rate: 0.05,
            },
            Self::Pt => MethodSpec {
                origin: FantasyOrigin::LastUpdate,
                uses: &["k", "sampler", "chains", "temperatures"],
                is_plain_chain: false,
                allows_int16: false,
                usual_rate: 0.05,
            },
            Self::Mcmc => MethodSpec {
                origin: FantasyOrigin::Noise,
                uses: &["k", "sampler", "chains", "burnIn", "layout"],
                is_plain_chain: false,
                allows_int16: false,
                usual_rate: 0.1,
            },
            Self::Exact => MethodSpec::without_chains(FantasyOrigin::Model, 0.1),
            Self::Pl => MethodSpec::without_chains(FantasyOrigin::Neighbours, 0.3),
            Self::Rm => MethodSpec::without_chains(FantasyOrigin::Neighbours, 0.5),
            Self::Mpf => MethodSpec::without_chains(FantasyOrigin::Neighbours, 0.05),
            Self::Nce => MethodSpec::without_chains(FantasyOrigin::BaseRates, 3.0),
        }
    }
}

impl MethodSpec {
    /// It takes no Gibbs steps, so it has no k, no sampler and nothing to do in int16.
    fn without_chains(origin: FantasyOrigin, usual_rate: f64) -> Self {
        Self { origin, uses: &[], is_plain_chain: false, allows_int16: false, usual_rate }
    }
}
