//! Words before and after a name that are often left out. Each function takes a folded word.

crate::word_sets!("words.txt": HONORIFICS, LEGAL_FORMS, PERSONAL_SUFFIXES);

/// A number for the legal form that ends a company's name, the same for "Ltd" and "Limited".
pub fn legal_form(word: &str) -> Option<usize> {
    LEGAL_FORMS.line_of(word)
}

/// Whether it stands before a person's name: "Dr".
pub fn is_honorific(word: &str) -> bool {
    HONORIFICS.contains(word)
}

/// Whether it stands after a person's name: "Jr", "PhD".
pub fn is_personal_suffix(word: &str) -> bool {
    PERSONAL_SUFFIXES.contains(word)
}

/// Whether it stands after the name of a person or a company.
pub fn is_suffix(word: &str) -> bool {
    is_personal_suffix(word) || legal_form(word).is_some()
}
