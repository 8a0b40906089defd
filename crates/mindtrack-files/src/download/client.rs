//! One request: its proxy, its certificates, and who gets to see the token.

use std::sync::Arc;
use std::time::Duration;
use std::{env, io};

use ureq::config::RedirectAuthHeaders;
use ureq::http::header::{AUTHORIZATION, RANGE};
use ureq::http::{HeaderValue, Response, StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy, ResponseExt};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// Long, because a caching proxy may take in the whole file before it sends the first byte.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(180);
/// In the order in which ureq tries them.
const PROXY_VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

pub(super) struct Client {
    agent: Agent,
    url: Uri,
    authorization: Option<HeaderValue>,
}

impl Client {
    /// The token goes only to the scheme, host and port of `url`.
    pub fn new(url: &str, token: Option<&str>) -> io::Result<Self> {
        check_proxy()?;
        let url = url.parse().map_err(io::Error::other)?;
        Ok(Self { agent: agent(), url, authorization: token.and_then(bearer) })
    }

    /// Asks for the file from byte `start` on. A response of any status is `Ok`.
    pub fn get(&mut self, start: u64) -> Result<Response<Body>, ureq::Error> {
        let mut response = self.send(&self.url, start)?;
        if self.authorization.is_none() {
            return Ok(response);
        }
        // A redirect drops the token, but one within the hub may have needed it.
        let reached = response.get_uri().clone();
        let is_within_hub =
            (reached.scheme(), reached.authority()) == (self.url.scheme(), self.url.authority());
        if is_within_hub && reached != self.url && response.status().is_client_error() {
            response = self.send(&reached, start)?;
        }
        // The files are public, so an expired token need not stop anyone.
        if matches!(response.status(), StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) {
            log::warn!("the hub refused a request with HF_TOKEN; trying without it");
            self.authorization = None;
            response = self.send(&self.url, start)?;
        }
        Ok(response)
    }

    fn send(&self, url: &Uri, start: u64) -> Result<Response<Body>, ureq::Error> {
        let mut request = self.agent.get(url);
        if start > 0 {
            request = request.header(RANGE, format!("bytes={start}-"));
        }
        if let Some(authorization) = &self.authorization {
            request = request.header(AUTHORIZATION, authorization);
        }
        request.call()
    }
}

fn bearer(token: &str) -> Option<HeaderValue> {
    if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
        log::warn!("HF_TOKEN has characters that no token has; going on without it");
        return None;
    }
    let mut value = HeaderValue::try_from(format!("Bearer {token}")).ok()?;
    value.set_sensitive(true);
    Some(value)
}

/// ureq passes over a proxy that it cannot parse, and would then connect without it.
fn check_proxy() -> io::Result<()> {
    let set = |name| Some((name, env::var_os(name).filter(|value| !value.is_empty())?));
    match PROXY_VARIABLES.into_iter().find_map(set) {
        // The value stays out of the message, because it may hold a password.
        Some((name, value)) if value.to_str().is_none_or(|url| Proxy::new(url).is_err()) => {
            Err(io::Error::other(format!(
                "{name} is not the URL of an HTTP, HTTPS or SOCKS proxy. Correct it or unset it"
            )))
        }
        _ => Ok(()),
    }
}

fn agent() -> Agent {
    #[allow(deprecated, reason = "ring builds quickly, and public files need no post-quantum keys")]
    let crypto = Arc::new(rustls::crypto::ring::default_provider());
    // The system's roots, so that a company's own proxy is trusted as it is by other programs.
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(crypto)
        .build();
    Agent::config_builder()
        .tls_config(tls)
        .user_agent(concat!("mindtrack/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        // `SameHost` would also send the token to the host's other ports.
        .redirect_auth_headers(RedirectAuthHeaders::Never)
        .timeout_resolve(Some(CONNECT_TIMEOUT))
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .timeout_per_read(Some(SILENCE_TIMEOUT))
        .build()
        .into()
}
