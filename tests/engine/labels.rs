//! Label units and stacks, each against the plain model in float64.

use std::rc::Rc;

use crate::common::judge::Judge;
use crate::common::*;
use rbm_lab::Error;
use rbm_lab::data::Dataset;
use rbm_lab::learn::{State, Trainer};
use rbm_lab::measure::exact::state_units;
use rbm_lab::measure::{Accuracy, log_sum_exp, mean};
use rbm_lab::model::plain::dot;
use rbm_lab::model::{Encoder, Net, PlainRbm, Rbm};
use rbm_lab::store::{read_net, write_net};
use rbm_lab::try_it::imagine;

const CLASSES: usize = 3;

fn labelled_noise(rows: usize, pixels: usize) -> Dataset {
    let labels = Some((0..rows).map(|row| 2 * (row % CLASSES) as u8).collect());
    Dataset { labels, ..Dataset::from_bits(seeded(1).noise(rows, pixels), None) }
}

fn trainer_for(set: &Dataset, below: Option<&Net>, text: &str) -> rbm_lab::Result<Trainer> {
    let settings = settings(text);
    let set = set.clone().for_training(&settings)?;
    let encoder = set.new_encoder(below, settings.label_units)?;
    Trainer::new(Rc::new(set.encoded(encoder)?), settings)
}

fn net_of(trainer: &Trainer) -> Net {
    Net { encoder: trainer.data().encoder(), top: trainer.rbm().clone() }
}

/// −F(v, y) for each label.
fn label_scores(model: &PlainRbm, code: &[f64]) -> Vec<f64> {
    let with_label =
        |class| code.iter().copied().chain((0..CLASSES).map(|unit| f64::from(unit == class))).collect::<Vec<_>>();
    (0..CLASSES).map(|class| -model.free_energy(&with_label(class))).collect()
}

fn random_stack() -> (Net, [PlainRbm; 3]) {
    let random = &mut seeded(2);
    let plain =
        [(37, 41), (41, 30), (30 + CLASSES, 35)].map(|(visible, hidden)| random_model(visible, hidden, 0.7, random));
    let encoder = Encoder {
        layers: plain[..2].iter().map(|layer| Rbm::from(layer).into()).collect(),
        classes: ["0", "2", "4"].map(String::from).into(),
    };
    (Net { encoder, top: (&plain[2]).into() }, plain)
}

#[test]
fn a_stack_s_answers_are_those_of_the_plain_layers() {
    let ((net, [first, second, top]), set) = (random_stack(), labelled_noise(5, 37));
    let ascent = net.ascend(&set.bits);
    let (features, rebuilt, labelling) =
        (ascent.features().to_row_major(), ascent.reconstructions().to_row_major(), ascent.labelling.as_ref().unwrap());
    let widened = |values: &[f32]| values.iter().copied().map(f64::from).collect::<Vec<_>>();
    for (row, pixels) in as_floats(&set.bits).iter().enumerate() {
        let code = second.p_hidden_given(&first.p_hidden_given(pixels));
        let scores = label_scores(&top, &code);
        let log_total = log_sum_exp(scores.iter().copied());
        assert_all_close(&[ascent.free_energies()[row]], &[-log_total], 1e-3, "free energy");
        let mut hidden = vec![0.0; 35];
        for (class, score) in scores.iter().enumerate() {
            let probability = (score - log_total).exp();
            assert_all_close(&[labelling.probability(row, class)], &[probability], 1e-4, "P(y|v)");
            let visible: Vec<f64> =
                code.iter().copied().chain((0..CLASSES).map(|unit| f64::from(unit == class))).collect();
            hidden.iter_mut().zip(top.p_hidden_given(&visible)).for_each(|(sum, p)| *sum += probability * p);
        }
        assert_all_close(&widened(&features[35 * row..][..35]), &hidden, 1e-4, "features");
        let down = first.p_visible_given(&second.p_visible_given(&top.p_visible_given(&hidden)[..30]));
        assert_all_close(&widened(&rebuilt[37 * row..][..37]), &down, 1e-4, "reconstruction");
    }
}

