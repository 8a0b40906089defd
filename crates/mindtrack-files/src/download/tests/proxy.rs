//! ureq reads proxies from the process's environment, so each test runs again in a child.

use std::env;
use std::io::Read;
use std::process::Command;

use super::*;

const IS_CHILD: &str = "MINDTRACK_TEST_CHILD";

fn with_all_proxy(proxy: impl FnOnce() -> String, test: impl FnOnce()) {
    if env::var_os(IS_CHILD).is_some() {
        return test();
    }
    let child = Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        .envs([(IS_CHILD, "1"), ("ALL_PROXY", &proxy())])
        .env_remove("NO_PROXY")
        .env_remove("no_proxy")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&child.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}

/// Speaks SOCKS 5 (RFC 1928) to one client, and then answers in the server's place.
fn socks_proxy() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("socks5://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let (mut greeting, mut connect_to_ipv4) = ([0; 2], [0; 10]);
        stream.read_exact(&mut greeting).unwrap();
        stream.read_exact(&mut vec![0; greeting[1].into()]).unwrap();
        stream.write_all(&[5, 0]).unwrap();
        stream.read_exact(&mut connect_to_ipv4).unwrap();
        stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
        read_head(&stream);
        stream.write_all(&ok(CONTENT)).unwrap();
    });
    url
}

#[test]
fn a_socks_proxy_is_used_and_not_bypassed_when_it_goes_away() {
    with_all_proxy(socks_proxy, || {
        let fixture = Fixture::serving([ok(CONTENT)]);
        assert_eq!(weights(fixture.find()), CONTENT);
        fixture.plant("weights", "abd");
        assert!(matches!(fixture.fetch(), Err(Error::Download { .. })));
        assert_eq!(fixture.requests(), 0);
    });
}

#[test]
fn a_proxy_that_is_not_understood_is_refused() {
    let misspelt = || socks_proxy().replace("socks5://", "sock5://ana:secret@");
    with_all_proxy(misspelt, || {
        let fixture = Fixture::serving([ok(CONTENT)]);
        let cause = cause(fixture.find());
        assert!(cause.contains("ALL_PROXY") && !cause.contains("secret"), "{cause}");
        assert_eq!(fixture.requests(), 0);
    });
}
