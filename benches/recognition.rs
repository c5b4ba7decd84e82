//! How well a recipe with label units recognises and dreams, on thresholded MNIST.
//! Usage: cargo bench --bench recognition -- WHAT PRESET [SETTING=VALUE…]
//!   validate   trains on the first 50,000 training digits and scores on the last 10,000: for choosing a recipe
//!   test       trains on all 60,000 and scores on the test set: for reporting one
//! A setting is for the top layer, unless it is the seed or has a name such as layer1.rate.

#[cfg(not(target_arch = "wasm32"))]
#[path = "../tests/engine/common/mod.rs"]
mod common;

#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    use common::{judge::Judge, mnist, seeded};
    use rbm_lab::{learn::Trainer, measure::Accuracy, model::Net, settings::preset_layers, try_it::imagine};

    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [what, preset, given @ ..] = &arguments[..] else { return eprintln!("see the top of benches/recognition.rs") };
    let all = mnist("train");
    let part = |rows: std::ops::Range<usize>| all.clone().keep(rows.collect()).unwrap();
    let (training, scored) =
        if what == "test" { (part(0..60_000), mnist("t10k")) } else { (part(0..50_000), part(50_000..60_000)) };

    let (layers, start, mut net) = (preset_layers(preset).unwrap(), std::time::Instant::now(), None::<Net>);
    for (settings, number) in layers.iter().zip(1..) {
        let prefix = if number == layers.len() { String::new() } else { format!("layer{number}.") };
        let own =
            given.iter().filter_map(|pair| pair.strip_prefix(&prefix).or(pair.starts_with("seed=").then_some(pair)));
        let settings =
            settings.with(own.filter_map(|pair| pair.split_once('=')).filter(|pair| !pair.0.contains('.'))).unwrap();
        let data = training.clone().for_training(&settings).unwrap();
        let encoder = data.new_encoder(net.as_ref(), settings.label_units).unwrap();
        let mut trainer = Trainer::new(data.encoded(encoder).unwrap().into(), settings.clone()).unwrap();
        (0..settings.fade_to).for_each(|_| drop(trainer.update(0).unwrap()));
        net = Some(rbm_lab::model::Net { encoder: trainer.data().encoder(), top: trainer.rbm().clone() });
    }
    let (net, seconds) = (net.unwrap(), start.elapsed().as_secs());

    let error = 100.0 - Accuracy::of(&net, &scored, usize::MAX).unwrap().correct.value;
    let judge = Judge::new(&training);
    let as_asked = |class: usize| {
        let random = &mut seeded(class as u32);
        let dreams = imagine(&net, 50, 1000, Some(class), random.split());
        judge.answers(&random.sample(&dreams)).into_iter().filter(|&answer| usize::from(answer) == class).count()
    };
    let dreams = (0..10).map(as_asked).sum::<usize>() as f64 / 5.0;
    println!("{arguments:?}: {seconds} s, error {error:.2}%, {dreams:.1}% of 500 dreams as asked");
}
