//! Files that went bad after they were downloaded.

use super::*;

#[test]
fn a_file_of_the_wrong_size_is_an_error_until_fetch_replaces_it() {
    let fixture = Fixture::serving([ok(CONTENT)]);
    fixture.plant("weights", "a");
    assert!(matches!(fixture.find(), Err(Error::Damaged { bytes: 1, expected: 3, .. })));
    assert_eq!(fixture.requests(), 0);
    assert_eq!(weights(fixture.fetch()), CONTENT);
}

#[test]
fn fetch_replaces_a_file_with_zeros_in_it() {
    for part in [part("weights"), Part::about("weights", 3, 0)] {
        let mut fixture = Fixture::serving([ok(CONTENT)]);
        fixture.source.parts = vec![part];
        fixture.plant("weights", "a\0c");
        assert_eq!(weights(fixture.fetch()), CONTENT);
    }
}

#[test]
fn damage_is_neither_accepted_offline_nor_copied_to_a_named_folder() {
    let mut fixture = Fixture::serving([ok(CONTENT)]);
    fixture.plant("weights", "abd");
    let online = fixture.files.clone();
    fixture.files = fixture.files.offline(true);
    assert!(matches!(fixture.fetch(), Err(Error::Altered { .. })));

    let folder = tempfile::tempdir().unwrap();
    fixture.files = online.folder(folder.path());
    assert_eq!(weights(fixture.fetch()), CONTENT);
}

#[test]
fn a_cache_that_cannot_be_written_to_serves_until_it_is_damaged() {
    let fixture = Fixture::serving([]);
    // Permissions would not stop root, but nobody can open a folder as the lock.
    fixture.plant(".lock/file", "");
    fixture.plant("weights", "abc");
    assert_eq!(weights(fixture.find()), CONTENT);
    assert_eq!(weights(fixture.fetch()), CONTENT);
    fixture.plant("weights", "abd");
    assert!(matches!(fixture.fetch(), Err(Error::Unreplaceable { .. })));
}

#[test]
fn verify_names_the_file_and_the_remedy() {
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(Model::Gpt2.verify(&folder), Err(Error::Missing { .. })));
    write(&folder.path().join("config.json"), &" ".repeat(665));
    let message = Model::Gpt2.verify(&folder).unwrap_err().to_string();
    for fact in ["config.json is damaged", "mindtrack fetch"] {
        assert!(message.contains(fact), "{message}");
    }
}
