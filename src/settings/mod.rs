//! The one definition of every setting: its name, default, range and whether it can change mid-run.
//! Links, fields, flags and the JavaScript API are all read here, and the TypeScript types come from here.

mod method;
mod presets;
mod value;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use method::{FantasyOrigin, Method, MethodSpec};
pub use presets::{PRESETS, preset, preset_layers};
pub use value::Limit;
use value::{Value, choice};

use crate::limits::{MAX_HIDDEN, MAX_ROWS};
pub use crate::range::Range;
use crate::{Error, Result};

choice! {
    /// What a Gibbs step redraws at once: a whole layer, or one unit picked at random.
    Sampler { Block = "block", SingleUnit = "single-unit" }
}

choice! {
    /// Whether fresh chains run side by side, or one chain gives every particle.
    ChainLayout { Parallel = "parallel", Serial = "serial" }
}

choice! {
    /// The arithmetic of training's sums. The weights themselves are always float32.
    Precision { Float32 = "float32", Int16 = "int16" }
}

choice! {
    /// How grey pixels become bits.
    Binarize { Threshold = "threshold", Sample = "sample" }
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct SettingSpec {
    #[tsify(type = "keyof Settings")]
    pub name: String,
    pub about: String,
    pub range: Range,
    /// Whether a running trainer accepts a change.
    pub live: bool,
}

const LIVE: bool = true;
const FIXED: bool = false;

macro_rules! settings {
    ($(#[doc = $about:literal] $(#[tsify(type = $typescript:literal)])?
       $field:ident as $name:literal: $type:ty = $default:expr, $range:expr, $live:expr;)*) => {
        #[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
        pub struct Settings {
            $(#[doc = $about] $(#[tsify(type = $typescript)])? #[serde(rename = $name)] pub $field: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl Settings {
            pub fn specs() -> Vec<SettingSpec> {
                vec![$(SettingSpec { name: $name.into(), about: $about.trim().into(), range: $range, live: $live },)*]
            }

            /// Sets one setting from text, or says which range the text is outside.
            pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
                match name {
                    $($name => self.$field = $range.read(name, text)?,)*
                    _ => return Err(Error::UnknownSetting { name: name.into() }),
                }
                Ok(())
            }

            /// Every setting as (name, text that [`Self::set`] reads back exactly).
            pub fn to_texts(&self) -> Vec<(&'static str, String)> {
                vec![$(($name, self.$field.text()),)*]
            }
        }
    };
}

// Links leave out what is at its default, so a changed default would change what old links mean.
settings! {
    /// The training set: a built-in name, a file or a folder.
    data as "data": String = "mnist".into(), Range::Name, FIXED;
    /// How grey pixels become bits: at half of full scale, or drawn anew in every epoch.
    binarize as "binarize": Binarize = Binarize::Threshold, Binarize::range(), FIXED;
    /// Which labels to keep, such as 038.
    digits as "digits": String = "all".into(), Range::Digits, FIXED;
    /// How many rows to train on, from the first.
    #[tsify(type = "number | \"all\"")]
    rows as "rows": Limit = Limit::All, Range::whole_or_all(1, MAX_ROWS), FIXED;
    /// The number of hidden units.
    hidden as "hidden": u32 = 128, Range::whole(1, MAX_HIDDEN), FIXED;
    /// Whether a visible unit for each class joins the data, so that the model learns P(v, y).
    label_units as "labelUnits": bool = false, Range::Switch, FIXED;
    /// With label units: the share of the gradient that is that of log P(y|v).
    recognition as "recognition": f64 = 0.0, Range::number(0.0, 1.0), LIVE;
    /// Where the fantasy particles come from.
    method as "method": Method = Method::Cd, Method::range(), LIVE;
    /// Gibbs steps per update.
    k as "k": u32 = 1, Range::whole(1, 1000), LIVE;
    /// Data rows per update; "all" is full batch.
    #[tsify(type = "number | \"all\"")]
    batch as "batch": Limit = Limit::Count(64), Range::whole_or_all(1, MAX_ROWS), LIVE;
    /// The number of fantasy particles, for pcd, pt and mcmc. Other methods go by the batch.
    chains as "chains": u32 = 64, Range::whole(1, 4096), LIVE;
    /// Whether training's Gibbs steps redraw a layer at once, or as many single units as the model has.
    sampler as "sampler": Sampler = Sampler::Block, Sampler::range(), LIVE;
    /// For mcmc: the Gibbs steps thrown away after each random start.
    burn_in as "burnIn": u32 = 100, Range::whole(0, 10_000), LIVE;
    /// For mcmc: a chain for each particle, or one chain that gives a particle every k steps.
    layout as "layout": ChainLayout = ChainLayout::Parallel, ChainLayout::range(), LIVE;
    /// For pt: the number of temperatures, each with its own chains.
    temperatures as "temperatures": u32 = 10, Range::whole(2, 64), LIVE;
    /// The learning rate.
    rate as "rate": f64 = 0.1, Range::number(0.0, 100.0), LIVE;
    /// The rate in use is rate / (1 + this × updates so far).
    rate_decay as "rateDecay": f64 = 0.0, Range::number(0.0, 1.0), LIVE;
    /// The update from which the rate falls in a straight line, if fadeTo is set.
    fade_from as "fadeFrom": u32 = 0, Range::whole(0, u32::MAX as usize), LIVE;
    /// The update at which the rate reaches zero and stays there; 0 means never.
    fade_to as "fadeTo": u32 = 0, Range::whole(0, u32::MAX as usize), LIVE;
    /// The share of the last step that carries into the next.
    momentum as "momentum": f64 = 0.0, Range::number(0.0, 0.99), LIVE;
    /// How strongly each weight is pulled towards zero.
    weight_decay as "weightDecay": f64 = 0.0, Range::number(0.0, 1.0), LIVE;
    /// Whether the statistics are taken about the units' means.
    centring as "centring": bool = true, Range::Switch, LIVE;
    /// The arithmetic of training's sums. int16 is faster, and is for cd and pcd with block steps.
    precision as "precision": Precision = Precision::Float32, Precision::range(), LIVE;
    /// The first weights are uniform between minus this and this.
    initial_spread as "initialSpread": f64 = 0.02, Range::number(0.0, 10.0), FIXED;
    /// Every hidden unit's first bias. Below zero few units are on, and training is faster.
    initial_bias as "initialBias": f64 = 0.0, Range::number(-10.0, 10.0), FIXED;
    /// Fixes every random draw of the run.
    seed as "seed": u32 = 1, Range::whole(0, u32::MAX as usize), FIXED;
}

impl Settings {
    /// These settings with some changed. One bad value refuses them all.
    pub fn with<N: AsRef<str>, T: AsRef<str>>(&self, changes: impl IntoIterator<Item = (N, T)>) -> Result<Self> {
        let mut settings = self.clone();
        for (name, text) in changes {
            settings.set(name.as_ref(), text.as_ref())?;
        }
        Ok(settings)
    }

    /// Whether the method and the sampler can work in int16.
    pub fn allow_int16(&self) -> bool {
        self.method.spec().allows_int16 && self.sampler == Sampler::Block
    }

    /// Refuses int16 where it cannot work, and names the methods that allow it.
    pub fn check_precision(&self) -> Result<()> {
        if self.precision == Precision::Float32 || self.allow_int16() {
            return Ok(());
        }
        let methods = Method::ALL.iter().filter(|method| method.spec().allows_int16).map(Method::text).collect();
        Err(Error::NeedsFloat32 { methods })
    }

    /// Refuses `next` if it differs in anything that is fixed for a run.
    pub fn check_live_change(&self, next: &Self) -> Result<()> {
        let pairs = self.to_texts().into_iter().zip(next.to_texts());
        match Self::specs().into_iter().zip(pairs).find(|(spec, (now, next))| !spec.live && now != next) {
            Some((spec, _)) => Err(Error::FixedSetting { name: spec.name }),
            None => Ok(()),
        }
    }
}
