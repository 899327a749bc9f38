//! Yes and no, however they are written.

crate::word_sets!("words.txt": NO, YES);

/// No word for yes or no has more bytes.
const LONGEST: usize = 12;

/// What a value that is only a yes or a no says: `true`, "N", "✓".
pub fn truth(value: &str) -> Option<bool> {
    let word = Some(value.trim().trim_end_matches('\u{FE0F}')).filter(|word| word.len() <= LONGEST)?.to_lowercase();
    if YES.contains(&word) { Some(true) } else { NO.contains(&word).then_some(false) }
}

/// The same for a value that may go on with a remark: "Yes, twice", "No (closed)".
pub fn opening_truth(value: &str) -> Option<bool> {
    truth(value.split([',', '(', '-', '–', '.', ';']).next()?)
}
