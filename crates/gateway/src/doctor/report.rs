//! Fills in the doctor's report.

use holdpoint_protocol::doctor::{Product, Report, SessionCounts};
use holdpoint_protocol::{DisabledReason, GatewayKey, OffSwitch, ServerState, Session, text};
use jiff::Timestamp;

use super::diagnosis::Diagnosis;
use super::products;

pub(super) fn report(gateway: GatewayKey, diagnosis: Diagnosis, products: Vec<Product>) -> Report {
    let Diagnosis { finding, hop, note } = diagnosis;
    Report {
        finding,
        summary: finding.summary(),
        broken_hop: hop,
        gateway,
        fixes: products::fixes(&products, finding).chain(finding.fix()).collect(),
        products,
        model: None,
        claude_version: None,
        checked_at: Timestamp::now(),
        evidence: Vec::new(),
        notes: note.into_iter().collect(),
        curl: Vec::new(),
        sessions: SessionCounts::default(),
        cost: None,
        contact: None,
    }
}

/// `sessions` are those on the route, newest first. Only they show a setting that a signed-in gateway's policy makes.
pub fn add_sessions(report: &mut Report, sessions: &[Session]) {
    report.sessions = SessionCounts::count(sessions);
    let last = sessions.first().filter(|_| report.curl.is_empty()).map(|session| &session.server.state);
    if let Some(ServerState::Disabled { reason: DisabledReason::Setting(switch) }) = last {
        let OffSwitch { setting, source } = switch;
        report.notes.push(text!("doctor-last-session-route-turned", setting, source));
    }
}
