use mindtrack_core::{CrossLink, Subject};
use mindtrack_render::Format;

use crate::samples;

#[test]
fn output_grows_in_step_with_the_map_whatever_its_shape() {
    let shapes: [fn(usize) -> usize; 3] = [|node| node - 1, |node| node / 3, |_| 0];
    for shape in shapes {
        let [small, large] = [2_000, 20_000].map(|nodes| samples::generated(nodes, shape));
        for format in Format::ALL {
            let (small, large) = (small.render(format), large.render(format));
            assert!(large.contains("n19999"), "{format}");
            assert!(large.len() < 13 * small.len(), "{format}: {} {}", small.len(), large.len());
        }
    }
}

#[test]
fn the_same_map_gives_the_same_bytes() {
    for format in Format::ALL {
        assert!(samples::meeting().render(format) == samples::meeting().render(format), "{format}");
    }
}

#[test]
fn a_view_that_points_nowhere_shows_what_it_can() {
    let mut sample = samples::meeting();
    sample.view.items[1].subject = Subject::Segment(99);
    sample.view.items[2].subject = Subject::Node(99);
    sample.view.items[4].parent = Some(99);
    sample.view.cross_links.push(CrossLink { from: 99, to: 0, relation: None });
    for format in Format::ALL {
        assert!(sample.render(format).contains("firmware work"), "{format}");
    }
    sample.view.items.clear();
    assert_eq!(sample.render(Format::Tree), "No topics\n");
}
