//! How well two divisions of a text agree. A division is the places of its cuts, in order.

/// The F1 of `cuts`, each of which may find one boundary that is within `tolerance` of it.
pub fn boundary_f1(boundaries: &[usize], cuts: &[usize], tolerance: usize) -> f64 {
    let mut unmatched = cuts.to_vec();
    for &boundary in boundaries {
        if let Some(near) = unmatched.iter().position(|cut| cut.abs_diff(boundary) <= tolerance) {
            unmatched.remove(near);
        }
    }
    match boundaries.len() + cuts.len() {
        0 => 1.0,
        all => 2.0 * (cuts.len() - unmatched.len()) as f64 / all as f64,
    }
}

/// Beeferman's Pk: how often two places `distance` apart are wrongly joined or parted. The first
/// of them is each of `places` in turn.
pub fn pk(
    boundaries: &[usize],
    cuts: &[usize],
    distance: usize,
    places: impl ExactSizeIterator<Item = usize>,
) -> f64 {
    let parts = |cuts: &[usize], place: usize| {
        cuts.iter().any(|&cut| place < cut && cut <= place + distance)
    };
    let all = places.len().max(1) as f64;
    places.filter(|&place| parts(boundaries, place) != parts(cuts, place)).count() as f64 / all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_boundary_is_found_once() {
        assert_eq!(boundary_f1(&[100, 500], &[90, 110, 300], 50), 0.4);
        assert_eq!(boundary_f1(&[], &[], 50), 1.0);
    }

    #[test]
    fn a_near_miss_costs_less_than_no_cut() {
        assert_eq!([&[5][..], &[6], &[]].map(|cuts| pk(&[5], cuts, 4, 0..8)), [0.0, 0.25, 0.5]);
    }
}
