//! An MCP server's own question to the user.

use std::collections::BTreeMap;

use holdpoint_protocol::{Elicitation, FieldType, FormField};
use serde_json::{Value, json};

use super::control_response::success;
use super::json::{list, parse, words};

/// An MCP server's question that still needs its answer. Answering consumes this value.
#[derive(Debug, PartialEq)]
pub struct OpenElicitation {
    pub ticket: String,
    pub question: Elicitation,
}

impl OpenElicitation {
    pub(super) fn read(ticket: String, request: &Value) -> Self {
        let schema = &request["requested_schema"];
        let field = |(name, property): (&String, &Value)| FormField {
            name: name.clone(),
            title: property["title"].as_str().unwrap_or(name).to_owned(),
            description: words(&property["description"]),
            required: list(&schema["required"]).any(|required| required == name),
            default: property["default"].clone(),
            takes: takes(property),
        };
        let question = Elicitation {
            server: words(&request["mcp_server_name"]),
            message: words(&request["message"]),
            url: parse(&request["url"]),
            fields: schema["properties"].as_object().into_iter().flatten().map(field).collect(),
        };
        Self { ticket, question }
    }

    pub fn accept(self, values: &BTreeMap<String, Value>) -> Value {
        let mut answer = json!({"action": "accept"});
        if self.question.url.is_none() {
            answer["content"] = json!(values);
        }
        success(&self.ticket, answer)
    }

    pub fn decline(self) -> Value {
        success(&self.ticket, json!({"action": "decline"}))
    }
}

fn takes(property: &Value) -> FieldType {
    let number = |whole| FieldType::Number {
        whole,
        min: property["minimum"].as_f64(),
        max: property["maximum"].as_f64(),
    };
    match (property["type"].as_str(), options(property)) {
        (Some("boolean"), _) => FieldType::YesOrNo,
        (Some("integer"), _) => number(true),
        (Some("number"), _) => number(false),
        (Some("array"), _) => FieldType::Choice { many: true, options: options(&property["items"]) },
        (_, options) if !options.is_empty() => FieldType::Choice { many: false, options },
        _ => FieldType::Text,
    }
}

/// Reads a field's options, which the MCP protocol can list in three ways.
fn options(of: &Value) -> Vec<(String, String)> {
    let labelled =
        |value: &Value, label: &Value| (words(value), parse(label).unwrap_or_else(|| words(value)));
    let plain = list(&of["enum"]).enumerate().map(|(index, value)| labelled(value, &of["enumNames"][index]));
    let titled = list(&of["oneOf"]).chain(list(&of["anyOf"]));
    plain.chain(titled.map(|option| labelled(&option["const"], &option["title"]))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_field_is_read() {
        let pair = |value: &str, label: &str| vec![(value.to_owned(), label.to_owned())];
        for (property, wanted) in [
            (json!({"type": "string", "format": "email"}), FieldType::Text),
            (json!({"type": "boolean"}), FieldType::YesOrNo),
            (
                json!({"type": "integer", "minimum": 1}),
                FieldType::Number { whole: true, min: Some(1.0), max: None },
            ),
            (
                json!({"type": "string", "enum": ["a"]}),
                FieldType::Choice { many: false, options: pair("a", "a") },
            ),
            (
                json!({"enum": ["a"], "enumNames": ["A"]}),
                FieldType::Choice { many: false, options: pair("a", "A") },
            ),
            (
                json!({"type": "array", "items": {"anyOf": [{"const": "a", "title": "A"}]}}),
                FieldType::Choice { many: true, options: pair("a", "A") },
            ),
        ] {
            assert_eq!(takes(&property), wanted, "{property}");
        }
    }
}
