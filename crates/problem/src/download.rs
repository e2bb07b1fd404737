//! Fetches the one page that the user names.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use twotone_statement::MAX_PAGE_BYTES;
use twotone_text::{Error, Message, Result, message};
use ureq::Agent;
use ureq::tls::TlsConfig;

/// For the whole exchange, redirects included.
const TIMEOUT: Duration = Duration::from_secs(15);
const USER_AGENT: &str = concat!("twotone/", env!("CARGO_PKG_VERSION"));

/// The page, cut one byte past the cap on its size.
pub(crate) fn download(url: &str) -> Result<Vec<u8>> {
    #[allow(deprecated, reason = "the other provider needs a far longer C build on every system")]
    let ring = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build();
    let config = Agent::config_builder().tls_config(tls).user_agent(USER_AGENT);
    let agent = config.timeout_global(Some(TIMEOUT)).build().new_agent();
    let fetch = || {
        let (mut response, mut page) = (agent.get(url).call()?, Vec::new());
        response.body_mut().as_reader().take(MAX_PAGE_BYTES as u64 + 1).read_to_end(&mut page)?;
        Ok(page)
    };
    fetch().map_err(|cause| Error::new(in_words(cause)).with_help(save_the_page()))
}

fn in_words(cause: ureq::Error) -> Message {
    match cause {
        ureq::Error::StatusCode(404) => message!(
            "the site has no such page, or shows it only after a login (HTTP 404)",
            "그런 페이지가 없거나 로그인해야 볼 수 있습니다 (HTTP 404)"
        ),
        ureq::Error::StatusCode(status) => message!(
            "the site refused to send the page (HTTP {status})",
            "사이트가 페이지를 보내 주지 않습니다 (HTTP {status})"
        ),
        ureq::Error::Timeout(_) => message!(
            "the page did not arrive within {} seconds",
            "페이지가 {}초 안에 도착하지 않았습니다",
            TIMEOUT.as_secs()
        ),
        other => {
            message!("cannot fetch the page: {other}", "페이지를 가져오지 못했습니다: {other}")
        }
    }
}

fn save_the_page() -> Message {
    message!(
        "save the page from your browser, and name that file in place of the URL",
        "브라우저에서 페이지를 저장한 뒤 URL 대신 그 파일을 지정하세요"
    )
}
