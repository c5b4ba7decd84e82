//! Runs a compiled test in a browser. `wasm-pack test` has cargo start this in place of the test itself.

fn main() -> anyhow::Result<()> {
    wasm_bindgen_cli::wasm_bindgen_test_runner::run_cli_with_args(std::env::args_os())
}
