//! The tables that only translations and locales other than English need, by their path under `src/`.
//!
//! `language_files.txt` lists them. Natively they are compiled in. The wasm module leaves them to `languages.bin`,
//! which the package installs before the first job that needs it.

const PATHS: &str = include_str!("language_files.txt");

#[cfg(not(target_arch = "wasm32"))]
fn files() -> &'static [&'static [u8]] {
    include!(concat!(env!("OUT_DIR"), "/language_files.rs"))
}

#[cfg(target_arch = "wasm32")]
static INSTALLED: std::sync::OnceLock<Vec<&'static [u8]>> = std::sync::OnceLock::new();

#[cfg(target_arch = "wasm32")]
fn files() -> &'static [&'static [u8]] {
    INSTALLED.get().map_or(&[], Vec::as_slice)
}

/// Whether they can be read yet.
#[cfg(target_arch = "wasm32")]
pub(crate) fn are_installed() -> bool {
    INSTALLED.get().is_some()
}

/// Keeps `archive`, which is each file in order after its length in four bytes. False if it is anything else.
#[cfg(target_arch = "wasm32")]
pub(crate) fn install(archive: Vec<u8>) -> bool {
    let mut rest: &[u8] = archive.leak();
    let mut files = Vec::new();
    while let Some((length, tail)) = rest.split_first_chunk() {
        let Some((file, tail)) = tail.split_at_checked(u32::from_le_bytes(*length) as usize) else { return false };
        files.push(file);
        rest = tail;
    }
    rest.is_empty() && files.len() == PATHS.lines().count() && INSTALLED.set(files).is_ok()
}

/// A file's content. A path that is not listed, or a job that did not ask for the files, is a bug.
pub(crate) fn bytes(path: &str) -> &'static [u8] {
    PATHS.lines().zip(files()).find(|(listed, _)| *listed == path).expect("a listed, installed language file").1
}

/// A text file's content.
pub(crate) fn text(path: &str) -> &'static str {
    str::from_utf8(bytes(path)).expect("a language file in UTF-8")
}
