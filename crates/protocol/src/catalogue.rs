//! Loads the core's translations from `core.ftl` in each folder of `locales/`.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

/// Each language's folder and the text of its catalogue, as `build.rs` found them.
const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));

static BUNDLES: LazyLock<Vec<FluentBundle<FluentResource>>> =
    LazyLock::new(|| SOURCES.iter().map(load).collect());

fn load((language, source): &(&str, &str)) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(language.parse()));
    // The marks would end up in terminals and in the clipboard.
    bundle.set_use_isolating(false);
    // The tests see to it that every message can be read.
    bundle.add_resource_overriding(
        FluentResource::try_new((*source).to_owned()).unwrap_or_else(|(rest, _)| rest),
    );
    bundle
}

/// The names of the folders in `locales/`.
pub fn languages() -> impl Iterator<Item = &'static str> {
    SOURCES.iter().map(|(language, _)| *language)
}

pub(crate) fn format(language: &str, id: &str, arguments: &FluentArgs) -> Option<String> {
    let (_, bundle) = languages().zip(&*BUNDLES).find(|(name, _)| *name == language)?;
    let mut errors = Vec::new();
    let words = bundle.format_pattern(bundle.get_message(id)?.value()?, Some(arguments), &mut errors);
    errors.is_empty().then(|| words.into_owned())
}
