//! F1 on Porter stems, averaged over documents, as in SAMRank.

use std::collections::HashSet;

use mindtrack::{Keyphrase, phrase_stem};

use super::Means;

/// The longest list that is judged.
pub const MOST: usize = 15;

pub fn judge(keys: &HashSet<String>, ranked: &[Keyphrase], means: &mut Means) {
    let mut seen = HashSet::new();
    let stems = ranked.iter().take(MOST).map(|phrase| phrase_stem(&phrase.text));
    let hits: Vec<bool> =
        stems.filter(|stem| seen.insert(stem.clone())).map(|stem| keys.contains(&stem)).collect();
    for (name, cut) in [("f1@5", 5), ("f1@10", 10), ("f1@15", MOST)] {
        let top = &hits[..cut.min(hits.len())];
        let right = top.iter().filter(|&&hit| hit).count();
        means.add(name, 2.0 * right as f64 / (top.len() + keys.len()).max(1) as f64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_each_stem_once() {
        let ranked =
            ["Heat pumps", "heat pump", "boiler"].map(|text| Keyphrase::new(text, 1.0, Vec::new()));
        let mut means = Means::default();
        judge(&["heat pump", "radiat"].map(String::from).into(), &ranked, &mut means);
        assert_eq!(means.percent("f1@5"), 50.0);
    }
}
