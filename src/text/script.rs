//! Writing systems.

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

/// In the order of [`Script`]: each one's block of letters.
const SCRIPTS: [(Script, char, char); Script::COUNT] = [
    (Script::Latin, 'À', '\u{24F}'),
    (Script::Greek, '\u{370}', '\u{3FF}'),
    (Script::Cyrillic, '\u{400}', '\u{52F}'),
    (Script::Armenian, '\u{531}', '\u{587}'),
    (Script::Hebrew, '\u{5D0}', '\u{5F2}'),
    (Script::Arabic, '\u{620}', '\u{6FF}'),
    (Script::Devanagari, '\u{900}', '\u{97F}'),
    (Script::Bengali, '\u{980}', '\u{9FE}'),
    (Script::Tamil, '\u{B82}', '\u{BFA}'),
    (Script::Telugu, '\u{C00}', '\u{C7F}'),
    (Script::Thai, '\u{E01}', '\u{E4E}'),
    (Script::Georgian, '\u{10A0}', '\u{10FF}'),
    (Script::Kana, '\u{3041}', '\u{30FF}'),
    (Script::Han, '\u{3400}', '\u{9FFF}'),
    (Script::Hangul, '\u{AC00}', '\u{D7A3}'),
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
            _ => SCRIPTS.iter().find(|&&(_, first, last)| (first..=last).contains(&c))?.0,
        };
        c.is_alphabetic().then_some(script)
    }
}
