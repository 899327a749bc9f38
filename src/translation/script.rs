//! Writing systems, and the languages that use them.

/// The languages of each script but Latin. Serbian is written in two.
const LANGUAGES: [(Script, &str); 9] = [
    (Script::Cyrillic, "ru uk be bg mk sr kk ky mn tg tt"),
    (Script::Greek, "el"),
    (Script::Hebrew, "he yi"),
    (Script::Arabic, "ar fa ur ps ckb ug"),
    (Script::Devanagari, "hi mr ne sa"),
    (Script::Thai, "th"),
    (Script::Han, "zh ja ko yue"),
    (Script::Kana, "ja"),
    (Script::Hangul, "ko"),
];

const LATIN_LANGUAGES: &str =
    "en de fr es it pt nl pl cs sk sl hr bs sr ro hu fi et lv lt sv da no nb nn is tr id ms vi ca eu gl";

/// A writing system.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Script {
    Latin,
    Greek,
    Cyrillic,
    Hebrew,
    Arabic,
    Devanagari,
    Thai,
    Han,
    Kana,
    Hangul,
}

impl Script {
    /// The script of a letter, if it is one of these.
    pub fn of(c: char) -> Option<Self> {
        let script = match c {
            'A'..='Z' | 'a'..='z' => return Some(Self::Latin),
            'À'..='\u{24F}' | '\u{1E00}'..='\u{1EFF}' => Self::Latin,
            '\u{370}'..='\u{3FF}' => Self::Greek,
            '\u{400}'..='\u{52F}' => Self::Cyrillic,
            '\u{5D0}'..='\u{5F2}' => Self::Hebrew,
            '\u{620}'..='\u{6FF}' => Self::Arabic,
            '\u{900}'..='\u{97F}' => Self::Devanagari,
            '\u{E01}'..='\u{E4E}' => Self::Thai,
            '\u{3041}'..='\u{30FF}' => Self::Kana,
            '\u{3400}'..='\u{9FFF}' => Self::Han,
            '\u{AC00}'..='\u{D7A3}' => Self::Hangul,
            _ => return None,
        };
        c.is_alphabetic().then_some(script)
    }

    /// The scripts that a language is written in; none if it is not known.
    pub fn used_by(language: &str) -> Vec<Self> {
        let all = LANGUAGES.into_iter().chain([(Self::Latin, LATIN_LANGUAGES)]);
        all.filter(|(_, languages)| languages.split(' ').any(|code| code == language))
            .map(|(script, _)| script)
            .collect()
    }
}
