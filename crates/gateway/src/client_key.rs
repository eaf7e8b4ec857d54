//! Reads the private key of a client certificate, which may be encrypted with a passphrase.

use std::path::Path;

use cbc::cipher::block_padding::Pkcs7;
use cbc::cipher::{BlockCipherDecrypt, BlockModeDecrypt, KeyInit, KeyIvInit, KeySizeUser};
use md5::{Digest, Md5};
use pem::Pem;
use pkcs8::EncryptedPrivateKeyInfoRef;
use rustls::pki_types::PrivateKeyDer;
use rustls::pki_types::pem::{Error as PemError, PemObject};

#[derive(Debug)]
pub(super) enum KeyError {
    Unreadable(PemError),
    /// The key is encrypted, and the passphrase is missing or wrong.
    Passphrase,
}

/// The file may also hold certificates.
pub(super) fn read(path: &Path, passphrase: Option<&str>) -> Result<PrivateKeyDer<'static>, KeyError> {
    let file = std::fs::read(path).map_err(|cause| KeyError::Unreadable(PemError::Io(cause)))?;
    let sections = pem::parse_many(&file).unwrap_or_default();
    let Some(encrypted) = sections.iter().find(|section| is_encrypted(section)) else {
        return PrivateKeyDer::from_pem_slice(&file).map_err(KeyError::Unreadable);
    };
    let key = passphrase.and_then(|passphrase| decrypt(encrypted, passphrase.as_bytes()));
    key.and_then(|key| key.try_into().ok()).ok_or(KeyError::Passphrase)
}

fn is_encrypted(section: &Pem) -> bool {
    section.tag() == "ENCRYPTED PRIVATE KEY" || section.headers().get("DEK-Info").is_some()
}

/// OpenSSL writes PKCS #8, or its traditional format, where the header `DEK-Info` names the cipher.
fn decrypt(section: &Pem, passphrase: &[u8]) -> Option<Vec<u8>> {
    let encrypted = section.contents();
    let Some(cipher_and_iv) = section.headers().get("DEK-Info") else {
        let key = EncryptedPrivateKeyInfoRef::try_from(encrypted).ok()?.decrypt(passphrase).ok()?;
        return Some(key.as_bytes().to_vec());
    };
    let (cipher, iv) = cipher_and_iv.split_once(',')?;
    let decrypt_with = match cipher {
        "AES-128-CBC" => decrypt_traditional::<aes::Aes128>,
        "AES-192-CBC" => decrypt_traditional::<aes::Aes192>,
        "AES-256-CBC" => decrypt_traditional::<aes::Aes256>,
        "DES-EDE3-CBC" => decrypt_traditional::<des::TdesEde3>,
        _ => return None,
    };
    decrypt_with(encrypted, passphrase, &hex::decode(iv).ok()?)
}

/// The cipher's key is a chain of MD5 digests, salted with the first eight bytes of the IV (`EVP_BytesToKey`).
fn decrypt_traditional<Cipher: BlockCipherDecrypt + KeyInit>(
    encrypted: &[u8],
    passphrase: &[u8],
    iv: &[u8],
) -> Option<Vec<u8>> {
    let salted = [passphrase, iv.get(..8)?].concat();
    let first = Md5::digest(&salted);
    let second = Md5::new().chain_update(first).chain_update(&salted).finalize();
    let key = [first, second].concat();
    let key = key.get(..<Cipher as KeySizeUser>::key_size())?;
    cbc::Decryptor::<Cipher>::new_from_slices(key, iv).ok()?.decrypt_padded_vec::<Pkcs7>(encrypted).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PASSPHRASE: &str = "grüße und more";

    #[test]
    fn a_key_opens_in_each_format_that_openssl_writes() {
        let folder = tempfile::tempdir().unwrap();
        let openssl = |arguments: &str| {
            let mut command = std::process::Command::new("openssl");
            command.args(arguments.split(' ')).env("PASSPHRASE", PASSPHRASE).current_dir(&folder);
            let output = command.output().unwrap();
            assert!(output.status.success(), "{arguments}: {output:?}");
            String::from_utf8(output.stdout).unwrap()
        };
        let read_text = |text: &str, passphrase| {
            std::fs::write(folder.path().join("key"), text).unwrap();
            read(&folder.path().join("key"), passphrase)
        };
        openssl("genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out ec");
        openssl("genpkey -algorithm RSA -out rsa");
        let certificate = openssl("req -x509 -key ec -subj /CN=client");

        for (format, encryption) in [
            ("pkey -in ec", "-aes256"),
            ("pkey -in rsa", "-des3"),
            ("pkey -in ec -traditional", "-aes128"),
            ("pkey -in ec -traditional", "-aes192"),
            ("pkey -in rsa -traditional", "-aes256"),
            ("pkey -in rsa -traditional", "-des3"),
        ] {
            let plain = read_text(&openssl(format), Some("not needed")).unwrap();
            let encrypted = openssl(&format!("{format} {encryption} -passout env:PASSPHRASE"));
            for text in [encrypted.replace('\n', "\r\n"), format!("Bag Attributes\n{certificate}{encrypted}")]
            {
                assert_eq!(read_text(&text, Some(PASSPHRASE)).unwrap(), plain, "{format} {encryption}");
            }
            for wrong in [None, Some("wrong")] {
                assert!(matches!(read_text(&encrypted, wrong), Err(KeyError::Passphrase)));
            }
        }
    }
}
