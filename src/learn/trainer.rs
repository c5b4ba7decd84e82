use std::rc::Rc;

use super::epochs::Epochs;
use super::negative::{Fantasy, fantasy_particles, persistent_rows};
use super::noise_contrast::next_guess;
use super::{Contrast, Gradient, Offsets, Optimizer, Phase, Recognition, Record, UpdateStep, UpdateTarget};
use crate::data::Dataset;
use crate::kernels::{BitMatrix, Random, Rounded, Stream, Vector};
use crate::measure::exact::{MAX_LISTED_UNITS, Statistics};
use crate::model::{MAX_PARAMETER, Rbm};
use crate::sample::{Gibbs, Observer};
use crate::settings::{FantasyOrigin, Precision, Settings};
use crate::{Error, Result};

/// Everything that training changes. With the settings and the data, it fixes every later bit.
#[derive(Debug, Clone, PartialEq)]
pub struct State {
    pub rbm: Rbm,
    /// The last step taken: ΔW, and what momentum carries on.
    pub step: UpdateStep,
    pub offsets: Offsets,
    pub persistent_chains: BitMatrix,
    /// `nce`'s stand-in for log Z. Like the chains, it is dropped when another method takes over.
    pub log_z_guess: Option<f64>,
    pub updates: u64,
    pub examples: u64,
    /// Set once a parameter has grown so large that another update could overflow.
    pub about_to_overflow: bool,
}

#[derive(Debug, Clone)]
pub struct Trainer {
    settings: Settings,
    data: Rc<Dataset>,
    epochs: Epochs,
    state: State,
    gradient: Gradient,
    /// With precision `int16`, what is sampled. It follows from the state's weights.
    rounded: Option<Rounded>,
}

impl Trainer {
    /// `data` is used as it is: see [`Dataset::for_training`].
    pub fn new(data: Rc<Dataset>, settings: Settings) -> Result<Self> {
        let (visible, hidden) = (data.columns(), settings.hidden as usize);
        let pixel_means = data.pixel_means();
        let random = &mut Random::new(settings.seed, Stream::InitialWeights, 0);
        let state = State {
            rbm: Rbm::untrained(
                &pixel_means,
                Vector::from_fn(hidden, |_| settings.initial_bias as f32),
                settings.initial_spread as f32,
                random,
            ),
            step: UpdateStep::zeros(visible, hidden),
            offsets: Offsets::new(pixel_means, hidden, settings.initial_bias),
            persistent_chains: BitMatrix::zeros(0, visible),
            log_z_guess: None,
            updates: 0,
            examples: 0,
            about_to_overflow: false,
        };
        Self::resume(data, settings, state)
    }

    pub fn resume(data: Rc<Dataset>, settings: Settings, state: State) -> Result<Self> {
        let (visible, hidden) = (state.rbm.visible().units(), state.rbm.hidden().units());
        if visible != data.columns() {
            return Err(Error::WidthMismatch { model: visible, data: data.columns() });
        }
        check_settings(&data, &settings)?;
        let epochs = Epochs::new(data.rows(), settings.seed);
        let rounded = rounded_for(&settings, &state.rbm);
        Ok(Self { settings, data, epochs, state, gradient: Gradient::zeros(visible, hidden), rounded })
    }

    /// One update. `watched_rows` says how much of [`Record::p_fantasy`] to work out. With none, the gradient is not
    /// kept either. The run is the same whatever it is.
    pub fn update(&mut self, watched_rows: usize) -> Result<Record> {
        self.update_observed(watched_rows, None)
    }

