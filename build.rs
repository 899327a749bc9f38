//! Lists the files that `base::language_files` compiles in.

use std::path::PathBuf;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let include = |path| format!(r#"include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/{path}")),"#);
    let files: String = include_str!("src/base/language_files.txt").lines().map(include).collect();
    let out_dir = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    std::fs::write(out_dir.join("language_files.rs"), format!("&[{files}]"))
}
