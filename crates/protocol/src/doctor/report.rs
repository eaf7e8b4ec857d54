//! The doctor's result, and its forms as Markdown and JSON.

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::{Evidence, Finding, Hop, Product};
use crate::{DisabledReason, GatewayKey, ServerState, Session, Text, text};

/// The report holds no secret and no prompt of the user's.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "DoctorReport")]
pub struct Report {
    pub finding: Finding,
    pub summary: Text,
    pub broken_hop: Option<Hop>,
    /// The gateway's `host:port`, or that of the API itself if no gateway is named.
    pub gateway: GatewayKey,
    pub products: Vec<Product>,
    pub model: Option<String>,
    pub claude_version: Option<String>,
    pub checked_at: Timestamp,
    /// One for each request that was sent.
    pub evidence: Vec<Evidence>,
    pub notes: Vec<Text>,
    pub fixes: Vec<Text>,
    pub curl: Vec<String>,
    pub sessions: SessionCounts,
    /// What the fallback has cost.
    pub cost: Option<Text>,
    /// Who looks after the gateway.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub contact: Option<String>,
}

/// How many stored sessions on this route last had server checks, fell back, or got no verdicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SessionCounts {
    pub enabled: u32,
    pub fell_back: u32,
    pub no_verdicts: u32,
}

impl SessionCounts {
    /// Whether the route has answered this session in auto mode.
    pub fn counts(session: &Session) -> bool {
        Self::count(std::slice::from_ref(session)) != Self::default()
    }

    pub fn count(sessions: &[Session]) -> Self {
        let mut saw = Self::default();
        for session in sessions {
            match session.server.state {
                ServerState::Enabled => saw.enabled += 1,
                ServerState::NoVerdicts { .. } => saw.no_verdicts += 1,
                ServerState::Disabled { reason: DisabledReason::Setting(_) } => {}
                ServerState::Disabled { .. } => saw.fell_back += 1,
                ServerState::NotChecked | ServerState::NotInAutoMode { .. } => {}
            }
        }
        saw
    }

    fn describe(self) -> Text {
        let Self { enabled, fell_back, no_verdicts } = self;
        text!("doctor-sessions-route-server-checks", enabled, fell_back, no_verdicts)
    }
}

impl Report {
    /// Writes the report for the gateway's admin.
    pub fn markdown(&self) -> Text {
        Text::compose(|language| self.written(language))
    }

    fn written(&self, language: &str) -> String {
        let pick = |text: Text| text.in_language(language).to_owned();
        let mut parts = vec![format!("# {}", pick(self.summary.clone())), self.facts(pick)];
        parts.extend(self.notes.iter().cloned().map(pick));
        let mut section = |title: Text, body: Vec<String>| {
            if !body.is_empty() {
                parts.push(format!("## {}\n\n{}", pick(title), body.join("\n\n")));
            }
        };
        let evidence = self.evidence.iter().zip(1..).map(|(evidence, number)| {
            let status = evidence.status.map(|status| format!("HTTP {status}. ")).unwrap_or_default();
            // With no reply, the words hold the network's error.
            let seen = pick(evidence.seen.clone());
            let seen = if evidence.status.is_some() { seen } else { code(&seen) };
            let quotes: String =
                evidence.quotes.iter().map(|quote| format!("\n   - {}", code(quote))).collect();
            format!("{number}. {}: {status}{seen}{quotes}", pick(evidence.title.clone()))
        });
        section(text!("doctor-evidence"), evidence.collect());
        let advice =
            if self.finding == Finding::Eligible { text!("doctor-advice") } else { text!("doctor-fix") };
        section(advice, self.fixes.iter().cloned().map(pick).collect());
        let saw = (self.evidence.is_empty() || self.sessions != SessionCounts::default())
            .then(|| self.sessions.describe());
        let effects = saw.into_iter().chain(self.cost.clone());
        section(text!("doctor-sessions-cost"), effects.map(pick).collect());
        let how = self.curl.first().map(|_| pick(text!("doctor-set-variables-own-values")));
        let commands = self.curl.iter().map(|command| format!("{0}sh\n{command}\n{0}", fence(command, 3)));
        section(text!("doctor-reproduce"), how.into_iter().chain(commands).collect());
        parts.join("\n\n") + "\n"
    }

    fn facts(&self, pick: impl Fn(Text) -> String) -> String {
        let name = |product: &Product| {
            format!("{} {}", product.name, product.version.as_deref().unwrap_or_default())
        };
        let products: Vec<_> = self.products.iter().map(|product| name(product).trim().to_owned()).collect();
        let facts = [
            (text!("doctor-finding"), Some(code(&self.finding.code()))),
            (text!("doctor-host"), (!self.gateway.is_empty()).then(|| code(&self.gateway))),
            (text!("doctor-contact"), self.contact.as_deref().map(code)),
            (text!("doctor-product"), (!products.is_empty()).then(|| products.join(", "))),
            (text!("doctor-model"), self.model.as_deref().map(code)),
            (Text::verbatim("Claude Code"), self.claude_version.clone()),
            (text!("doctor-checked"), Some(format!("{:.0}", self.checked_at))),
        ];
        let lines =
            facts.into_iter().filter_map(|(name, value)| Some(format!("- {}: {}", pick(name), value?)));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// What `holdpoint doctor --json` prints: these fields, with the words in English.
    pub fn json(&self) -> Value {
        in_english(json!(self))
    }
}

fn in_english(value: Value) -> Value {
    match value {
        Value::Object(mut text) if text.contains_key("de") => text.remove("en").unwrap_or_default(),
        Value::Object(fields) => fields.into_iter().map(|(key, value)| (key, in_english(value))).collect(),
        Value::Array(items) => items.into_iter().map(in_english).collect(),
        other => other,
    }
}

/// A code span that its content, one line, cannot end.
fn code(words: &str) -> String {
    let (fence, space) = (fence(words, 1), if words.contains('`') { " " } else { "" });
    format!("{fence}{space}{words}{space}{fence}")
}

fn fence(content: &str, at_least: usize) -> String {
    let longest = content.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gateways_words_cannot_leave_their_code_span() {
        assert_eq!(code("<b>"), "`<b>`");
        assert_eq!(code("`` ![x](http://example.com) `"), "``` `` ![x](http://example.com) ` ```");
    }
}
