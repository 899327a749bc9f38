//! The rules for any record. They bind each value and each word of a text to a subject and a field.
//!
//! What agrees is settled first, throughout a passage. A wrong word or value has most often taken the place of a right
//! one, so the fields that are then still unspoken show what it stands for.

mod amounts;
mod column;
mod context;
mod contrasts;
mod derived;
mod direction;
mod flags;
mod inventory;
mod loose;
mod scene;
mod strangers;
mod table;
mod texts;
mod values;

use std::cell::RefCell;

pub use column::{Column, Content};
use context::Context;
pub use inventory::Inventory;
use scene::{Scene, Spoken, best_by};

use super::{Check, Engine, Entry, Pattern};

static SUPPOSED: Pattern = Pattern::new("if | unless | would | could | might | (orders|purchases) (over|above|of)");

/// Accounts for all that no rule pack has dealt with in some sentences. `spoken` gains the fields that they give.
pub fn check<'g, 'a>(engine: &'g Engine<'a>, checks: Vec<Check<'g>>, spoken: &'g RefCell<Spoken>) -> Vec<Entry> {
    let rounds: [&[fn(&mut Scene<'g, 'a>)]; 5] = [
        &[Scene::confirm_texts, Scene::confirm_named_values],
        &[Scene::check_other_values, Scene::confirm_short_names, Scene::confirm_synonyms],
        &[Scene::check_flags, Scene::check_directions],
        &[Scene::reject_stray_values, Scene::reject_contrasts, Scene::reject_other_words, Scene::reject_strangers],
        &[Scene::account_for_words],
    ];
    let mut scenes: Vec<Scene> = checks.into_iter().map(|check| Scene::new(engine, check, spoken)).collect();
    for steps in rounds {
        scenes.iter().for_each(Scene::note_spoken);
        for scene in &mut scenes {
            steps.iter().for_each(|step| step(scene));
        }
    }
    scenes.into_iter().flat_map(|scene| scene.check.entries).collect()
}
