//! Encodes facts as OTLP requests. docs/admins.md lists the names.

use holdpoint_settings::Identity;
use jiff::Timestamp;
use opentelemetry_proto::tonic::collector::logs::v1::ExportLogsServiceRequest;
use opentelemetry_proto::tonic::collector::metrics::v1::ExportMetricsServiceRequest;
use opentelemetry_proto::tonic::common::v1::{AnyValue, InstrumentationScope, KeyValue, any_value};
use opentelemetry_proto::tonic::logs::v1::{LogRecord, ResourceLogs, ScopeLogs, SeverityNumber};
use opentelemetry_proto::tonic::metrics::v1::number_data_point::Value as Number;
use opentelemetry_proto::tonic::metrics::v1::{
    AggregationTemporality, Metric, NumberDataPoint, ResourceMetrics, ScopeMetrics, Sum, metric,
};
use opentelemetry_proto::tonic::resource::v1::Resource;
use opentelemetry_semantic_conventions::attribute::{
    HOST_NAME, SERVER_ADDRESS, SERVER_PORT, SERVICE_INSTANCE_ID, SERVICE_NAME, SERVICE_VERSION, USER_NAME,
};
use prost::Message;

use super::spool::Signal;
use super::{Fact, Origin};

const NANOSECONDS_PER_MILLISECOND: u64 = 1_000_000;
const MODEL: &str = "gen_ai.request.model";
const TOKEN_TYPE: &str = "gen_ai.token.type";
const KIND: &str = "holdpoint.check.kind";

/// One increment of a counter. If it names an event, it is also sent as a log record.
struct Point {
    metric: &'static str,
    unit: &'static str,
    value: Number,
    attributes: Vec<KeyValue>,
    event: Option<&'static str>,
}

fn points(fact: &Fact) -> Vec<Point> {
    let point = |metric, unit, value, attributes: &[(&str, &str)]| {
        let attributes = attributes.iter().map(|(key, value)| text(key, value)).collect();
        Point { metric, unit, value, attributes, event: None }
    };
    let event = |event, metric, unit, attributes: &[(&str, &str)]| {
        vec![Point { event: Some(event), ..point(metric, unit, Number::AsInt(1), attributes) }]
    };
    match fact {
        Fact::Checks(kind, count) => {
            vec![point("holdpoint.checks", "{check}", Number::AsInt(*count), &[(KIND, kind.name())])]
        }
        Fact::Tokens { kind, input, output } => {
            Vec::from([("input", input), ("output", output)].map(|(way, count)| {
                point(
                    "holdpoint.check.token.usage",
                    "{token}",
                    Number::AsInt(*count),
                    &[(KIND, kind.name()), (TOKEN_TYPE, way)],
                )
            }))
        }
        Fact::Dollars(usd) => vec![point("holdpoint.check.cost", "USD", Number::AsDouble(*usd), &[])],
        Fact::Fallback { cause } => event(
            "holdpoint.fallback",
            "holdpoint.fallbacks",
            "{fallback}",
            &[("holdpoint.fallback.cause", cause)],
        ),
        Fact::Answered { cause, answer } => {
            let attributes = [("holdpoint.notice.cause", *cause), ("holdpoint.notice.answer", answer)];
            event("holdpoint.notice.answered", "holdpoint.notice.answers", "{answer}", &attributes)
        }
        Fact::Sandbox { by } => event(
            "holdpoint.sandbox.entered",
            "holdpoint.sandbox.entries",
            "{entry}",
            &[("holdpoint.sandbox.chosen_by", by)],
        ),
        Fact::Finding(code) => event(
            "holdpoint.doctor.checked",
            "holdpoint.doctor.findings",
            "{finding}",
            &[("holdpoint.doctor.finding", code)],
        ),
    }
}

