//! `veracade-bindgen INPUT.wasm OUT_DIR NAME [--keep-names]` writes `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm`.
//!
//! The bindings must come from the very wasm-bindgen version that the module was compiled with. As a member of the
//! workspace this tool shares its lockfile, which an installed `wasm-bindgen` command does not.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, out_dir, name, flags @ ..] = arguments.as_slice() else {
        return Err("usage: veracade-bindgen INPUT.wasm OUT_DIR NAME [--keep-names]".into());
    };
    let keep_names = flags.iter().any(|flag| flag == "--keep-names");
    Bindgen::new()
        .input_path(input)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(!keep_names)
        .remove_producers_section(true)
        .generate(out_dir)?;
    Ok(())
}
