//! The Hugging Face cache and token.

use super::*;

const TOKEN: (&str, &str) = ("HF_TOKEN", " hf_made_up\n");
const BEARER: &str = "Bearer hf_made_up";

#[test]
fn a_whole_copy_in_the_hubs_cache_is_used_even_offline() {
    for repository in ["models--openai-community--gpt2", "models--gpt2"] {
        let home = tempfile::tempdir().unwrap();
        let snapshots = home.path().join("hub").join(repository).join("snapshots");
        let variables = [("HF_HOME", home.path().to_str().unwrap()), ("HF_HUB_OFFLINE", "1")];
        let fixture = Fixture::serving([]).with(&variables);
        write(&snapshots.join("other/weights"), "abd");
        assert!(matches!(fixture.find(), Err(Error::Missing { .. })));

        write(&snapshots.join("right/weights"), "abc");
        assert_eq!(weights(fixture.find()), CONTENT);
        fixture.plant("weights", "abd");
        assert_eq!(weights(fixture.fetch()), CONTENT);
    }
}

#[cfg(unix)]
#[test]
fn a_snapshots_link_is_followed_and_the_copy_outlives_it() {
    let hub = tempfile::tempdir().unwrap();
    let repository = hub.path().join("models--gpt2");
    write(&repository.join("blobs/1"), "abc");
    fs::create_dir_all(repository.join("snapshots/2")).unwrap();
    std::os::unix::fs::symlink("../../blobs/1", repository.join("snapshots/2/weights")).unwrap();
    let fixture = Fixture::serving([]).with(&[("HF_HUB_CACHE", hub.path().to_str().unwrap())]);
    let folder = fixture.find();
    drop(hub);
    assert_eq!(weights(folder), CONTENT);
}

#[test]
fn the_token_does_not_follow_a_redirect_to_another_server() {
    let storage = Fixture::serving([status("404 Not Found"), ok(CONTENT)]);
    let hub = Fixture::serving(vec![redirect(&storage.source.url); 2]).with(&[TOKEN]);
    let error = hub.find().unwrap_err();
    assert!(!format!("{error} {error:?} {:?}", hub.files).contains("made_up"));
    assert_eq!(weights(hub.find()), CONTENT);
    assert_eq!(hub.sent("authorization"), [BEARER; 2]);
    assert_eq!(storage.sent("authorization"), [""; 2]);
}

#[test]
fn the_token_is_given_where_a_redirect_within_the_hub_needs_it() {
    let responses = [redirect("/inner"), status("401 Unauthorized"), ok(CONTENT)];
    let hub = Fixture::serving(responses).with(&[TOKEN]);
    assert_eq!(weights(hub.find()), CONTENT);
    assert_eq!(hub.sent("authorization"), [BEARER, "", BEARER]);
    assert_eq!(hub.heads.lock().unwrap()[2][0], "GET /inner HTTP/1.1");
}

#[test]
fn the_makers_of_other_models_get_no_token() {
    let fixture = Fixture::serving([ok(CONTENT), ok(CONTENT)]).with(&[TOKEN]);
    for model in [Model::Nlprule, Model::WordNet] {
        fixture.files.find_sources(model, std::slice::from_ref(&fixture.source)).unwrap();
    }
    assert_eq!(fixture.sent("authorization"), [""; 2]);
}

#[test]
fn a_refused_token_is_dropped() {
    let hub = Fixture::serving([status("401 Unauthorized"), ok(CONTENT)]).with(&[TOKEN]);
    assert_eq!(weights(hub.find()), CONTENT);
    assert_eq!(hub.sent("authorization"), [BEARER, ""]);
}

#[test]
fn a_malformed_or_disabled_token_is_not_sent() {
    for variables in [&[("HF_TOKEN", "a\nb")][..], &[TOKEN, ("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")]]
    {
        let hub = Fixture::serving([ok(CONTENT)]).with(variables);
        assert_eq!(weights(hub.find()), CONTENT);
        assert_eq!(hub.sent("authorization"), [""]);
    }
}
