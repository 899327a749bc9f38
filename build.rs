//! Writes the tables of `text::unicode` and `language_files`.

use std::path::PathBuf;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// These decompose by arithmetic.
const HANGUL_SYLLABLES: std::ops::RangeInclusive<char> = '\u{AC00}'..='\u{D7A3}';

fn main() -> std::io::Result<()> {
    let out_dir = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    println!("cargo::rerun-if-changed=build.rs");
    std::fs::write(out_dir.join("unicode.rs"), unicode_tables())?;
    std::fs::write(out_dir.join("language_files.rs"), language_files())
}

fn language_files() -> String {
    let include = |path| format!(r#"include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/{path}")),"#);
    format!("&[{}]", include_str!("src/language_files.txt").lines().map(include).collect::<String>())
}

/// The data of the `unicode-normalization` crate in sorted order, which compresses far better than its hashed tables.
fn unicode_tables() -> String {
    let mut decomposing = Vec::new();
    let mut decompositions = Vec::new();
    for c in ('\0'..=char::MAX).filter(|c| !HANGUL_SYLLABLES.contains(c)) {
        let mut parts = String::new();
        decompose_compatible(c, |part| parts.push(part));
        if !parts.chars().eq([c]) {
            decomposing.push(c);
            decompositions.push(parts);
        }
    }
    let marks = ranges(('\0'..=char::MAX).filter(|&c| is_combining_mark(c)));
    format!(
        "static MARKS: &[(char, char)] = &{marks:?};
        static DECOMPOSING: &[(char, char)] = &{:?};
        static DECOMPOSITIONS: &str = {:?};",
        ranges(decomposing),
        decompositions.join("\n"),
    )
}

/// The first and last of each run of consecutive characters.
fn ranges(characters: impl IntoIterator<Item = char>) -> Vec<(char, char)> {
    let mut ranges: Vec<(char, char)> = Vec::new();
    for c in characters {
        match ranges.last_mut() {
            Some((_, last)) if u32::from(*last) + 1 == u32::from(c) => *last = c,
            _ => ranges.push((c, c)),
        }
    }
    ranges
}
