//! wasm-pack asks this command for its version, and then takes the test runner from the same folder.

fn main() -> anyhow::Result<()> {
    wasm_bindgen_cli::wasm_bindgen::run_cli_with_args(std::env::args_os())
}
