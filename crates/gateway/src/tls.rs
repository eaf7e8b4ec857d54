//! Trusts the certificates that a session's Claude Code trusts, and shows its client certificate.

use std::fmt::Display;
use std::sync::Arc;

use holdpoint_protocol::{Problem, Result, problem};
use holdpoint_settings::Env;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, SignatureScheme};
use rustls_platform_verifier::Verifier;
use webpki::{EndEntityCert, KeyUsage};

use super::client_key::{self, KeyError};

pub(super) const AUTHORITY: &str = "NODE_EXTRA_CA_CERTS";
pub(super) const CERTIFICATE: &str = "CLAUDE_CODE_CLIENT_CERT";
pub(super) const KEY: &str = "CLAUDE_CODE_CLIENT_KEY";
pub(super) const PASSPHRASE: &str = "CLAUDE_CODE_CLIENT_KEY_PASSPHRASE";

pub(super) fn config(env: &Env, provider: Arc<CryptoProvider>) -> Result<ClientConfig> {
    let builder = ClientConfig::builder_with_provider(provider.clone()).with_safe_default_protocol_versions();
    // Like a session, it goes on without a file that it cannot use. A refused certificate names the variable.
    let file = env.filled(AUTHORITY).and_then(|path| CertificateDer::pem_file_iter(path).ok());
    let named: Vec<_> = file.into_iter().flatten().map_while(Result::ok).collect();
    let system = Verifier::new_with_extra_roots([&named, bundled_authorities(env)].concat(), provider);
    let trust = CertificateVerifier {
        system: system.map_err(failed)?,
        named,
        accepts_any: accepts_any_certificate(env),
    };
    let builder = builder.map_err(failed)?.dangerous().with_custom_certificate_verifier(Arc::new(trust));
    let mut config = match (env.filled(CERTIFICATE), env.filled(KEY)) {
        (Some(chain), Some(key)) => {
            let chain = CertificateDer::pem_file_iter(chain).and_then(Iterator::collect);
            let chain = chain.map_err(|cause| unusable(CERTIFICATE, &cause))?;
            let key =
                client_key::read(key.as_ref(), env.filled(PASSPHRASE)).map_err(|error| match error {
                    KeyError::Unreadable(cause) => unusable(KEY, &cause),
                    KeyError::Passphrase => {
                        problem!(GatewayTls, "gateway-tls-passphrase", key = KEY, passphrase = PASSPHRASE)
                    }
                })?;
            builder.with_client_auth_cert(chain, key).map_err(failed)?
        }
        _ => builder.with_no_client_auth(),
    };
    config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
    Ok(config)
}

/// Claude Code also trusts Mozilla's authorities, so it works in a container that has no system store.
fn bundled_authorities(env: &Env) -> &'static [CertificateDer<'static>] {
    let stores = env.filled("CLAUDE_CODE_CERT_STORE").unwrap_or("bundled,system");
    let uses_bundled = stores.split(',').any(|store| store.trim().eq_ignore_ascii_case("bundled"));
    if uses_bundled { webpki_root_certs::TLS_SERVER_ROOT_CERTS } else { &[] }
}

/// This is the user's own choice, which their sessions follow too.
pub(super) fn accepts_any_certificate(env: &Env) -> bool {
    env.get("NODE_TLS_REJECT_UNAUTHORIZED") == Some("0")
}

/// The system's rules, and two kinds of home-made certificate that Claude Code takes besides: one that is its
/// own authority, and one that has its host only as the common name.
#[derive(Debug)]
struct CertificateVerifier {
    system: Verifier,
    /// These are the certificates in `NODE_EXTRA_CA_CERTS`.
    named: Vec<CertificateDer<'static>>,
    accepts_any: bool,
}

impl ServerCertVerifier for CertificateVerifier {
    fn verify_server_cert(
        &self,
        shown: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let refusal = match self.system.verify_server_cert(shown, intermediates, host, ocsp, now) {
            Err(refusal) if !self.accepts_any => refusal,
            _ => return Ok(ServerCertVerified::assertion()),
        };
        let Ok(certificate) = EndEntityCert::try_from(shown) else { return Err(refusal) };
        let is_trusted = match refusal {
            // The name is looked at last, so all else was in order.
            Error::InvalidCertificate(CertificateError::NotValidForNameContext { .. }) => {
                !self.named.is_empty()
            }
            _ => self.named.contains(shown) && is_current_authority(&certificate, now),
        };
        match is_trusted {
            true if is_for(&certificate, host) => Ok(ServerCertVerified::assertion()),
            true => Err(CertificateError::NotValidForName.into()),
            false => Err(refusal),
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.signed(self.system.verify_tls12_signature(message, certificate, signed))
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.signed(self.system.verify_tls13_signature(message, certificate, signed))
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.system.supported_verify_schemes()
    }
}

impl CertificateVerifier {
    fn signed(
        &self,
        checked: Result<HandshakeSignatureValid, Error>,
    ) -> Result<HandshakeSignatureValid, Error> {
        if self.accepts_any { Ok(HandshakeSignatureValid::assertion()) } else { checked }
    }
}

/// webpki looks at the dates first, and refuses an authority as a server's certificate next.
fn is_current_authority(certificate: &EndEntityCert<'_>, now: UnixTime) -> bool {
    let checked = certificate.verify_for_usage(&[], &[], &[], now, KeyUsage::server_auth(), None, None);
    matches!(checked, Err(webpki::Error::CaUsedAsEndEntity))
}

fn is_for(certificate: &EndEntityCert<'_>, host: &ServerName<'_>) -> bool {
    const COMMON_NAME: [u8; 5] = [0x06, 0x03, 0x55, 0x04, 0x03];
    const STRING_TYPES: [u8; 2] = [0x0c, 0x13];
    let is_common_name = |name: &str| {
        let Ok(length) = u8::try_from(name.len()) else { return false };
        let mut forms =
            STRING_TYPES.iter().map(|kind| [&COMMON_NAME[..], &[*kind, length], name.as_bytes()].concat());
        forms.any(|form| certificate.subject().windows(form.len()).any(|part| part == form))
    };
    certificate.verify_is_valid_for_subject_name(host).is_ok()
        || (certificate.valid_dns_names().next().is_none()
            && matches!(host, ServerName::DnsName(name) if is_common_name(name.as_ref())))
}

/// The parser's own words could quote a line of a key.
fn unusable(variable: &str, cause: &pem::Error) -> Problem {
    if let pem::Error::Io(cause) = cause {
        return problem!(GatewayTls, "gateway-tls", variable, cause);
    }
    problem!(GatewayTls, "gateway-tls-cannot-use-file", variable)
}

pub(super) fn failed(cause: impl Display) -> Problem {
    problem!(
        GatewayTls,
        "gateway-tls-tls-not-set",
        cause,
        authority = AUTHORITY,
        certificate = CERTIFICATE,
        key = KEY
    )
}
