//! Chooses the system's own keyring.

#[cfg(target_os = "macos")]
pub use apple_native_keyring_store::keychain::Store as SystemStore;
#[cfg(windows)]
pub use windows_native_keyring_store::Store as SystemStore;
#[cfg(not(any(target_os = "macos", windows)))]
pub use zbus_secret_service_keyring_store::Store as SystemStore;
