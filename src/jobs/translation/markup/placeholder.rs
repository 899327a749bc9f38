//! The forms that a placeholder takes. Each reader is given the text from a possible start.

/// The longest placeholder that is looked for, so that an unclosed one costs no more than this.
const MAX_BYTES: usize = 200;

/// Openers and closers of template languages, longest first.
const DELIMITERS: [(&str, &str); 8] =
    [("{{{", "}}}"), ("{{", "}}"), ("{%", "%}"), ("${", "}"), ("%{", "}"), ("#{", "}"), ("$t(", ")"), ("%#@", "@")];

crate::word_sets!("words.txt": ICU_TYPES);

/// What identifies a placeholder.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Identity {
    /// Its name, with its delimiters.
    Named(String),
    /// A printf conversion, and the argument that it takes if it says.
    Printf(Option<usize>, String),
    /// `{}`, which takes the next argument.
    Next,
}

/// A placeholder's length in bytes, and its identity.
type Read = Option<(usize, Identity)>;

/// The text before `closer`, if that comes soon enough.
fn until<'a>(text: &'a str, closer: &str) -> Option<&'a str> {
    let near = &text[..text.floor_char_boundary(MAX_BYTES)];
    near.find(closer).map(|end| &text[..end])
}

/// The length of the run of ASCII bytes that pass `test`.
pub(super) fn run(text: &str, test: impl Fn(u8) -> bool) -> usize {
    text.bytes().take_while(|&byte| byte.is_ascii() && test(byte)).count()
}

/// Whether `name` can name an argument.
pub(super) fn is_name(name: &str) -> bool {
    name.contains(|c: char| c.is_alphanumeric() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "_.-$[]".contains(c))
}

/// `{{x}}`, `${x}`, `%{x}`, `{% x %}` and their like.
pub(super) fn template(text: &str) -> Read {
    let (opener, closer) = DELIMITERS.into_iter().find(|(opener, _)| text.starts_with(opener))?;
    let inner = until(&text[opener.len()..], closer)?;
    let name: String = inner.split_whitespace().collect();
    Some((opener.len() + inner.len() + closer.len(), Identity::Named(format!("{opener}{name}{closer}"))))
}

/// `{name}`, `{0:N2}`, `{}` and `{n, number}`. The format is left out of the identity, as it may be localised.
pub(super) fn braced(text: &str) -> Read {
    let inner = until(text.strip_prefix('{')?, "}").filter(|inner| !inner.contains('{'))?;
    let (name, format) = inner.split_at(inner.find([',', ':', '!']).unwrap_or(inner.len()));
    if let Some(kind) = format.strip_prefix(',').and_then(|rest| rest.split([',', ':']).next()).map(str::trim) {
        let is_alignment = kind.parse::<i16>().is_ok();
        if !is_alignment && !ICU_TYPES.contains(kind) {
            return None;
        }
    }
    let identity = match name.trim() {
        "" => Identity::Next,
        name if is_name(name) => Identity::Named(format!("{{{name}}}")),
        _ => return None,
    };
    Some((inner.len() + 2, identity))
}

/// `%NAME%` and `$NAME$`.
pub(super) fn fenced(text: &str) -> Read {
    let fence = text.chars().next().filter(|c| matches!(c, '%' | '$'))?;
    let name = &text[1..=run(&text[1..], |byte| byte.is_ascii_alphanumeric() || byte == b'_')];
    let is_word = name.len() > 2 && name.bytes().take(3).all(|byte| !byte.is_ascii_digit());
    let length = name.len() + 2;
    // `%lux%lu` is two conversions.
    let is_printf =
        fence == '%' && printf(text).is_some() && text.get(length - 1..).and_then(printf).is_some() && name.len() < 4;
    (is_word && !is_printf && text[length - 1..].starts_with(fence))
        .then(|| (length, Identity::Named(text[..length].to_owned())))
}

/// `%s`, `%1$d`, `%.2f`, `%'d`, `%(name)s` and `%@`.
pub(super) fn printf(text: &str) -> Read {
    let mut rest = text.strip_prefix('%')?;
    let name = rest.strip_prefix('(').and_then(|inner| until(inner, ")")).filter(|name| is_name(name));
    if let Some(name) = name {
        rest = &rest[name.len() + 2..];
    }
    let (digits, after) = rest.split_at(run(rest, |byte| byte.is_ascii_digit()));
    let position = digits.parse().ok().filter(|_| after.starts_with('$'));
    if position.is_some() {
        rest = &after[1..];
    }
    rest = &rest[run(rest, |byte| byte.is_ascii_digit() || b"-+#.*,'I$".contains(&byte))..];
    // gettext writes a macro such as PRIu64 as `%<PRIu64>`.
    let size = until(rest, ">")
        .filter(|name| name.starts_with("<PRI"))
        .map_or_else(|| run(rest, |byte| b"hlLqzj".contains(&byte)), str::len);
    rest[size..].chars().next().filter(|&c| "diufFeEgGxXoscpS@r".contains(c) || c == '>' && size > 3)?;
    let (conversion, rest) = rest.split_at(size + 1);
    let identity = match name {
        Some(name) => Identity::Named(format!("%({name}){conversion}")),
        None => Identity::Printf(position, conversion.replace('i', "d")),
    };
    Some((text.len() - rest.len(), identity))
}

/// Qt's `%1` to `%9`.
pub(super) fn numbered(text: &str) -> Read {
    let digits = run(text.strip_prefix('%')?, |byte| byte.is_ascii_digit());
    (digits == 1).then(|| (2, Identity::Named(text[..2].to_owned())))
}
