use js_sys::Object;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, text_entries, to_js};
use crate::Error;
use crate::settings::{Method, PRESETS, Range, Settings, preset, preset_layers};

#[wasm_bindgen(typescript_custom_section)]
const SETTINGS_INPUT: &str = "
/** Any of the settings, as values or as text from a link, a field or a flag. */
export type SettingsInput = { [Name in keyof Settings]?: Settings[Name] | string | undefined };
/** The DOM has a `Range` too. */
export type SettingRange = Range;";

pub fn settings_from(input: &Object) -> JsResult<Settings> {
    Ok(Settings::default().with(text_entries(input)?)?)
}

/// Read by hand, because serde's code for a tagged enum would add 3% to the download.
fn range_from(value: JsValue) -> JsResult<Range> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Fields {
        kind: String,
        min: f64,
        max: f64,
        options: Vec<String>,
    }
    let Fields { kind, min, max, options } = from_js(value)?;
    Ok(match &kind[..] {
        "whole" => Range::Whole { min, max },
        "whole-or-all" => Range::WholeOrAll { min, max },
        "number" => Range::Number { min, max },
        "choice" => Range::Choice { options },
        "switch" => Range::Switch,
        "digits" => Range::Digits,
        "name" => Range::Name,
        _ => return Err(js_sys::TypeError::new("that is no kind of range").into()),
    })
}

/// Checks `input` and fills in the rest, from the preset if one is named and otherwise from the defaults.
#[wasm_bindgen(js_name = resolveSettings, unchecked_return_type = "Settings")]
pub fn resolve_settings(
    #[wasm_bindgen(unchecked_param_type = "SettingsInput")] input: &Object,
    preset_name: Option<String>,
) -> JsResult<JsValue> {
    let base = preset_name.as_deref().map_or(Ok(Settings::default()), preset)?;
    to_js(&base.with(text_entries(input)?)?)
}

/// Whether the method and the sampler of these settings can work in int16.
#[wasm_bindgen(js_name = allowInt16)]
pub fn allow_int16(#[wasm_bindgen(unchecked_param_type = "SettingsInput")] input: &Object) -> JsResult<bool> {
    Ok(Settings::default().with(text_entries(input)?)?.allow_int16())
}

/// The settings of each of a preset's layers, from the pixels upwards.
#[wasm_bindgen(js_name = presetLayers, unchecked_return_type = "Settings[]")]
pub fn layers_of_preset(name: &str) -> JsResult<JsValue> {
    to_js(&preset_layers(name)?)
}

#[wasm_bindgen(js_name = settingSpecs, unchecked_return_type = "SettingSpec[]")]
pub fn setting_specs() -> JsResult<JsValue> {
    to_js(&Settings::specs())
}

/// What a method is and allows. Ask this, and do not test a method by name.
#[wasm_bindgen(js_name = methodSpec, unchecked_return_type = "MethodSpec")]
pub fn method_spec(#[wasm_bindgen(unchecked_param_type = "Method")] method: &str) -> JsResult<JsValue> {
    to_js(&Method::range().read::<Method>("method", method)?.spec())
}

#[wasm_bindgen(js_name = settingRange, unchecked_return_type = "SettingRange")]
pub fn setting_range(#[wasm_bindgen(unchecked_param_type = "keyof Settings")] name: String) -> JsResult<JsValue> {
    let spec = Settings::specs().into_iter().find(|spec| spec.name == name);
    to_js(&spec.ok_or(Error::UnknownSetting { name })?.range)
}

#[wasm_bindgen(js_name = presetNames)]
pub fn preset_names() -> Vec<String> {
    PRESETS.iter().map(|(name, _)| name.to_string()).collect()
}

/// Gives a value that is not a setting, such as a pace or a port, the same check and the same message.
#[wasm_bindgen(js_name = checkValue)]
pub fn check_value(
    name: &str,
    text: &str,
    #[wasm_bindgen(unchecked_param_type = "SettingRange")] range: JsValue,
) -> JsResult<String> {
    Ok(range_from(range)?.read(name, text)?)
}

#[wasm_bindgen(js_name = describeRange)]
pub fn describe_range(#[wasm_bindgen(unchecked_param_type = "SettingRange")] range: JsValue) -> JsResult<String> {
    Ok(range_from(range)?.to_string())
}

/// A seed from the operating system or the browser, short enough to read out to a class.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> JsResult<u32> {
    let entropy = getrandom::u32().map_err(|error| Error::NoEntropy { reason: error.to_string() })?;
    Ok(entropy % 1_000_000)
}

#[wasm_bindgen(js_name = engineVersion)]
pub fn engine_version() -> u32 {
    crate::ENGINE_VERSION
}
