//! Names gateway products from reply headers. They and their fixes are in `products.json`.

use std::sync::LazyLock;

use holdpoint_protocol::Text;
use holdpoint_protocol::doctor::{Finding, Product};
use serde::Deserialize;

use crate::Response;

static KNOWN: LazyLock<Vec<Known>> =
    LazyLock::new(|| serde_json::from_str(include_str!("products.json")).unwrap_or_default());

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Known {
    name: String,
    /// Any one of these names the product.
    signs: Vec<Sign>,
    version: Option<Sign>,
    fixes: Vec<KnownFix>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sign {
    header: String,
    #[serde(default)]
    prefix: String,
}

#[derive(Deserialize)]
struct KnownFix {
    findings: Vec<Finding>,
    /// The id of the fix's message in the catalogues.
    message: String,
}

impl Sign {
    /// What follows the prefix.
    fn read<'a>(&self, response: &'a Response) -> Option<&'a str> {
        response.header(&self.header)?.strip_prefix(&self.prefix)
    }
}

/// Returns the products that the replies name. There can be several, one behind the other.
pub(super) fn named_by(responses: &[Response]) -> Vec<Product> {
    let read = |sign: &Sign| responses.iter().find_map(|response| sign.read(response));
    let named = KNOWN.iter().filter(|known| known.signs.iter().any(|sign| read(sign).is_some()));
    named
        .map(|known| Product {
            name: known.name.clone(),
            version: known.version.as_ref().and_then(read).and_then(version),
        })
        .collect()
}

/// The headers that name a product, as `name: value`.
pub(super) fn signs_in(response: &Response) -> impl Iterator<Item = String> {
    let signs = KNOWN.iter().flat_map(|known| &known.signs);
    signs.filter_map(|sign| Some(format!("{}: {}{}", sign.header, sign.prefix, sign.read(response)?)))
}

pub(super) fn fixes(products: &[Product], finding: Finding) -> impl Iterator<Item = Text> {
    let named = KNOWN.iter().filter(|known| products.iter().any(|product| product.name == known.name));
    named
        .flat_map(|known| &known.fixes)
        .filter(move |fix| fix.findings.contains(&finding))
        .map(|fix| Text::of(&fix.message, []))
}

/// A version is shown as Holdpoint's own words, so it must look like one.
fn version(words: &str) -> Option<String> {
    let word = words.split(' ').next()?;
    let plain = word.chars().all(|letter| letter.is_ascii_alphanumeric() || ".+-".contains(letter));
    (plain && word.len() <= 32 && word.starts_with(|letter: char| letter.is_ascii_digit()))
        .then(|| word.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_data_file_is_valid() {
        let known: Vec<Known> = serde_json::from_str(include_str!("products.json")).unwrap();
        assert!(known.iter().all(|product| !product.signs.is_empty() && !product.fixes.is_empty()));
    }

    #[test]
    fn only_a_version_passes_as_one() {
        assert_eq!(version("1.22.1 (Ubuntu)").as_deref(), Some("1.22.1"));
        assert_eq!(version("1.0<b>"), None);
        assert_eq!(version("www.example.com"), None);
    }
}
