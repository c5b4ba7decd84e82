//! How near the estimate of log Z comes to the exact value, on models that have one.
//! Usage: cargo bench --bench coverage [-- trained|ising|stopping]

#[cfg(not(target_arch = "wasm32"))]
#[path = "../tests/engine/common/mod.rs"]
mod common;

#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    type Part = fn() -> Vec<native::Outcome>;
    let parts: [(&str, Part); 3] =
        [("trained", native::trained), ("ising", native::ising), ("stopping", native::stopping)];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in parts.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.contains(&name.to_string())) {
        native::sum_up(name, &part());
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use crate::common::{mnist, read, seeded, trainer_on};
    use rbm_lab::data::bars_and_stripes;
    use rbm_lab::kernels::BitMatrix;
    use rbm_lab::measure::exact::log_z;
    use rbm_lab::measure::log_z::{AnnealingBudget, AnnealingStatus, Inquiry, Tasks};
    use rbm_lab::measure::{Figure, Quantity, finish};
    use rbm_lab::model::{Ising, Rbm};
    use rbm_lab::store::read_model;

    pub struct Outcome {
        error: f64,
        is_inside: bool,
        has_settled: bool,
        has_warning: bool,
        has_missed_mode: bool,
    }

    /// Estimates as `eval` does, and prints a line.
    fn estimate(name: &str, rbm: &Rbm, data: &BitMatrix, truth: f64, seed: u32) -> Outcome {
        let (inquiry, start) = (Inquiry { rbm, data, budget: AnnealingBudget::FULL, seed }, std::time::Instant::now());
        let found = finish(async |progress| inquiry.annealed(&Tasks::default(), &mut |_| (), progress).await);
        let (Figure { value, low, high, .. }, annealing) = (found.log_z.into(), found.annealing.unwrap());
        let [error, low, high] = [value, low.unwrap(), high.unwrap()].map(|end| end - truth);
        let (seconds, doubts) = (start.elapsed().as_secs_f64(), &found.doubts);
        println!(
            "{name}: {truth:.2} {error:+.2} ({low:+.2} to {high:+.2}), {} steps, {seconds:.1} s {doubts:.2?}",
            annealing.steps
        );
        Outcome {
            error,
            is_inside: low <= 0.0 && high >= 0.0,
            has_settled: annealing.status == AnnealingStatus::Settled,
            has_warning: !doubts.is_empty(),
            has_missed_mode: found.missed_mode.is_some(),
        }
    }

    /// By every method, early and late in training.
    pub fn trained() -> Vec<Outcome> {
        let (digits, bars) = (mnist("train").bits, bars_and_stripes(4).bits);
        let runs = [
            (&digits, "hidden=20", [1000, 5000, 20_000]),
            (&digits, "hidden=20 seed=2", [1000, 5000, 20_000]),
            (&digits, "hidden=20 seed=3", [1000, 5000, 20_000]),
            (&digits, "hidden=16 seed=4", [1000, 5000, 20_000]),
            (&digits, "hidden=20 centring=false", [1000, 5000, 20_000]),
            (&digits, "hidden=20 rate=0.02 momentum=0.9", [1000, 5000, 20_000]),
            (&digits, "hidden=20 k=10", [300, 3000, 10_000]),
            (&digits, "hidden=20 method=pcd rate=0.05", [1000, 5000, 20_000]),
            (&digits, "hidden=20 method=pcd rate=0.3 centring=false", [1000, 5000, 20_000]),
            (&digits, "hidden=20 method=pt rate=0.05", [300, 2000, 6000]),
            (&digits, "hidden=20 method=mcmc rate=0.05", [100, 500, 1500]),
            (&digits, "hidden=10 method=exact", [100, 500, 2000]),
            (&bars, "hidden=64 batch=all initialSpread=0.5 centring=false", [1000, 10_000, 60_000]),
            (&bars, "hidden=32 batch=all method=pcd rate=0.05", [1000, 10_000, 60_000]),
        ];
        let mut outcomes = Vec::new();
        for (data, settings, stops) in runs {
            let mut trainer = trainer_on(data.clone(), settings);
            for (done, stop) in [0].into_iter().chain(stops).zip(stops) {
                (done..stop).for_each(|_| drop(trainer.update(0).unwrap()));
                let (name, rbm) = (format!("{settings}, update {stop}"), trainer.rbm());
                outcomes.push(estimate(&name, rbm, data, log_z(&rbm.into()).unwrap(), 1));
            }
        }
        outcomes
    }

    /// 784 × 1,568: below the critical temperature, at it, and above.
    pub fn ising() -> Vec<Outcome> {
        let at = |temperature| {
            let ising = Ising { side: 28, temperature };
            let (name, rows) = (format!("28 × 28 at {temperature}"), ising.sample(1000, &mut seeded(1)));
            estimate(&name, &ising.as_rbm(), &rows, ising.log_z_of_rbm(), 1)
        };
        [1.8, 2.269, 3.2].map(at).into()
    }

    /// Many seeds on one model of digits. If stopping biased the estimate, their mean error would show it.
    pub fn stopping() -> Vec<Outcome> {
        let (rbm, rows) = (read_model(&read("data/models/pcd-16.safetensors")).unwrap(), mnist("t10k").bits);
        let truth = log_z(&(&rbm).into()).unwrap();
        (1..=40).map(|seed| estimate(&format!("seed {seed}"), &rbm, &rows, truth, seed)).collect()
    }

    pub fn sum_up(name: &str, outcomes: &[Outcome]) {
        let count = |holds: fn(&&Outcome) -> bool| outcomes.iter().filter(holds).count();
        let errors: Vec<f64> = outcomes.iter().map(|outcome| outcome.error).collect();
        let (mean, worst) = (Quantity::mean_of(&errors), errors.iter().map(|error| error.abs()).fold(0.0, f64::max));
        println!("{name}: {} estimates, of which {} settled", outcomes.len(), count(|each| each.has_settled));
        println!(
            "  {} inside their range, and {} with a missed mode",
            count(|each| each.is_inside),
            count(|each| each.has_missed_mode)
        );
        println!("  {} off by over 1 nat with no warning", count(|each| each.error.abs() > 1.0 && !each.has_warning));
        println!("  mean error {:+.3} ± {:.3}, the worst {worst:.2}", mean.value, mean.standard_error.unwrap());
    }
}
