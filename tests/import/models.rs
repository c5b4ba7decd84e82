//! Other programs' models.

use rbm_lab::import::{Advice, Cause, ModelHints, convert_model};
use rbm_lab::model::PlainRbm;
use rbm_lab::store::read_model;

use crate::support::*;

fn opened(bytes: &[u8], reading: Option<usize>) -> Result<PlainRbm, Cause> {
    opened_with(bytes, ModelHints { reading, ..ModelHints::default() })
}

fn for_width(columns: usize) -> ModelHints {
    ModelHints { columns: Some(columns), ..ModelHints::default() }
}

fn opened_with(bytes: &[u8], hints: ModelHints) -> Result<PlainRbm, Cause> {
    let converted = convert_model(file("model", bytes), Some(hints)).map_err(|refusal| refusal.cause)?;
    Ok((&read_model(&converted).unwrap()).into())
}

fn npz(arrays: &[(&str, &[usize], &[f32])]) -> Vec<u8> {
    let member = |&(name, sizes, values): &(_, &[usize], &[f32])| {
        (name, npy("<f4", sizes, false, &values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>()))
    };
    zip(&arrays.iter().map(member).collect::<Vec<_>>())
}

#[test]
fn each_program_s_file_holds_the_same_model() {
    let bytes = |name: &str| std::fs::read(project_path("tests/fixtures/inputs/more/models").join(name)).unwrap();
    let ours = PlainRbm::from(&read_model(&bytes("ours.safetensors")).unwrap());
    for name in ["float16.safetensors", "other-names.safetensors", "numpy.npz", "matlab.mat"] {
        assert_eq!(opened(&bytes(name), None).as_ref(), Ok(&ours), "{name}");
        assert_eq!(opened_with(&bytes(name), for_width(9)).as_ref(), Ok(&ours), "{name}");
    }
}

#[test]
fn a_square_model_is_asked_about_whatever_its_names() {
    let named = |[weights, first, second]: [&str; 3]| {
        npz(&[(weights, &[2, 2], &[1.0, -2.0, 3.0, 4.0]), (first, &[2], &[5.0, 6.0]), (second, &[2], &[7.0, 8.0])])
    };
    for names in [["vishid", "hidbiases", "visbiases"], ["weights", "hidden_bias", "visible_bias"]] {
        let Err(Cause::WhichReading { readings }) = opened_with(&named(names), for_width(2)) else {
            panic!("{names:?}")
        };
        assert_eq!((readings.len(), &readings[0].visible_bias[..]), (4, names[2]));
    }

    let nameless = named(["W.npy", "a.npy", "b.npy"]);
    let Err(Cause::WhichReading { readings }) = opened(&nameless, None) else { panic!("no question") };
    assert_eq!(readings.len(), 4);
    for (reading, number) in readings.iter().zip(1..) {
        let found = opened(&nameless, Some(number)).unwrap();
        assert_eq!(found.visible_bias[0], if reading.visible_bias == "a" { 5.0 } else { 7.0 });
        assert_eq!(found.weights[0][1], if reading.rows_are_hidden { -2.0 } else { 3.0 });
    }
}

#[test]
fn bfloat16_is_read() {
    let header = br#"{"W":{"dtype":"BF16","shape":[1,2],"data_offsets":[0,4]},
        "vbias":{"dtype":"BF16","shape":[2],"data_offsets":[4,8]},"hbias":{"dtype":"BF16","shape":[1],"data_offsets":[8,10]}}"#;
    // It is the upper half of a float32.
    let body = [1.5f32, -2.0, 0.25, 3.0, -8.0].map(|value| ((value.to_bits() >> 16) as u16).to_le_bytes()).concat();
    let found = opened(&[&(header.len() as u64).to_le_bytes()[..], header, &body].concat(), None).unwrap();
    assert_eq!(
        (found.weights, found.visible_bias, found.hidden_bias),
        (vec![vec![1.5, -2.0]], vec![0.25, 3.0], vec![-8.0])
    );
}

#[test]
fn data_is_not_taken_for_a_model() {
    let set = npz(&[
        ("x.npy", &[2, 3], &[0.0, 1.0, 1.0, 1.0, 0.0, 0.0]),
        ("y.npy", &[2], &[3.0, 7.0]),
        ("mean.npy", &[3], &[0.5; 3]),
    ]);
    for bytes in [&set[..], b"0,1\n1,0\n", b"", &[7, 0, 200, 1]] {
        assert_eq!(opened(bytes, None), Err(Cause::NoModel));
    }
}

#[test]
fn the_data_s_width_settles_which_layer_is_visible_unless_the_names_disagree() {
    let weights = [1.0, -2.0, 3.0, 4.0, 5.0, 6.0];
    let named =
        |[three, two]: [&str; 2]| npz(&[("w", &[3, 2], &weights), (three, &[3], &[0.0; 3]), (two, &[2], &[1.0; 2])]);
    assert_eq!(opened_with(&named(["a", "b"]), for_width(2)).unwrap().visible_bias, [1.0; 2]);
    assert_eq!(opened_with(&named(["a", "b"]), for_width(3)).unwrap().visible_bias, [0.0; 3]);
    let Err(Cause::WhichReading { readings }) = opened_with(&named(["vbias", "hbias"]), for_width(2)) else { panic!() };
    assert_eq!(readings.iter().map(|reading| reading.visible).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn a_model_in_another_format_gets_advice_that_fits() {
    let torch = zip(&[("model/data.pkl", vec![0x80, 2, 0])]);
    for bytes in [&torch[..], b"\x80\x04\x95", b"\x89HDF\r\n"] {
        assert!(matches!(opened(bytes, None), Err(Cause::ForeignFormat { advice: Advice::Python, .. })));
    }
}
