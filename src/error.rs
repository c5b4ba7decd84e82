//! What can go wrong. Each error keeps its parts, so that the page can word it in another language.

use serde::Serialize;
use tsify::Tsify;

use crate::Damage;
use crate::range::Range;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Tsify)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[tsify(rename = "Problem")]
pub enum Error {
    #[error("{name} must be {range}, not \"{value}\"")]
    BadValue { name: String, value: String, range: Range },
    #[error("there is no setting called \"{name}\"")]
    UnknownSetting { name: String },
    #[error("{name} cannot change during a run; start a new one")]
    FixedSetting { name: String },
    #[error("{rows} rows at once with {units} units need too much memory; lower {name} to at most {most}")]
    TooManyRowsAtOnce { name: String, rows: usize, units: usize, most: usize },
    #[error(
        "training stopped after update {update}: the weights are about to overflow. Each step \
         overshoots once rate × weightDecay passes 2; lower them and start again"
    )]
    Overflow { update: u64 },
    #[error("the data has no rows; check the choice of digits")]
    NoRows,
    #[error("the data has no labels, so digits cannot be chosen from it")]
    NoLabels,
    #[error("label units need data with at least two classes, and this has {}", if *found == 0 { "no labels" } else { "one" })]
    NeedsLabels { found: usize },
    #[error(
        "precision int16 works only with method {} and block Gibbs steps; for any other, set precision to float32",
        methods.join(" or ")
    )]
    NeedsFloat32 { methods: Vec<String> },
    #[error("recognition needs label units; turn them on, or set recognition to 0")]
    NeedsLabelUnits,
    #[error("the model has no class called \"{name}\"; {}", if classes.is_empty() { "it has no label units".into() } else { format!("it has {}", classes.join(", ")) })]
    UnknownClass { name: String, classes: Vec<String> },
    #[error("the model has {model} visible units, but the data's rows have {data}")]
    WidthMismatch { model: usize, data: usize },
    #[error("{name} is {size}, and must be from 1 to {limit}")]
    OverLimit { name: String, size: u64, limit: u64 },
    #[error(
        "the exact value is a sum of 2^{units} (about {terms}) terms, and the most within reach is 2^{limit}{}",
        most_hidden.map_or(String::new(), |most| format!("; use at most {most} hidden units, or another method"))
    )]
    OutOfReach {
        units: usize,
        terms: String,
        limit: usize,
        /// Present when it is training by method `exact` that is refused: the most hidden units that would work.
        #[serde(rename = "mostHidden", skip_serializing_if = "Option::is_none")]
        most_hidden: Option<usize>,
    },
    /// `reason` is `detail` in English.
    #[error("the data file is damaged: {reason}")]
    DamagedData { reason: String, detail: Damage },
    /// `reason` is `detail` in English.
    #[error("this is not a model file: {reason}")]
    DamagedModel { reason: String, detail: Damage },
    #[error("the file has format version {found}, and this rbm-lab reads up to {known}; update rbm-lab")]
    NewerFormat { found: u32, known: u32 },
    #[error("no random seed is available here ({reason}); give a seed")]
    NoEntropy { reason: String },
}

impl Error {
    pub fn damaged_data(detail: Damage) -> Self {
        Self::DamagedData { reason: detail.to_string(), detail }
    }

    pub fn damaged_model(detail: Damage) -> Self {
        Self::DamagedModel { reason: detail.to_string(), detail }
    }

    pub fn out_of_reach(units: usize, limit: usize, most_hidden: Option<usize>) -> Self {
        // The power is worked out through its logarithm, since 2^2048 is beyond a float64.
        let digits = units as f64 * std::f64::consts::LOG10_2;
        let terms = format!("{:.1}e{}", libm::pow(10.0, digits.fract()), digits.trunc());
        Self::OutOfReach { units, terms, limit, most_hidden }
    }

    pub fn check_width(model: usize, data: usize) -> Result<()> {
        if model == data { Ok(()) } else { Err(Self::WidthMismatch { model, data }) }
    }
}

/// Refuses a size before any memory is taken for it.
pub fn check_size(name: &str, size: u64, limit: usize) -> Result<usize> {
    if (1..=limit as u64).contains(&size) {
        return Ok(size as usize);
    }
    Err(Error::OverLimit { name: name.into(), size, limit: limit as u64 })
}
