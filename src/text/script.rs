//! Writing systems, and the languages that use them.

/// A writing system.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its own name")]
pub enum Script {
    Latin,
    Greek,
    Cyrillic,
    Armenian,
    Hebrew,
    Arabic,
    Devanagari,
    Bengali,
    Tamil,
    Telugu,
    Thai,
    Georgian,
    Kana,
    Han,
    Hangul,
}

/// In the order of [`Script`]: each one's block of letters, and its languages with the likeliest first.
const SCRIPTS: [(Script, char, char, &str); Script::COUNT] = [
    (
        Script::Latin,
        'À',
        '\u{24F}',
        "en de fr es it pt nl pl cs sk sl hr bs sr ro hu fi et lv lt sv da no nb nn is tr id ms vi ca eu gl",
    ),
    (Script::Greek, '\u{370}', '\u{3FF}', "el"),
    (Script::Cyrillic, '\u{400}', '\u{52F}', "ru uk be bg mk sr kk ky mn tg tt"),
    (Script::Armenian, '\u{531}', '\u{587}', "hy"),
    (Script::Hebrew, '\u{5D0}', '\u{5F2}', "he yi"),
    (Script::Arabic, '\u{620}', '\u{6FF}', "ar fa ur ps ckb ug"),
    (Script::Devanagari, '\u{900}', '\u{97F}', "hi mr ne sa"),
    (Script::Bengali, '\u{980}', '\u{9FE}', "bn"),
    (Script::Tamil, '\u{B82}', '\u{BFA}', "ta"),
    (Script::Telugu, '\u{C00}', '\u{C7F}', "te"),
    (Script::Thai, '\u{E01}', '\u{E4E}', "th"),
    (Script::Georgian, '\u{10A0}', '\u{10FF}', "ka"),
    (Script::Kana, '\u{3041}', '\u{30FF}', "ja"),
    (Script::Han, '\u{3400}', '\u{9FFF}', "zh ja ko yue"),
    (Script::Hangul, '\u{AC00}', '\u{D7A3}', "ko"),
];

impl Script {
    /// How many there are.
    pub const COUNT: usize = Self::Hangul as usize + 1;

    /// Each of them, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        SCRIPTS.iter().map(|&(script, ..)| script)
    }

    /// The script of a letter, if it is one of these.
    pub fn of(c: char) -> Option<Self> {
        let script = match c {
            '\0'..='\x7F' | '\u{1E00}'..='\u{1EFF}' => Self::Latin,
            _ => SCRIPTS.iter().find(|&&(_, first, last, _)| (first..=last).contains(&c))?.0,
        };
        c.is_alphabetic().then_some(script)
    }

    /// The ISO 639 codes of its languages, the likeliest first.
    pub fn languages(self) -> impl Iterator<Item = &'static str> {
        SCRIPTS[self as usize].3.split(' ')
    }

    /// The scripts that a language is written in; none if it is not known.
    pub fn used_by(language: &str) -> Vec<Self> {
        Self::all().filter(|script| script.languages().any(|code| code == language)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Script;

    #[test]
    fn the_table_follows_the_order_of_the_scripts() {
        assert!(Script::all().enumerate().all(|(index, script)| script as usize == index));
    }

    #[test]
    fn a_language_may_have_several_scripts() {
        assert_eq!(Script::used_by("sr"), [Script::Latin, Script::Cyrillic]);
        assert_eq!(['ǆ', 'ব', '×', '7'].map(Script::of), [Some(Script::Latin), Some(Script::Bengali), None, None]);
    }
}