#[test]
fn recognition_follows_the_slope_of_log_p_of_the_label() {
    let set = labelled_noise(7, 34);
    let mut trainer =
        trainer_for(&set, None, "labelUnits=true recognition=1 hidden=3 batch=all centring=false initialSpread=1")
            .unwrap();
    let model = PlainRbm::from(trainer.rbm());
    trainer.update(1).unwrap();
    let objective = |model: &PlainRbm| {
        let of_row = |(row, pixels): (usize, &Vec<f64>)| {
            let scores = label_scores(model, pixels);
            scores[row % CLASSES] - log_sum_exp(scores.into_iter())
        };
        mean(&as_floats(&set.bits).iter().enumerate().map(of_row).collect::<Vec<_>>())
    };
    let slope = |index: usize| {
        let [up, down] = [1e-5, -1e-5].map(|nudge| {
            let mut moved = model.clone();
            let PlainRbm { weights, visible_bias, hidden_bias } = &mut moved;
            *weights.iter_mut().flatten().chain(visible_bias).chain(hidden_bias).nth(index).unwrap() += nudge;
            objective(&moved)
        });
        (up - down) / 2e-5
    };
    let slopes: Vec<f64> = (0..flatten(&model).len()).map(slope).collect();
    assert!(slopes.iter().any(|slope| slope.abs() > 0.05));
    assert_all_close(&flatten_gradient(trainer.gradient()), &slopes, 1e-5, "gradient");
}

#[test]
fn a_mixed_gradient_lies_between_the_two_and_is_still_positive_minus_negative() {
    let set = labelled_noise(20, 34);
    let [generative, mixed, recognising] = [0.0, 0.25, 1.0].map(|share| {
        let mut trainer =
            trainer_for(&set, None, &format!("labelUnits=true recognition={share} hidden=5 initialSpread=1")).unwrap();
        let (record, offsets) = (trainer.update(1).unwrap(), &trainer.state().offsets);
        let [positive, negative] = record.unit_statistics(2, offsets.hidden[2], &offsets.visible);
        for ((positive, negative), gradient) in positive.iter().zip(negative).zip(trainer.gradient().weights.column(2))
        {
            assert!((positive - negative - gradient).abs() < 1e-5, "share {share}");
        }
        flatten_gradient(trainer.gradient())
    });
    let between: Vec<f64> = generative.iter().zip(&recognising).map(|(a, b)| 0.75 * a + 0.25 * b).collect();
    assert_all_close(&mixed, &between, 1e-5, "mixed");
}

#[test]
fn an_upper_layer_learns_from_fresh_codes_with_their_own_labels() {
    let (set, below) = (labelled_noise(3, 6), random_model(6, 4, 1.5, &mut seeded(3)));
    let mut trainer = trainer_for(&set, Some(&Rbm::from(&below).into()), "labelUnits=true hidden=2 rate=0").unwrap();
    let mut sums = [[0.0; 4]; CLASSES];
    const DRAWS: usize = 4000;
    for _ in 0..DRAWS {
        for row in as_floats(&trainer.update(0).unwrap().data.visible) {
            assert_eq!(row[4..].iter().sum::<f64>(), 1.0);
            let class = row[4..].iter().position(|&on| on == 1.0).unwrap();
            sums[class].iter_mut().zip(&row).for_each(|(sum, on)| *sum += on / DRAWS as f64);
        }
    }
    for (found, pixels) in sums.iter().zip(as_floats(&set.bits)) {
        assert_all_close(found, &below.p_hidden_given(&pixels), 5.0 * 0.5 / (DRAWS as f64).sqrt(), "code");
    }
}

#[test]
fn a_frozen_top_gives_its_hidden_units_their_mean_input_over_the_labels() {
    let (net, [.., top]) = random_stack();
    let frozen = PlainRbm::from(&*net.frozen()[2]);
    let code = as_floats(&seeded(3).noise(1, 30)).remove(0);
    let input = |model: &PlainRbm, unit: usize, v: &[f64]| model.hidden_bias[unit] + dot(&model.weights[unit], v);
    for unit in 0..35 {
        let with_label =
            |class: usize| input(&top, unit, &[code.clone(), state_units(1usize << class, CLASSES)].concat());
        let expected = mean(&(0..CLASSES).map(with_label).collect::<Vec<_>>());
        assert_all_close(&[input(&frozen, unit, &code)], &[expected], 1e-5, "input");
    }
}

#[test]
fn label_units_move_to_the_top_and_a_fourth_layer_is_refused() {
    let set = labelled_noise(9, 6);
    let mut net = net_of(&trainer_for(&set, None, "labelUnits=true hidden=5").unwrap());
    for layers in 1..3 {
        net = net_of(&trainer_for(&set, Some(&net), "labelUnits=true hidden=5").unwrap());
        assert_eq!((net.encoder.layers.len(), net.pixels(), net.top.visible().units()), (layers, 6, 5 + CLASSES));
    }
    assert!(matches!(trainer_for(&set, Some(&net), ""), Err(Error::OverLimit { size: 4, limit: 3, .. })));
}

