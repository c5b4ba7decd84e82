//! Other programs' models.

use rbm_lab::import::{Cause, convert_model};
use rbm_lab::model::PlainRbm;
use rbm_lab::store::read_model;

use crate::support::*;

fn opened(bytes: &[u8], reading: Option<usize>) -> Result<PlainRbm, Cause> {
    let converted = convert_model(file("model", bytes), reading).map_err(|refusal| refusal.cause)?;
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
        let found = opened(&bytes(name), None).or_else(|cause| {
            let Cause::WhichReading { readings } = &cause else { return Err(cause) };
            opened(&bytes(name), readings.iter().position(|reading| reading.visible == 9).map(|index| index + 1))
        });
        assert_eq!(found.as_ref(), Ok(&ours), "{name}");
    }
}

#[test]
fn a_square_model_is_settled_by_its_names_or_else_by_a_question() {
    let named = |[weights, first, second]: [&str; 3]| {
        npz(&[(weights, &[2, 2], &[1.0, -2.0, 3.0, 4.0]), (first, &[2], &[5.0, 6.0]), (second, &[2], &[7.0, 8.0])])
    };
    let hintons = opened(&named(["vishid.npy", "hidbiases.npy", "visbiases.npy"]), None).unwrap();
    assert_eq!((hintons.weights, hintons.visible_bias), (vec![vec![1.0, 3.0], vec![-2.0, 4.0]], vec![7.0, 8.0]));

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
