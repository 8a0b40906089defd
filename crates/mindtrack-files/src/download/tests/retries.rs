//! Busy servers and broken connections.

use std::time::SystemTime;

use super::retry::{Failure, Retries};
use super::*;

fn cut_after(body: &[u8]) -> Vec<u8> {
    response("200 OK\r\nContent-Length: 3", body)
}

fn range(body: &[u8]) -> Vec<u8> {
    response(&format!("206 Partial Content\r\nContent-Length: {}", body.len()), body)
}

fn too_many(header: &str) -> Vec<u8> {
    status(&format!("429 Too Many Requests\r\n{header}"))
}

#[test]
fn a_rate_limit_is_waited_out_for_as_long_as_the_server_asks() {
    let date = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(500));
    for (header, seconds) in [
        ("Retry-After: 90", 90..=90),
        (&format!("Retry-After: {date}"), 2..=500),
        ("RateLimit: \"resolvers\";r=0;t=55", 55..=55),
        ("RateLimit: \"resolvers\";r=7;t=55", 1..=1),
        ("Retry-After: soon", 1..=1),
    ] {
        assert_eq!(weights(Fixture::serving([too_many(header), ok(CONTENT)]).find()), CONTENT);
        assert!(matches!(WAITS.take()[..], [wait] if seconds.contains(&wait)), "{header}");
    }
}

#[test]
fn waiting_is_bounded() {
    for (seconds, waits) in [(250, &[250, 250][..]), (u64::MAX, &[])] {
        let fixture = Fixture::serving(vec![too_many(&format!("Retry-After: {seconds}")); 3]);
        assert!(cause(fixture.find()).contains(&format!("a wait of {seconds} s")));
        assert_eq!(WAITS.take(), waits);
    }
}

#[test]
fn retries_back_off_and_end() {
    for (bad, why) in [(status("503 Unavailable"), "503"), (Vec::new(), "disconnected")] {
        assert!(cause(Fixture::serving(vec![bad; 6]).find()).contains(why));
        assert_eq!(WAITS.take(), [1, 2, 4, 8, 16]);
    }
}

#[test]
fn an_unreachable_server_is_retried_only_if_it_has_answered() {
    let unreachable = Failure::of_request(ureq::Error::HostNotFound);
    assert_eq!(Retries::default().next_wait(&unreachable, 7), None);
    let mut retries = Retries::default();
    retries.next_wait(&Failure::passing(ErrorKind::UnexpectedEof.into()), 7);
    assert_eq!(retries.next_wait(&unreachable, 7), Some(Duration::from_secs(2)));
}

#[test]
fn a_broken_download_goes_on_where_it_stopped() {
    for first in [cut_after(b"a"), response("200 OK", b"a")] {
        let fixture = Fixture::serving([first, range(b"b"), redirect("/cdn"), range(b"c")]);
        assert_eq!(weights(fixture.find()), CONTENT);
        assert_eq!(fixture.sent("range"), ["", "bytes=1-", "bytes=2-", "bytes=2-"]);
        assert_eq!(WAITS.take(), [1, 1]);
        assert_eq!(fixture.cached(), ["weights"]);
    }
}

#[test]
fn a_later_call_goes_on_too() {
    let fixture = Fixture::serving([cut_after(b"ab"), status("404 Not Found"), range(b"c")]);
    assert!(cause(fixture.find()).contains("404"));
    assert_eq!(fixture.cached(), [".weights.partial"]);
    assert_eq!(weights(fixture.find()), CONTENT);
}

#[test]
fn an_archive_is_resumed() {
    let archive = gzip(CONTENT);
    let cut = response(&format!("200 OK\r\nContent-Length: {}", archive.len()), &archive[..9]);
    let mut fixture = Fixture::serving([cut, range(&archive[9..])]);
    fixture.source.url += ".gz";
    fixture.source.packing = Packing::Gzip;
    assert_eq!(weights(fixture.find()), CONTENT);
    assert_eq!(fixture.cached(), ["weights"]);
}

#[test]
fn what_a_killed_process_left_is_used_only_if_it_is_right() {
    let nothing_more = || status("416 Range Not Satisfiable");
    for (left, responses, ranges) in [
        ("abc", vec![nothing_more()], &["bytes=3-"][..]),
        ("xyz", vec![nothing_more(), ok(CONTENT)], &["bytes=3-", ""]),
        ("x", vec![range(b"bc"), ok(CONTENT)], &["bytes=1-", ""]),
        ("a", vec![range(CONTENT), ok(CONTENT)], &["bytes=1-", ""]),
        ("a", vec![ok(CONTENT)], &["bytes=1-"]),
    ] {
        let fixture = Fixture::serving(responses);
        fixture.plant(".weights.partial", left);
        assert_eq!(weights(fixture.find()), CONTENT);
        assert_eq!(fixture.sent("range"), ranges);
        assert_eq!(fixture.cached(), ["weights"]);
    }
}
