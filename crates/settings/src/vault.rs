//! Reads and writes the system keyring. A secret that is too long for one, as a JWT is on Windows, goes into several.

use std::sync::Arc;

use holdpoint_platform::System;
use keyring_core::api::CredentialStoreApi;
use keyring_core::{Entry, Error, Result};

use crate::platform::SystemStore;

/// Credential Manager holds 2,560 bytes of UTF-16, and no text has more of those units than of UTF-8's bytes.
const WINDOWS_PIECE: usize = 1280;

pub(super) struct Vault<S = Keyring> {
    store: S,
    /// The most bytes of one entry.
    piece: usize,
}

pub(super) trait Store {
    fn get(&self, name: &str) -> Result<String>;
    fn set(&self, name: &str, text: &str) -> Result<()>;
    fn delete(&self, name: &str) -> Result<()>;
}

pub(super) struct Keyring(Arc<SystemStore>);

const SERVICE: &str = "holdpoint";

impl Keyring {
    fn entry(&self, name: &str) -> Result<Entry> {
        self.0.build(SERVICE, name, None)
    }
}

impl Store for Keyring {
    fn get(&self, name: &str) -> Result<String> {
        self.entry(name)?.get_password()
    }

    fn set(&self, name: &str, text: &str) -> Result<()> {
        self.entry(name)?.set_password(text)
    }

    fn delete(&self, name: &str) -> Result<()> {
        self.entry(name)?.delete_credential()
    }
}

impl Vault {
    /// Opens a new connection. Do not keep it: a Secret Service session ends when its daemon does.
    pub fn open() -> Result<Self> {
        Ok(Self {
            store: Keyring(SystemStore::new().map_err(|_| Error::NoDefaultStore)?),
            piece: if System::THIS == System::Windows { WINDOWS_PIECE } else { usize::MAX },
        })
    }
}

impl<S: Store> Vault<S> {
    pub fn write(&self, id: &str, mut secret: &str) -> Result<()> {
        for name in names(id) {
            let (piece, rest) = secret.split_at(secret.floor_char_boundary(self.piece));
            self.store.set(&name, piece)?;
            if !self.is_full(piece) {
                break;
            }
            secret = rest;
        }
        Ok(())
    }

    pub fn read(&self, id: &str) -> Result<String> {
        let mut secret = String::new();
        for name in names(id) {
            let piece = self.store.get(&name)?;
            secret += &piece;
            if !self.is_full(&piece) {
                break;
            }
        }
        Ok(secret)
    }

    pub fn delete(&self, id: &str) -> Result<()> {
        match names(id).try_for_each(|name| self.store.delete(&name)) {
            Err(Error::NoEntry) => Ok(()),
            outcome => outcome,
        }
    }

    /// A full piece always has another after it, so a lost one is an error and never a shorter secret.
    fn is_full(&self, piece: &str) -> bool {
        piece.len() + char::MAX_LEN_UTF8 > self.piece
    }
}

fn names(id: &str) -> impl Iterator<Item = String> {
    std::iter::once(id.to_owned()).chain((1..).map(move |number: u32| format!("{id}+{number}")))
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::collections::BTreeMap;

    use super::*;

    #[derive(Default)]
    struct CredentialManager(RefCell<BTreeMap<String, String>>);

    impl Store for CredentialManager {
        fn get(&self, name: &str) -> Result<String> {
            self.0.borrow().get(name).cloned().ok_or(Error::NoEntry)
        }

        fn set(&self, name: &str, text: &str) -> Result<()> {
            assert!(text.encode_utf16().count() <= 1280);
            self.0.borrow_mut().insert(name.into(), text.into());
            Ok(())
        }

        fn delete(&self, name: &str) -> Result<()> {
            self.0.borrow_mut().remove(name).map(drop).ok_or(Error::NoEntry)
        }
    }

    fn on_windows() -> Vault<CredentialManager> {
        Vault { store: CredentialManager::default(), piece: WINDOWS_PIECE }
    }

    #[test]
    fn a_secret_of_any_length_comes_back_and_leaves_nothing() {
        for length in [0, 1, 320, 427, 1276, 1277, 1280, 1281, 2560, 9000] {
            for secret in ["a", "€", "🔑", "a🔑"].map(|text| text.repeat(length)) {
                let vault = on_windows();
                vault.write("id", &secret).unwrap();
                assert_eq!(vault.read("id").unwrap(), secret);
                vault.delete("id").unwrap();
                assert!(vault.store.0.borrow().is_empty());
            }
        }
    }

    #[test]
    fn a_lost_piece_is_a_lost_secret() {
        let vault = on_windows();
        vault.write("id", &"a".repeat(3000)).unwrap();
        vault.store.delete("id+2").unwrap();
        assert!(matches!(vault.read("id"), Err(Error::NoEntry)));
    }
}
