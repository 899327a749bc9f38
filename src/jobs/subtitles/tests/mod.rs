use serde_json::{Value, json};

use super::cue::{Cue, width};
use super::verify::read;

#[test]
fn files_are_read_as_a_player_reads_them() {
    for line in include_str!("files.txt").lines().filter(|line| line.starts_with('[')) {
        let case: Value = serde_json::from_str(line).unwrap();
        let track = read("subtitles", case[0].as_str().unwrap(), None).unwrap();
        let cues: Vec<_> = track.cues.iter().map(|cue| (cue.start_ms, cue.end_ms, &cue.text)).collect();
        let dropped: Vec<_> = track.dropped.found.iter().map(|dropped| dropped.line).collect();
        assert_eq!(json!([case[0], cues, dropped]), case);
    }
}

#[test]
fn speech_leaves_out_descriptions_and_labels() {
    let cue = Cue::default().showing(&["[door slams]", "- ANN: Who (sighs) is it?", "-5 degrees"]);
    assert_eq!(cue.speech, "Who  is it? -5 degrees");
}

#[test]
fn accents_and_direction_marks_take_no_room() {
    assert_eq!(width("\u{202b}e\u{301} a\nb"), 4);
}