    /// The update itself. `observer` hears of the block Gibbs steps on the way, and the record holds all the rest.
    pub fn update_observed(&mut self, watched_rows: usize, observer: Option<&mut dyn Observer>) -> Result<Record> {
        let Self { settings, state, gradient, rounded, .. } = self;
        if state.about_to_overflow {
            return Err(Error::Overflow { update: state.updates });
        }
        let random = &mut Random::new(settings.seed, Stream::Update, state.updates);

        let batch = self.data.draw(self.epochs.batch_after(state.examples, settings.batch), random);
        let mut gibbs = Gibbs::with_precision(&state.rbm, rounded.as_ref(), random)
            .observed_by(observer.map(|observer| observer as _));
        let data = Phase::of(&mut gibbs, batch);

        let recognition = (settings.recognition > 0.0)
            .then(|| Recognition::of(&mut gibbs, &data.visible, self.data.label_unit_count()));
        let recognition_alone = recognition.as_ref().filter(|_| settings.recognition == 1.0);
        let Fantasy { chains, exact, swaps, weighting } = match recognition_alone {
            None => fantasy_particles(
                settings,
                &mut gibbs,
                &data.visible,
                &state.offsets.visible,
                &mut state.persistent_chains,
                state.log_z_guess,
            )?,
            Some(recognition) => recognition.guesses(&mut gibbs).into(),
        };
        let p_fantasy = match recognition_alone {
            None => gibbs.p_visible(&chains.hidden.slice(0..watched_rows)),
            Some(recognition) => recognition.guess_probabilities(watched_rows),
        };
        let fantasy = Phase::of(&mut gibbs, chains.visible);
        drop(gibbs);

        state.offsets.follow(&data);
        let (offsets, share) = (settings.centring.then_some(&state.offsets), settings.recognition as f32);
        let mut contrast = match (&exact, &weighting) {
            _ if recognition_alone.is_some() => Contrast::zeros(data.visible.columns(), data.p_hidden.columns()),
            (Some(model), _) => Contrast::of(
                (&Statistics::of_rows(&(&state.rbm).into(), &data.visible).minus(model)).into(),
                1.0 - share,
            ),
            (_, Some(weighting)) => weighting.contrast(1.0 - share, offsets),
            _ => Contrast::between(&data, &fantasy, 1.0 - share, settings.precision),
        };
        recognition.iter().for_each(|recognition| recognition.add_to(&mut contrast, share));

        let optimizer = Optimizer::after(state.updates, settings);
        let gradient = (watched_rows > 0).then_some(gradient);
        let target = UpdateTarget { rbm: &mut state.rbm, rounded: rounded.as_mut(), step: &mut state.step, gradient };
        state.about_to_overflow = optimizer.apply(contrast, offsets, target) > MAX_PARAMETER;
        state.log_z_guess =
            weighting.as_ref().and_then(|weighting| next_guess(weighting, optimizer.rate, &state.step, offsets));
        state.updates += 1;
        state.examples += data.visible.rows() as u64;
        Ok(Record {
            data,
            fantasy,
            fantasy_hidden: chains.hidden,
            exact,
            weighting,
            recognition,
            swaps,
            p_fantasy,
            optimizer,
            settings: settings.clone(),
        })
    }

    /// Takes effect from the next update.
    pub fn change(&mut self, settings: Settings) -> Result<()> {
        self.settings.check_live_change(&settings)?;
        check_settings(&self.data, &settings)?;
        self.rounded = rounded_for(&settings, &self.state.rbm);
        self.settings = settings;
        Ok(())
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn data(&self) -> &Rc<Dataset> {
        &self.data
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn rbm(&self) -> &Rbm {
        &self.state.rbm
    }

    /// The model that the next update samples: in int16, the rounded one.
    pub fn sampled_rbm(&self) -> Rbm {
        self.rounded.as_ref().map_or_else(|| self.state.rbm.clone(), Rbm::from)
    }

    /// The gradient of the last update that was watched, centred if that was on.
    pub fn gradient(&self) -> &Gradient {
        &self.gradient
    }
}

fn rounded_for(settings: &Settings, rbm: &Rbm) -> Option<Rounded> {
    (settings.precision == Precision::Int16).then(|| rbm.rounded())
}

/// Refuses what makes no sense, would never finish, or would run out of memory and so end the worker.
fn check_settings(data: &Dataset, settings: &Settings) -> Result<()> {
    const MAX_UNIT_STATES: usize = 96 << 20;
    if settings.label_units != (data.label_unit_count() > 0) {
        return Err(Error::FixedSetting { name: "labelUnits".into() });
    }
    settings.check_precision()?;
    if settings.recognition > 0.0 && !settings.label_units {
        return Err(Error::NeedsLabelUnits);
    }
    let units = data.columns() + settings.hidden as usize;
    let most = MAX_UNIT_STATES / units;
    // Both phases hold numbers for every row of the batch.
    let rows = settings.batch.of(data.rows());
    if rows > most {
        return Err(Error::TooManyRowsAtOnce { name: "batch".into(), rows, units, most });
    }
    let rows = persistent_rows(settings);
    if rows > most {
        let most = most / settings.temperatures as usize;
        return Err(Error::TooManyRowsAtOnce { name: "chains".into(), rows, units, most });
    }
    let smaller_layer = data.columns().min(settings.hidden as usize);
    if settings.method.spec().origin == FantasyOrigin::Model && smaller_layer > MAX_LISTED_UNITS {
        return Err(Error::out_of_reach(smaller_layer, MAX_LISTED_UNITS, Some(MAX_LISTED_UNITS)));
    }
    Ok(())
}
