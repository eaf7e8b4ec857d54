//! Lists the catalogues, so that a new language is a new folder and nothing else.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../../locales");
    let mut catalogues = Vec::new();
    for folder in fs::read_dir("../../locales")? {
        let folder = folder?;
        if let Ok(source) = fs::read_to_string(folder.path().join("core.ftl")) {
            catalogues.push((folder.file_name(), source));
        }
    }
    catalogues.sort();
    fs::write(
        PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("catalogues.rs"),
        format!("&{catalogues:?}"),
    )
}
