//! A damaged file is refused with its reason in English, and with a code and parts from which to word it otherwise.

use rbm_lab::Error;
use rbm_lab::data::{Dataset, bars_and_stripes, idx};
use rbm_lab::store::read_model;
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::{Value, json};

#[track_caller]
fn assert_reason(error: Error, code: &str, reason: &str, detail: Value) {
    assert!(error.to_string().ends_with(reason), "{error}");
    assert_eq!(json!(error), json!({ "code": code, "reason": reason, "detail": detail }));
}

/// The refusal of a model that has these weights, and biases for three visible units and two hidden ones.
fn refusal_of(name: &str, dtype: Dtype, shape: &[usize], byte: u8) -> Error {
    let bytes = vec![byte; 4 * shape.iter().product::<usize>()];
    let tensors = [
        (name, TensorView::new(dtype, shape.into(), &bytes).unwrap()),
        ("visible_bias", TensorView::new(Dtype::F32, vec![3], &[0; 12]).unwrap()),
        ("hidden_bias", TensorView::new(Dtype::F32, vec![2], &[0; 8]).unwrap()),
    ];
    read_model(&safetensors::serialize(tensors, None).unwrap()).unwrap_err()
}

#[test]
fn a_damaged_model_has_a_reason_with_a_code() {
    let cases = [
        (
            refusal_of("W", Dtype::F32, &[2, 3], 0),
            "it has no tensor called weights",
            json!({ "code": "missing-tensor", "tensor": "weights" }),
        ),
        (
            refusal_of("weights", Dtype::I32, &[2, 3], 0),
            "weights is I32, not float32",
            json!({ "code": "wrong-type", "tensor": "weights", "found": "I32", "expected": "float32" }),
        ),
        (
            refusal_of("weights", Dtype::F32, &[6], 0),
            "weights must have 2 dimensions",
            json!({ "code": "wrong-rank", "tensor": "weights", "rank": 2 }),
        ),
        (
            refusal_of("weights", Dtype::F32, &[2, 3], 0xff),
            "weights holds NaN",
            json!({ "code": "bad-number", "tensor": "weights", "value": "NaN" }),
        ),
        (
            refusal_of("weights", Dtype::F32, &[3, 2], 0),
            "weights is [3, 2], but the biases need [hidden, visible] = [2, 3]",
            json!({ "code": "bias-mismatch", "tensor": "weights", "found": [3, 2], "needed": [2, 3] }),
        ),
        (
            read_model(b"short").unwrap_err(),
            "its length is wrong, so it was probably cut short; save or copy it again",
            json!({ "code": "cut-short" }),
        ),
        (
            read_model(b"not a model").unwrap_err(),
            "header too large",
            json!({ "code": "unreadable-header", "message": "header too large" }),
        ),
    ];
    cases.into_iter().for_each(|(error, reason, detail)| assert_reason(error, "damaged-model", reason, detail));
}

#[test]
fn damaged_data_has_a_reason_with_a_code() {
    let (one_picture, two_labels) =
        ([0, 0, 8, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 9], [0, 0, 8, 1, 0, 0, 0, 2, 4, 5]);
    let cases = [
        (Dataset::unpack(b"other"), "it does not start as a packed set does", json!({ "code": "not-packed" })),
        (
            Dataset::unpack(&bars_and_stripes(3).pack()[..30]),
            "its length differs from what its header promises",
            json!({ "code": "wrong-length" }),
        ),
        (idx::read_labelled(b"other", &[]), "it does not start with an IDX header", json!({ "code": "not-idx" })),
        (
            idx::read_labelled(&one_picture, &two_labels),
            "it has 1 pictures and 2 labels",
            json!({ "code": "label-count", "pictures": 1, "labels": 2 }),
        ),
    ];
    cases
        .into_iter()
        .for_each(|(read, reason, detail)| assert_reason(read.unwrap_err(), "damaged-data", reason, detail));
}
