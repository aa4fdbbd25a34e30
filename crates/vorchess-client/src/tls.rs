//! Whom HTTPS trusts: the system's authorities, such as a club's own, and the bundled ones for a
//! system that has none.

use std::sync::{Arc, LazyLock};

use rustls::crypto::CryptoProvider;
use rustls::pki_types::CertificateDer;
use rustls::{ClientConfig, RootCertStore};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

static ROOTS: LazyLock<Vec<CertificateDer<'static>>> = LazyLock::new(|| {
    let mut roots = rustls_native_certs::load_native_certs().certs;
    roots.extend(webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().cloned());
    roots
});

#[allow(deprecated, reason = "ring lacks post-quantum ciphers, but the server links it already")]
fn provider() -> Arc<CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

pub(crate) fn for_requests() -> TlsConfig {
    let roots = RootCerts::from(ROOTS.iter().map(|root| Certificate::from_der(root)));
    TlsConfig::builder().root_certs(roots).unversioned_rustls_crypto_provider(provider()).build()
}

pub(crate) fn for_sockets() -> Result<Arc<ClientConfig>, rustls::Error> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(ROOTS.iter().cloned());
    let builder = ClientConfig::builder_with_provider(provider());
    let builder = builder.with_safe_default_protocol_versions()?;
    Ok(builder.with_root_certificates(roots).with_no_client_auth().into())
}
