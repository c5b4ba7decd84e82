//! Writes the JavaScript bindings and the type declarations of a compiled module.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = arguments.as_slice() else {
        bail!("usage: rbm-lab-bindgen MODULE.wasm FOLDER NAME");
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        // The page, its workers and Node each load the module themselves, and hand it to the bindings.
        .omit_default_module_path(true)
        .generate(folder)
}
