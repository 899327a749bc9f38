//! What the unit tests share: files of cases, and jumbles of text.

/// Runs each line `input ¦ input => expected` of a file, giving `outcome` the `== ` heading above it and its inputs.
///
/// A line with no arrow expects its heading. `# ` opens a comment, and a backslash escapes as it does in JSON.
#[track_caller]
pub fn assert_cases(file: &str, outcome: impl Fn(&str, &[&str]) -> String) {
    assert_cases_by_expectation(file, |heading, inputs, _| outcome(heading, inputs));
}

/// The same where what a line expects says which parts of an outcome to show.
#[track_caller]
pub fn assert_cases_by_expectation(file: &str, outcome: impl Fn(&str, &[&str], &str) -> String) {
    let unescape =
        |text: &str| serde_json::from_str::<String>(&format!("\"{}\"", text.replace('"', "\\\""))).expect(text);
    let (mut heading, mut wrong) = (String::new(), Vec::new());
    for line in file.lines().filter(|line| !line.is_empty() && !line.starts_with("# ")) {
        let case = unescape(line);
        if let Some(next) = case.strip_prefix("== ") {
            next.clone_into(&mut heading);
            continue;
        }
        let (inputs, expected) = case.rsplit_once(" =>").unwrap_or((&case, &heading));
        let found = outcome(&heading, &Vec::from_iter(inputs.split(" ¦ ")), expected.trim_start());
        wrong.extend((found != expected.trim_start()).then(|| format!("{heading}: {line}\n    but: {found}")));
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// Several outcomes as one.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

/// Makes texts of a given number of the `¦`-separated pieces, the same ones on every run.
pub fn jumbler(pieces: &str) -> impl FnMut(usize) -> String {
    let (pieces, mut seed) = (Vec::from_iter(pieces.split('¦')), 1_u64);
    move |count| {
        let pick = |_| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            pieces[(seed >> 33) as usize % pieces.len()]
        };
        (0..count).map(pick).collect()
    }
}
