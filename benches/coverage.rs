//! How near the estimate of log Z comes to the exact value, on trained models that are small enough to have one.
//! Usage: cargo bench --bench coverage

#[cfg(not(target_arch = "wasm32"))]
#[path = "../tests/engine/common/mod.rs"]
mod common;

#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    use common::{mnist, seeded, trainer_on};
    use rbm_lab::data::bars_and_stripes;
    use rbm_lab::measure::exact::log_z;
    use rbm_lab::measure::{Annealing, AnnealingSchedule, Figure, Partition, finish};
    use rbm_lab::sample::{Base, Tempered};

    const SCHEDULES: [(&str, AnnealingSchedule); 2] = [
        ("eval", AnnealingSchedule { steps: 10_000, runs: 64 }),
        ("chart", AnnealingSchedule { steps: 2000, runs: 32 }),
    ];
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
    // For each schedule: the errors of plain AIS and of the whole estimate, whether the range held, and any warning.
    let mut outcomes = [const { Vec::new() }; 2];
    for (data, settings, stops) in runs {
        let mut trainer = trainer_on(data.clone(), settings);
        for (done, stop) in [0].into_iter().chain(stops).zip(stops) {
            (done..stop).for_each(|_| drop(trainer.update(0).unwrap()));
            let rbm = trainer.rbm();
            let truth = log_z(&rbm.into()).unwrap();
            println!("{settings}, update {stop}: log Z is {truth:.2}");
            for ((name, schedule), outcomes) in SCHEDULES.into_iter().zip(&mut outcomes) {
                let models = Tempered { rbm, base: &Base::of_data(&data.column_means(), rbm) };
                let mut annealing = Annealing { models, random: &mut seeded(1) };
                let plain = finish(async |progress| annealing.forward(schedule, progress).await).log_mass() - truth;
                let found =
                    finish(async |progress| Partition::annealed(rbm, data, schedule, &mut seeded(1), progress).await);
                let Figure { value, low, high, .. } = found.log_z.into();
                let [error, low, high] = [value, low.unwrap(), high.unwrap()].map(|end| end - truth);
                println!(
                    "  {name:5} plain {plain:+6.2}, with modes {error:+6.2} ({low:+.2} to {high:+.2}) {:.2?}",
                    found.doubts
                );
                outcomes.push((plain.abs(), error.abs(), low <= 0.0 && high >= 0.0, !found.doubts.is_empty()));
            }
        }
    }
    for ((name, _), outcomes) in SCHEDULES.into_iter().zip(outcomes) {
        let count = |holds: fn(&&(f64, f64, bool, bool)) -> bool| outcomes.iter().filter(holds).count();
        let worst = |error: fn(&(f64, f64, bool, bool)) -> f64| outcomes.iter().map(error).fold(0.0, f64::max);
        println!("{name}: {} models", outcomes.len());
        println!("  plain AIS: {} within 1 nat, the worst off by {:.2}", count(|o| o.0 <= 1.0), worst(|o| o.0));
        println!("  with modes: {} within 1 nat, the worst off by {:.2}", count(|o| o.1 <= 1.0), worst(|o| o.1));
        println!(
            "  {} inside their range; {} off by more with no warning",
            count(|o| o.2),
            count(|o| o.1 > 1.0 && !o.3)
        );
    }
}