#[test]
fn what_cannot_work_is_refused_by_its_cause() {
    let (set, (net, _)) = (labelled_noise(9, 6), random_stack());
    let refusal = |set: &Dataset, below, text| trainer_for(set, below, text).unwrap_err();
    assert_eq!(
        refusal(&Dataset { labels: None, ..set.clone() }, None, "labelUnits=true"),
        Error::NeedsLabels { found: 0 }
    );
    assert_eq!(refusal(&set, None, "labelUnits=true digits=2"), Error::NeedsLabels { found: 1 });
    assert_eq!(refusal(&set, None, "recognition=0.5"), Error::NeedsLabelUnits);
    assert_eq!(refusal(&set, Some(&net), ""), Error::WidthMismatch { model: 37, data: 6 });
    assert!(net.class_called("3").unwrap_err().to_string().ends_with("it has 0, 2, 4"));
}

#[test]
fn only_a_net_with_more_than_one_plain_rbm_gets_the_new_format() {
    let (net, _) = random_stack();
    let [whole, plain] = [&net.encoder, &Encoder::default()].map(|encoder| write_net(encoder, &net.top).unwrap());
    assert_eq!(read_net(&whole).unwrap(), net);
    for (file, version) in [(whole, 2), (plain, 1)] {
        assert!(String::from_utf8_lossy(&file).contains(&format!(r#""rbm_lab_format":"{version}""#)));
    }
    let misfit = Encoder { layers: net.encoder.layers[..1].into(), ..net.encoder.clone() };
    assert!(matches!(read_net(&write_net(&misfit, &net.top).unwrap()), Err(Error::DamagedModel { .. })));
}

#[test]
fn a_resumed_stack_goes_on_bit_for_bit() {
    let (set, below) = (labelled_noise(30, 6), Net::from(Rbm::from(&random_model(6, 4, 1.0, &mut seeded(3)))));
    let mut straight =
        trainer_for(&set, Some(&below), "labelUnits=true recognition=0.5 method=pcd hidden=3 batch=7").unwrap();
    (0..9).for_each(|_| drop(straight.update(0).unwrap()));
    let saved = read_net(&write_net(&straight.data().encoder(), straight.rbm()).unwrap()).unwrap();
    let state = State { rbm: saved.top, ..straight.state().clone() };
    let mut resumed =
        Trainer::resume(Rc::new(set.encoded(saved.encoder).unwrap()), straight.settings().clone(), state).unwrap();
    for trainer in [&mut straight, &mut resumed] {
        (0..9).for_each(|_| drop(trainer.update(0).unwrap()));
    }
    assert_eq!(straight.state(), resumed.state());
}

#[test]
fn a_short_run_on_digits_recognises_them_and_dreams_the_class_asked_for() {
    let (training, test) = (mnist("train").keep((0..10_000).collect()).unwrap(), mnist("t10k"));
    let mut trainer =
        trainer_for(&training, None, "labelUnits=true recognition=0.5 hidden=128 method=pcd rate=0.3 fadeTo=2000")
            .unwrap();
    (0..2000).for_each(|_| drop(trainer.update(0).unwrap()));
    let (net, judge) = (net_of(&trainer), Judge::new(&training));
    let found = Accuracy::of(&net, &test, usize::MAX).unwrap();
    let right: u32 = (0..10).map(|class| found.confusion[class][class]).sum();
    assert!(right > 9000 && (found.correct.value - f64::from(right) / 100.0).abs() < 1e-9, "{right}");
    assert_eq!(found.confusion[1].iter().sum::<u32>(), 1135, "the test set's ones");
    assert!(found.mistakes.iter().all(|mistake| mistake.truth != mistake.answer && mistake.confidence > 0.5));

    let random = &mut seeded(1);
    let as_asked = |class: usize| {
        let dreams = imagine(&net, 10, 300, Some(class), random.split());
        judge.answers(&random.sample(&dreams)).into_iter().filter(|&answer| usize::from(answer) == class).count()
    };
    // By chance it would be 10 ± 3.
    let total: usize = (0..10).map(as_asked).sum();
    assert!(total > 50, "{total} of 100");
}
