//! Character references of HTML, XML and WebVTT: `&amp;`, `&#160;`, `&#xE9;`.

/// The longest name that HTML defines is a little shorter.
const MAX_NAME_BYTES: usize = 32;
/// The names of U+00A0 to U+00FF, in order.
const LATIN_1: &str = "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 \
    sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml \
    Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml \
    times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave \
    eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute \
    ucirc uuml yacute thorn yuml";
/// Other common names, and their characters in the same order.
const OTHERS: (&str, &str) = (
    "amp lt gt quot apos euro ndash mdash minus le ge lsquo rsquo ldquo rdquo hellip bull trade lrm rlm",
    "&<>\"'€–—−≤≥‘’“”…•™\u{200E}\u{200F}",
);

/// A reference in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reference {
    /// In bytes, from its `&` through its `;`.
    pub length: usize,
    /// What it stands for, if that is known.
    pub character: Option<char>,
}

impl Reference {
    /// The reference that `text` opens with.
    pub fn opening(text: &str) -> Option<Self> {
        let rest = text.strip_prefix('&')?;
        let end = rest.bytes().take(MAX_NAME_BYTES).position(|byte| !byte.is_ascii_alphanumeric() && byte != b'#')?;
        (end > 1 && rest[end..].starts_with(';')).then(|| Self { length: end + 2, character: character(&rest[..end]) })
    }
}

fn character(name: &str) -> Option<char> {
    if let Some(code) = name.strip_prefix('#') {
        let number = code.strip_prefix(['x', 'X']).map_or_else(|| code.parse(), |hex| u32::from_str_radix(hex, 16));
        return char::from_u32(number.ok()?);
    }
    let mut named = OTHERS.0.split(' ').zip(OTHERS.1.chars()).chain(LATIN_1.split(' ').zip('\u{A0}'..='ÿ'));
    named.find(|&(own, _)| own == name).map(|(_, character)| character)
}

#[cfg(test)]
mod tests {
    use super::Reference;

    #[test]
    fn names_and_numbers_are_read() {
        let read = |text| Reference::opening(text).and_then(|reference| reference.character);
        let texts = ["&amp; so", "&#233;", "&#xE9;", "&ouml;", "&Ntilde;", "&yuml;", "&le;", "&rlm;"];
        assert_eq!(texts.into_iter().filter_map(read).collect::<String>(), "&ééöÑÿ≤\u{200F}");
    }

    #[test]
    fn an_unknown_name_has_a_length_and_a_bare_ampersand_is_none() {
        assert_eq!(Reference::opening("&spades; x"), Some(Reference { length: 8, character: None }));
        assert_eq!(["&D; x", "& co;", "&amp"].map(Reference::opening), [None; 3]);
    }
}
