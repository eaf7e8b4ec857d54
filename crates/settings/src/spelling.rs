//! Finds misspelt keys in the config.
//!
//! Passed over as unknown, a profile's `url` would send its credential to the provider instead of its gateway.

use serde_json::{Map, Value};

use super::route::is_web_address;

const TOP: &str = "claudePath trustedFolders env acknowledgements gatewaysNotToAsk profiles folderProfiles \
    fallbackClassifier builtInClassifier dailyCheckLimits language theme notifications keepRunning steps editor \
    telemetry titles sandboxGateways sandboxFolders";
const OF_ADMIN: &str = "allowOnce billedChecks defaultProfile gatewayContact sandbox";
const OF_PROFILE: &str = "provider baseUrl apiKey authToken apiKeyHelper headers model env";
const OF_CLASSIFIER: &str = "model trustedHosts rules";

/// What other programs call a profile's keys.
const OTHER_NAMES: [(&str, &str); 6] = [
    ("baseUrl", "url uri host endpoint gateway apibase apiurl baseuri anthropicbaseurl"),
    ("apiKey", "key anthropicapikey"),
    ("authToken", "token bearertoken anthropicauthtoken"),
    ("apiKeyHelper", "helper command"),
    ("headers", "customheaders extraheaders defaultheaders anthropiccustomheaders"),
    ("env", "environment variables"),
];

/// Returns a misspelt key as it was written, and the known one.
pub(super) fn misspelt_key(file: &Value) -> Option<(&str, &'static str)> {
    let profiles = file["profiles"].as_object().into_iter().flatten();
    let mut profiles = profiles.filter_map(|(_, profile)| profile.as_object());
    profiles
        .find_map(|profile| near_miss(profile, OF_PROFILE).or_else(|| other_name(profile)))
        .or_else(|| near_miss(file.as_object()?, TOP))
        .or_else(|| other_name_for_limits(file.as_object()?))
        .or_else(|| near_miss(file["builtInClassifier"].as_object()?, OF_CLASSIFIER))
}

/// A rule of the managed config that was passed over would allow what it should forbid.
pub(super) fn misspelt_rule(file: &Value) -> Option<(&str, &'static str)> {
    near_miss(file.as_object()?, OF_ADMIN)
}

/// Finds a key that differs from a known one in case or dashes, or by one typing mistake while the known key is
/// missing.
fn near_miss<'a>(object: &'a Map<String, Value>, known: &'static str) -> Option<(&'a str, &'static str)> {
    unknown(object, known).find_map(|(key, _)| {
        let meant = known.split(' ').find(|known| {
            strsim::osa_distance(&letters(key), &letters(known)) <= usize::from(!object.contains_key(*known))
        })?;
        Some((key, meant))
    })
}

/// A limit that was passed over would let checks be billed without end.
fn other_name_for_limits(file: &Map<String, Value>) -> Option<(&str, &'static str)> {
    let names = ["dailylimit", "dailylimits", "checklimit", "checklimits", "limits"];
    let (key, _) = unknown(file, TOP).find(|(key, _)| names.contains(&letters(key).as_str()))?;
    Some((key, "dailyCheckLimits"))
}

fn other_name(profile: &Map<String, Value>) -> Option<(&str, &'static str)> {
    let mut variables = profile.get("env").and_then(Value::as_object).into_iter().flat_map(Map::keys);
    let has_url_variable = variables.any(|name| name.ends_with("_BASE_URL"));
    unknown(profile, OF_PROFILE).find_map(|(key, value)| {
        let named = OTHER_NAMES.iter().find(|(_, names)| names.split(' ').any(|name| name == letters(key)));
        let is_url = !has_url_variable && value.as_str().is_some_and(is_web_address);
        let meant = named.map(|(meant, _)| *meant).or(is_url.then_some("baseUrl"))?;
        profile.get(meant).is_none_or(|value| value.is_null() || value == "").then_some((key, meant))
    })
}

fn unknown<'a>(object: &'a Map<String, Value>, known: &str) -> impl Iterator<Item = (&'a str, &'a Value)> {
    let fields = object.iter().map(|(key, value)| (key.as_str(), value));
    fields.filter(move |(key, _)| !known.split(' ').any(|known| known == *key))
}

fn letters(key: &str) -> String {
    key.replace(['_', '-', ' '], "").to_lowercase()
}
