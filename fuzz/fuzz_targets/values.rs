//! The value reader and comparison. Fields: a locale, a text.
#![no_main]

use veracade::value::{Locale, compare, parse, read};
use veracade_fuzz::fields;

/// Every pair among this many values is compared.
const MOST_COMPARED: usize = 8;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [tag, text] = fields(input);
    let locale = Locale::parse(&tag).unwrap_or_default();
    let mentions = read(&text, &locale);
    assert!(mentions.is_sorted_by_key(|mention| mention.span.start));
    for mention in &mentions {
        let written = mention.span.of(&text);
        assert!(!written.is_empty());
        parse(written, &locale);
    }
    let first = &mentions[..mentions.len().min(MOST_COMPARED)];
    for claimed in first {
        for stated in first {
            compare(claimed, stated);
        }
    }
});
