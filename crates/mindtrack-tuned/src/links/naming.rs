//! What two mentions' own words say of whether they are one thing.

use mindtrack_tree::Role;

use super::mention::Mention;

/// Alternatives below this add nothing worth keeping.
const NEGLIGIBLE: f32 = 0.005;

/// The confidence above which a link from `mention` to `earlier` counts.
///
/// GPT-2 attends alike from "the dog" to "the puppy" and to "the cat". So a common noun whose words
/// give no sign of the link must be sure of it, and never joins a phrase in its own role, with
/// which it is more likely contrasted.
pub(super) fn floor(mention: &Mention, earlier: &Mention) -> f32 {
    let has_a_sign = mention.is_demonstrative
        || earlier.is_capitalised && earlier.pronoun.is_none()
        || mention.keys.iter().any(|key| earlier.keys.contains(key))
        || abbreviates(mention, earlier);
    match mention.phrase.role {
        // Equal words share a node in any case, so a doubtful link would gain nothing.
        Role::Name { .. } if mention.keys == earlier.keys => 0.5,
        Role::Name { is_proper: false, .. } if !has_a_sign => {
            if mention.function == earlier.function { 1.0 } else { 0.4 }
        }
        _ => NEGLIGIBLE,
    }
}

/// Whether `short` is one word made of the initials of `long`.
pub(super) fn abbreviates(short: &Mention, long: &Mention) -> bool {
    let initials = long.keys.iter().filter_map(|key| key.chars().next());
    matches!(&short.keys[..], [only] if long.keys.len() > 1 && only.chars().eq(initials))
}
