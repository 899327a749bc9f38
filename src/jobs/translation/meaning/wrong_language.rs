//! Text in another language or script than was asked for.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::language_files;
use crate::jobs::translation::Side;
use crate::text::{Script, TokenKind, Word, language};

/// Words, or characters of an unspaced script, that are more than a brand or a language's name for itself.
const TELLING_WORDS: usize = 3;
const TELLING_IDEOGRAPHS: usize = 7;
/// Letters from which one language can be told from another of its script.
const TELLING_LETTERS: usize = 24;
/// Chinese characters in a row that Japanese would hardly write with no kana.
const TELLING_HAN: usize = 18;
/// In a sentence, one character may be a name, a quotation or a local variant.
const TELLING_VARIANTS: usize = 2;

/// How a text fails to be in its language, as "in fr, not de". Words that it shares with `source` show nothing.
pub(crate) fn fault(side: &Side, source: &[Word]) -> Option<String> {
    let shared: FxHashSet<&str> = source.iter().map(|word| word.term.as_str()).collect();
    let is_own = |word: &&Word| match word.kind {
        TokenKind::Word => !shared.contains(word.term.as_str()),
        kind => kind == TokenKind::Ideograph,
    };
    let own: Vec<&Word> = side.words().iter().filter(is_own).collect();
    let prose = own.iter().map(|word| word.span.of(side.text)).collect::<Vec<_>>().join(" ");
    let ideographs = own.iter().filter(|word| word.kind == TokenKind::Ideograph).count();
    let expected = expected_scripts(side);
    let scripts = || prose.chars().filter_map(Script::of);
    // Brands and terms in Latin letters are in every language, so only its own words show that script.
    let is_expected = |script| expected.contains(&script);
    let is_in_script = scripts().any(is_expected)
        || side.text.chars().filter_map(Script::of).any(|script| script != Script::Latin && is_expected(script));
    let found = if expected.is_empty() {
        None
    } else if !is_in_script {
        let is_ordinary = |word: &&Word| {
            word.kind == TokenKind::Word
                && word.term.len() > 2
                && !word.span.of(side.text).starts_with(char::is_uppercase)
        };
        let is_telling =
            ideographs >= TELLING_IDEOGRAPHS || own.len() - ideographs >= TELLING_WORDS && own.iter().any(is_ordinary);
        scripts().next().filter(|_| is_telling).map(|script| format!("{script:?} script"))
    } else if matches!(side.language, "zh" | "ja" | "yue") {
        other_han(side).map(str::to_owned)
    } else {
        let is_telling = scripts().count() >= TELLING_LETTERS && own.len() > TELLING_WORDS;
        let rival = is_telling.then(|| language::rival(&prose, side.language)).flatten();
        rival.filter(|_| language::rival(side.text, side.language).is_some()).map(str::to_owned)
    };
    found.map(|found| format!("in {found}, not {}", side.tag))
}

fn expected_scripts(side: &Side) -> Vec<Script> {
    let named = side.tag.split('-').find_map(|subtag| match subtag {
        "latn" => Some(Script::Latin),
        "cyrl" => Some(Script::Cyrillic),
        "arab" => Some(Script::Arabic),
        _ => None,
    });
    named.map_or_else(|| language::scripts_of(side.language), |script| vec![script])
}

/// Chinese in the other set of characters, or Chinese for Japanese, or the reverse.
fn other_han(side: &Side) -> Option<&'static str> {
    let count = |script| side.text.chars().filter(|&c| Script::of(c) == Some(script)).count();
    let variants = |list: &str| side.text.chars().filter(|&c| VARIANTS.get(&c) == Some(&list)).count();
    let (kana, han) = (count(Script::Kana), count(Script::Han));
    if side.language == "ja" {
        return (kana == 0 && (han >= TELLING_HAN || variants("simplified") >= TELLING_VARIANTS)).then_some("zh");
    }
    let (simplified, traditional) =
        (variants("simplified") + variants("simplified-and-japanese"), variants("traditional"));
    let least = if han < TELLING_IDEOGRAPHS { 1 } else { TELLING_VARIANTS };
    // A list of languages names each in its own characters.
    let is_own_name = han < TELLING_IDEOGRAPHS && side.text.contains("中文");
    let outnumbers = |wrong: usize, right: usize| wrong >= least && wrong > 2 * right && !is_own_name;
    // A script subtag comes before a region, and so decides.
    let wants_traditional = side.tag.split('-').find_map(|subtag| match subtag {
        "hant" | "tw" | "hk" | "mo" => Some(true),
        "hans" | "cn" | "sg" => Some(false),
        _ => None,
    });
    match wants_traditional {
        _ if kana * 2 > han && kana + han >= TELLING_IDEOGRAPHS => Some("ja"),
        Some(true) if outnumbers(simplified, traditional) => Some("Simplified Chinese"),
        Some(false) if outnumbers(traditional, simplified) => Some("Traditional Chinese"),
        _ => None,
    }
}

/// Each character that only one kind of Chinese uses, with the name of its list.
static VARIANTS: LazyLock<FxHashMap<char, &str>> = LazyLock::new(|| {
    let lists =
        language_files::text("jobs/translation/meaning/han.txt").lines().filter_map(|line| line.split_once(": "));
    lists.flat_map(|(name, characters)| characters.chars().map(move |c| (c, name))).collect()
});
