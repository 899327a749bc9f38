//! Replies that say nothing without their question: "Yes, you can." and "About 30 days."

use crate::document::content_stems;
use crate::jobs::claims::{LONGEST_CLAIM, capitalised, subject};
use crate::text::{Word, english, sentences, words};

/// A lone reply with no more words than this, besides names and numbers, is a fragment.
const LONGEST_FRAGMENT: usize = 2;

/// What a yes or no to `question` asserts, unless the reply goes on to say that in full.
pub fn as_statement(reply: &str, question: &str) -> Option<String> {
    if let Some(statement) = true_or_false(reply, question) {
        return Some(statement);
    }
    let (is_yes, rest) = yes_or_no(reply)?;
    let rest_words = words(rest);
    let echo = rest_words.iter().take_while(|word| is_echo(word)).count();
    let detail = rest_words.get(echo).map_or("", |word| &rest[word.span.start..]);
    let is_condition =
        |word: &Word| english::is_preposition(&word.term) || matches!(word.term.as_str(), "if" | "but" | "only" | "up");
    if rest_words.get(echo).is_some_and(|word| !is_condition(word)) {
        return None;
    }
    let asked = last_question(question)?;
    let asked = ["So ", "So, ", "And ", "But "].iter().find_map(|link| asked.strip_prefix(link)).unwrap_or(asked);
    let as_asked = || rest.is_empty().then(|| format!("{asked}? {}", if is_yes { "Yes" } else { "No" }));
    let statement = declarative(asked, is_yes).or_else(as_asked)?;
    Some(format!("{} {detail}", capitalised(&statement)).trim_end().trim_end_matches('.').to_owned() + ".")
}

/// "False" to "True or false: whales have gills".
fn true_or_false(reply: &str, question: &str) -> Option<String> {
    const CUE: &str = "true or false";
    let is_true: bool = reply.trim_end_matches(['.', '!']).to_lowercase().parse().ok()?;
    let at = question.to_ascii_lowercase().find(CUE).filter(|_| question.len() <= LONGEST_CLAIM)?;
    let sides =
        [&question[at + CUE.len()..], &question[..at]].map(|side| side.trim_matches([':', '?', '.', ',', '-', ' ']));
    let put = sides.into_iter().find(|side| !side.is_empty())?;
    Some(if is_true { format!("{}.", capitalised(put)) } else { format!("It is not true that {put}.") })
}

/// The reply without an opening "Yes," or "No,".
pub fn without_yes_or_no(reply: &str) -> &str {
    yes_or_no(reply).map(|(_, rest)| rest).filter(|rest| !rest.is_empty()).unwrap_or(reply)
}

/// A fragment together with what it answers. Anything else stays as it is.
pub fn completed(reply: &str, question: &str) -> String {
    let reply_words = words(reply);
    let is_plain = |word: &&Word| word.is_content && !word.is_name && !word.term.starts_with(char::is_numeric);
    let is_fragment = reply_words.iter().filter(is_plain).count() <= LONGEST_FRAGMENT
        && !reply_words.iter().any(is_echo)
        && !reply_words.first().is_some_and(|word| matches!(word.term.as_str(), "i've" | "we've"))
        && subject(reply).is_none_or(|subject| subject.starts_with(|c: char| !c.is_alphabetic()));
    let topic = last_question(question).filter(|_| is_fragment).and_then(|asked| {
        let words = words(asked);
        let verb = words.iter().position(|word| english::is_auxiliary(&word.term)).filter(|&at| at > 0);
        let topic = capitalised(&asked[words.get(verb.unwrap_or(0) + 1)?.span.start..]);
        Some(match verb.map_or(":", |at| &words[at].term) {
            "does" => topic + "s",
            verb if verb.starts_with('d') => topic,
            link => format!("{topic} {link}"),
        })
    });
    // "Tickets cost $12" is short, but already says what it answers.
    let said = content_stems(reply);
    // "Where do I…?" is answered by a step, which needs no subject.
    let topic = topic.filter(|topic| !topic.starts_with("I ")).filter(|topic| {
        let needed = content_stems(topic);
        needed.is_empty() || needed.iter().any(|stem| !said.contains(stem))
    });
    topic.map_or(reply.to_owned(), |topic| format!("{} {reply}", topic.trim_end()))
}

fn yes_or_no(reply: &str) -> Option<(bool, &str)> {
    let reply = reply.strip_prefix("Unfortunately, ").unwrap_or(reply);
    let (opening, rest) = reply.split_once([',', '.', '!', '—', '–', ':']).unwrap_or((reply, ""));
    let is_yes = match opening.trim().to_lowercase().as_str() {
        "yes" | "yes indeed" | "correct" => true,
        "no" | "unfortunately not" | "unfortunately no" => false,
        _ => return None,
    };
    Some((is_yes, rest.trim_start()))
}

/// A word that only repeats the question's frame: "you can", "it doesn't".
fn is_echo(word: &Word) -> bool {
    let term = word.term.as_str();
    english::is_auxiliary(term)
        || english::is_negation(term)
        || english::is_pronoun(term)
        || matches!(term, "you" | "we" | "i" | "there" | "that" | "certainly")
}

/// The last sentence that asks something, without its question mark.
fn last_question(question: &str) -> Option<&str> {
    let all: Vec<&str> = sentences(question).into_iter().map(|span| span.of(question)).collect();
    let asked = all.iter().rfind(|sentence| sentence.ends_with(['?', '？'])).or(all.last())?;
    Some(asked.trim_end_matches(['?', '？', '.', ' '])).filter(|asked| asked.len() <= LONGEST_CLAIM)
}

/// "Can I bring my dog" becomes "you can bring your dog".
fn declarative(question: &str, is_yes: bool) -> Option<String> {
    let question = for_the_asker(question);
    let words = words(&question);
    let verb = words.first().filter(|word| english::is_auxiliary(&word.term))?;
    let subject_end = 1 + subject_length(words.get(1..).filter(|rest| rest.len() > 1)?);
    let subject = &question[words[1].span.start..words[subject_end - 1].span.end];
    let verb = match (verb.term.as_str(), is_yes) {
        ("do", true) => String::new(),
        ("can", false) => " cannot".to_owned(),
        (verb, _) => format!(" {}{}", if verb == "am" { "are" } else { verb }, if is_yes { "" } else { " not" }),
    };
    Some(format!("{subject}{verb}{}", &question[words[subject_end - 1].span.end..]))
}

/// Without a parser: a pronoun, or a determiner, any name and one noun. One word is always left for the predicate.
fn subject_length(words: &[Word]) -> usize {
    if is_echo(&words[0]) {
        return 1;
    }
    let determiner = usize::from(!words[0].is_content);
    let name = words[determiner..].iter().take_while(|word| word.is_name).count();
    let noun = usize::from(name == 0 || determiner == 1 && words.len() > determiner + name + 2);
    (determiner + name + noun).min(words.len() - 1)
}

/// The asker's "I" is the answer's "you", and the asker's "you" is the answer's "we".
fn for_the_asker(question: &str) -> String {
    let swapped = |word: &str| match word.to_lowercase().as_str() {
        "i" | "me" | "we" => "you".to_owned(),
        "my" => "your".to_owned(),
        "you" => "we".to_owned(),
        "your" => "our".to_owned(),
        _ => word.to_owned(),
    };
    question.split(' ').map(swapped).collect::<Vec<_>>().join(" ")
}
