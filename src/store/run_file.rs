//! A whole run: a model file with more in it. docs/files.md lists the parts.
//!
//! No generator's state is stored, since every update draws from a stream named by the seed and its own number.

use super::model_file::{model_in, model_metadata, model_tensors, net_tensors, parameter_tensors};
use super::schedule::{read_count, read_schedule, write_schedule};
use super::tensors::{Container, Tensor, write};
use crate::kernels::{BitMatrix, Vector};
use crate::learn::{Offsets, State, UpdateStep};
use crate::model::{Encoder, Rbm};
use crate::run::SavedRun;
use crate::{Damage, ENGINE_VERSION, Error, Result};

const FORMAT_VERSION: u32 = 1;
const VERSION_KEY: &str = "rbm_lab_run_format";
const GUESS_KEY: &str = "log_z_guess";
const DATA_TENSORS: [&str; 2] = ["data.training", "data.held_out"];

#[derive(Debug, Clone, PartialEq)]
pub struct RunFile {
    pub run: SavedRun,
    /// Time spent in updates.
    pub seconds: f64,
    /// The charts' points, as JSON that only the page reads.
    pub history: String,
}

/// The training set and the held-out set, packed.
pub type CarriedData<'a> = [Option<&'a [u8]>; 2];

pub fn write_run(RunFile { run, seconds, history }: &RunFile, encoder: &Encoder) -> Result<Vec<u8>> {
    let State { rbm, step, offsets, persistent_chains: chains, log_z_guess, updates, examples, about_to_overflow } =
        &run.state;
    let mut tensors = net_tensors(encoder, rbm);
    tensors.extend(parameter_tensors("step.", &step.weights.transposed(), &step.visible_bias, &step.hidden_bias));
    tensors.extend([
        Tensor::floats("offsets.visible", &[offsets.visible.len()], &offsets.visible),
        Tensor::floats("offsets.hidden", &[offsets.hidden.len()], &offsets.hidden),
        Tensor::bytes("chains", &[chains.rows(), chains.columns()], chains.to_bytes()),
    ]);
    tensors.extend(run.origin.iter().flat_map(|origin| model_tensors("origin.", origin)));

    let entries = [
        (VERSION_KEY, FORMAT_VERSION.to_string()),
        ("engine", ENGINE_VERSION.to_string()),
        ("mixed_engines", run.mixed_engines.to_string()),
        ("updates", updates.to_string()),
        ("examples", examples.to_string()),
        ("seconds", seconds.to_string()),
        ("about_to_overflow", about_to_overflow.to_string()),
        ("history", history.clone()),
    ];
    let mut metadata = model_metadata(encoder);
    metadata.extend(entries.map(|(key, text)| (key.to_string(), text)));
    metadata.extend(log_z_guess.map(|guess| (GUESS_KEY.to_string(), guess.to_string())));
    write_schedule(&run.schedule, &mut metadata);
    write(&tensors, metadata)
}

/// `None` for a file that is only a model.
pub fn read_run(file: &[u8]) -> Result<Option<RunFile>> {
    let file = Container::open(file)?;
    if !file.metadata.contains_key(VERSION_KEY) {
        return Ok(None);
    }
    file.check_version(VERSION_KEY, FORMAT_VERSION)?;
    let text = |key: &str| file.metadata.get(key).map_or("", String::as_str);
    let count =
        |key: &str| read_count(text(key)).ok_or_else(|| Error::damaged_model(Damage::NotACount { key: key.into() }));

    let rbm = model_in(&file, "")?;
    let (visible, hidden) = (rbm.visible().units(), rbm.hidden().units());
    let same_size = |prefix: &str| -> Result<Rbm> {
        let other = model_in(&file, prefix)?;
        check_fit(&format!("{prefix}weights"), (other.visible().units(), other.hidden().units()) == (visible, hidden))?;
        Ok(other)
    };
    let vector = |name: &str, units: usize| -> Result<Vector> {
        let ([length], values) = file.floats(name)?;
        check_fit(name, length == units).map(|()| values[..].into())
    };
    let step = same_size("step.")?;
    let ([rows, columns], chains) = file.bytes("chains")?;
    check_fit("chains", columns == visible)?;
    let state = State {
        rbm,
        step: UpdateStep {
            weights: step.weights().transposed(),
            visible_bias: step.visible().bias.clone(),
            hidden_bias: step.hidden().bias.clone(),
        },
        offsets: Offsets { visible: vector("offsets.visible", visible)?, hidden: vector("offsets.hidden", hidden)? },
        persistent_chains: BitMatrix::from_fn(rows, columns, |row, column| chains[row * columns + column] != 0),
        log_z_guess: text(GUESS_KEY).parse().ok().filter(|guess: &f64| guess.is_finite()),
        updates: count("updates")?,
        examples: count("examples")?,
        about_to_overflow: text("about_to_overflow") == "true",
    };

    let (schedule, all_known) = read_schedule(&file.metadata)?;
    let same_engine = text("engine") == ENGINE_VERSION.to_string();
    let mixed_engines = !same_engine || !all_known || text("mixed_engines") == "true";
    let origin = file.has("origin.weights").then(|| same_size("origin.")).transpose()?;
    Ok(Some(RunFile {
        run: SavedRun { state, schedule, origin, mixed_engines },
        seconds: text("seconds").parse().ok().filter(|seconds| (0.0..f64::INFINITY).contains(seconds)).unwrap_or(0.0),
        history: text("history").into(),
    }))
}

/// The same file, carrying these sets instead of any that it had.
pub fn with_data(file: &[u8], data: CarriedData) -> Result<Vec<u8>> {
    let file = Container::open(file)?;
    let others = file.all().filter(|tensor| !DATA_TENSORS.contains(&tensor.name.as_str()));
    let sets = DATA_TENSORS.into_iter().zip(data);
    let sets = sets.filter_map(|(name, set)| set.map(|packed| Tensor::bytes(name, &[packed.len()], packed)));
    write(&others.chain(sets).collect::<Vec<_>>(), file.metadata.clone())
}

pub fn carried_data(file: &[u8]) -> Result<CarriedData<'_>> {
    let file = Container::open(file)?;
    let [training, held_out] =
        DATA_TENSORS.map(|name| file.has(name).then(|| file.bytes::<1>(name).map(|(_, packed)| packed)).transpose());
    Ok([training?, held_out?])
}

fn check_fit(name: &str, fits: bool) -> Result<()> {
    if fits { Ok(()) } else { Err(Error::damaged_model(Damage::WrongSize { tensor: name.into() })) }
}
