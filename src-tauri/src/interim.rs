//! Stands in for the hub's own methods of the same names, which win over these once they exist.
#![allow(dead_code)]

use std::path::PathBuf;

use holdpoint_core::Result;
use holdpoint_core::hub::Hub;
use holdpoint_core::protocol::Event;
use holdpoint_core::settings::{Env, Home, Settings};
use holdpoint_core::store::Store;
use tokio::sync::mpsc::UnboundedReceiver;

pub trait Interim {
    fn open(home: Home, shell: Env) -> Result<(Hub, UnboundedReceiver<Event>)> {
        let (store, _) = Store::open(&home.data_dir)?;
        Ok(Hub::new(Settings::open(home, shell), store))
    }
    fn start_watching(&self) {}
    fn working(&self) -> u32 {
        0
    }
    async fn shutdown(&self) {}
    async fn show_folder(&self, _: PathBuf, _: Option<String>) -> Result<()> {
        Ok(())
    }
}

impl Interim for Hub {}