pub(super) fn requests(origin: &Origin, facts: &[Fact]) -> Vec<(Signal, Vec<u8>)> {
    let now = Timestamp::now().as_nanosecond() as u64;
    let Identity { user, host } = Identity::current();
    let version = env!("CARGO_PKG_VERSION");
    let who = [text(USER_NAME, &user), text(HOST_NAME, &host)];
    // Each report is an instance of its own. A series that reports shared would lose counts: a collector forgets it after
    // five idle minutes, drops points that parallel runs send out of order, and Prometheus ignores its first value.
    let instance = uuid::Uuid::new_v4().to_string();
    let service = [
        text(SERVICE_NAME, "holdpoint"),
        text(SERVICE_VERSION, version),
        text(SERVICE_INSTANCE_ID, &instance),
    ];
    let resource = Some(Resource { attributes: [&service[..], &who].concat(), ..Resource::default() });
    let scope = Some(InstrumentationScope {
        name: "holdpoint".into(),
        version: version.into(),
        ..Default::default()
    });

    let mut points = Vec::from_iter(facts.iter().flat_map(points));
    // Many stores index no attribute of the resource, so each point names its user and host too.
    let shared = [who.to_vec(), describe(origin)].concat();
    points.iter_mut().for_each(|point| point.attributes.extend(shared.clone()));
    let log_records = Vec::from_iter(points.iter().filter_map(|point| log_record(point, now)));
    let metrics = points.into_iter().map(|point| counter(point, now)).collect();

    let scope_metrics = vec![ScopeMetrics { scope: scope.clone(), metrics, ..Default::default() }];
    let resource_metrics =
        vec![ResourceMetrics { resource: resource.clone(), scope_metrics, ..Default::default() }];
    let mut requests =
        vec![(Signal::Metrics, ExportMetricsServiceRequest { resource_metrics }.encode_to_vec())];
    if !log_records.is_empty() {
        let scope_logs = vec![ScopeLogs { scope, log_records, ..Default::default() }];
        let resource_logs = vec![ResourceLogs { resource, scope_logs, ..Default::default() }];
        requests.push((Signal::Logs, ExportLogsServiceRequest { resource_logs }.encode_to_vec()));
    }
    requests
}

/// Whether a stored request is intact. The collector would refuse a whole batch for one that is not.
pub(super) fn is_valid(signal: Signal, request: &[u8]) -> bool {
    let decodes = match signal {
        Signal::Metrics => ExportMetricsServiceRequest::decode(request).is_ok(),
        Signal::Logs => ExportLogsServiceRequest::decode(request).is_ok(),
    };
    decodes && !request.is_empty()
}

fn describe(Origin { gateway, model, claude_version }: &Origin) -> Vec<KeyValue> {
    let (address, port) = gateway.as_ref().and_then(|gateway| gateway.rsplit_once(':')).unzip();
    let texts = [
        (SERVER_ADDRESS, address.map(|address| address.trim_matches(['[', ']']))),
        (MODEL, model.as_deref()),
        ("holdpoint.claude_code.version", claude_version.as_deref()),
    ];
    let port = port
        .and_then(|port| port.parse().ok())
        .map(|port| attribute(SERVER_PORT, any_value::Value::IntValue(port)));
    texts.into_iter().filter_map(|(key, value)| Some(text(key, value?))).chain(port).collect()
}

fn counter(Point { metric, unit, value, attributes, .. }: Point, now: u64) -> Metric {
    let point = NumberDataPoint {
        attributes,
        // A point that starts where it ends would be added to itself when it is sent again.
        start_time_unix_nano: now.saturating_sub(NANOSECONDS_PER_MILLISECOND),
        time_unix_nano: now,
        value: Some(value),
        ..Default::default()
    };
    let sum = Sum {
        data_points: vec![point],
        aggregation_temporality: AggregationTemporality::Delta.into(),
        is_monotonic: true,
    };
    Metric {
        name: metric.into(),
        unit: unit.into(),
        data: Some(metric::Data::Sum(sum)),
        ..Default::default()
    }
}

fn log_record(point: &Point, now: u64) -> Option<LogRecord> {
    Some(LogRecord {
        event_name: point.event?.into(),
        attributes: point.attributes.clone(),
        time_unix_nano: now,
        observed_time_unix_nano: now,
        severity_number: SeverityNumber::Info.into(),
        ..Default::default()
    })
}

fn text(key: &str, value: &str) -> KeyValue {
    attribute(key, any_value::Value::StringValue(value.chars().take(256).collect()))
}

fn attribute(key: &str, value: any_value::Value) -> KeyValue {
    KeyValue { key: key.into(), value: Some(AnyValue { value: Some(value) }), ..Default::default() }
}
