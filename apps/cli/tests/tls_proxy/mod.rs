//! HTTPS in front of a server, under a certificate authority that the test makes.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use rustls::crypto::ring;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

/// The file of the authority's certificate.
pub(crate) const AUTHORITY: &str = "club.crt";

/// Makes the certificates in `folder`, and gives the proxy's URL.
pub(crate) fn start(folder: &Path, server: &str) -> String {
    let config = Arc::new(certified(folder));
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, server) = (format!("https://{}", listener.local_addr().unwrap()), server.to_owned());
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let session = ServerConnection::new(config.clone()).unwrap();
            let server = TcpStream::connect(&server).unwrap();
            thread::spawn(move || relay(StreamOwned::new(session, client), server));
        }
    });
    url
}

fn certified(folder: &Path) -> ServerConfig {
    let new = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";
    for rest in [
        "-subj /CN=club -keyout club.key -out club.crt",
        "-subj /CN=proxy -keyout proxy.key -out proxy.crt -CA club.crt -CAkey club.key \
         -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ] {
        let mut openssl = Command::new("openssl");
        let made = openssl.args(new.split(' ')).args(rest.split(' ')).current_dir(folder).output();
        assert!(made.as_ref().is_ok_and(|made| made.status.success()), "openssl: {made:?}");
    }
    let certificate = CertificateDer::from_pem_file(folder.join("proxy.crt")).unwrap();
    let key = PrivateKeyDer::from_pem_file(folder.join("proxy.key")).unwrap();
    #[allow(deprecated, reason = "it is the provider that the program links")]
    let builder = ServerConfig::builder_with_provider(ring::default_provider().into());
    let builder = builder.with_safe_default_protocol_versions().unwrap();
    builder.with_no_client_auth().with_single_cert(vec![certificate], key).unwrap()
}

/// A TLS stream cannot be split between threads, so the two directions take turns.
fn relay(
    mut client: StreamOwned<ServerConnection, TcpStream>,
    mut server: TcpStream,
) -> io::Result<()> {
    for stream in [&client.sock, &server] {
        stream.set_read_timeout(Some(Duration::from_millis(5)))?;
    }
    loop {
        pass_on(&mut client, &mut server)?;
        pass_on(&mut server, &mut client)?;
    }
}

fn pass_on(from: &mut impl Read, to: &mut impl Write) -> io::Result<()> {
    let mut bytes = [0; 1 << 14];
    match from.read(&mut bytes) {
        Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
        Ok(count) => to.write_all(&bytes[..count]),
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(()),
        Err(error) => Err(error),
    }
}
