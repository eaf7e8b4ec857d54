//! Edits to JSON with comments that leave the rest of the text as it was.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstObject, CstObjectProp, CstRootNode};
use jsonc_parser::errors::ParseError;
use serde_json::Value;

/// Comments and trailing commas are welcome. A missing comma or quote is more likely a damaged file.
pub(super) fn syntax() -> ParseOptions {
    ParseOptions {
        allow_missing_commas: false,
        allow_loose_object_property_names: false,
        allow_extended_string_escapes: false,
        ..ParseOptions::default()
    }
}

pub(super) struct Document(CstRootNode);

impl Document {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        CstRootNode::parse(text, &syntax()).map(Self)
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    pub fn set(&self, key: &[&str], value: Option<Value>) {
        let Some((name, parents)) = key.split_last() else { return };
        match value {
            Some(value) => put(&self.object_or_new(parents), name, &value),
            None => self.remove_where(parents, |written| written == *name),
        }
    }

    /// Renames a property of the object at the top-level `key`, and keeps what is inside it.
    pub fn rename(&self, key: &str, old: &str, new: &str) {
        let name =
            last(&self.object_or_new(&[key]), old).and_then(|property| property.name()?.as_string_lit());
        if let Some(name) = name {
            name.set_raw_value(Value::from(new).to_string());
        }
    }

    /// The names in the object at the top-level `key` whose value is this text, as they are written.
    pub fn names_with(&self, key: &str, text: &str) -> Vec<String> {
        let object = self.0.object_value().and_then(|root| last(&root, key)?.object_value());
        let properties = object.map(|object| object.properties()).unwrap_or_default().into_iter();
        let fitting =
            properties.filter(|property| property.to_serde_value().is_some_and(|value| value == text));
        fitting.filter_map(|property| property.decoded_name()).collect()
    }

    /// Adds text to the list at the top-level `key`.
    pub fn push(&self, key: &str, text: &str) {
        let root = self.0.object_value_or_set();
        let single = root.get(key).and_then(|property| property.to_serde_value()).filter(Value::is_string);
        let list = root.array_value_or_set(key);
        if let Some(single) = single {
            list.append(input(&single));
        }
        list.ensure_multiline();
        list.append(text.into());
    }

    /// Removes the matching names from the object at `key`, or the matching texts from the list there.
    pub fn remove_where(&self, key: &[&str], matches: impl Fn(&str) -> bool) {
        let Some(node) =
            key.iter().fold(self.0.value(), |node, name| last(&node?.as_object()?, name)?.value())
        else {
            return;
        };
        // A list of one may be written without its brackets.
        if node.to_serde_value().as_ref().and_then(Value::as_str).is_some_and(&matches) {
            return self.set(key, Some(Value::Array(Vec::new())));
        }
        for property in node.as_object().map(|object| object.properties()).unwrap_or_default() {
            if property.decoded_name().is_some_and(|name| matches(&name)) {
                property.remove();
            }
        }
        for element in node.as_array().map(|list| list.elements()).unwrap_or_default() {
            if element.to_serde_value().as_ref().and_then(Value::as_str).is_some_and(&matches) {
                element.remove();
            }
        }
    }

    fn object_or_new(&self, key: &[&str]) -> CstObject {
        key.iter().fold(self.0.object_value_or_set(), |object, name| match last(&object, name) {
            Some(property) => property.object_value_or_set(),
            None => object.object_value_or_set(name),
        })
    }
}

/// Of two properties with one name, the reader takes the last.
fn last(object: &CstObject, name: &str) -> Option<CstObjectProp> {
    object.properties().into_iter().rfind(|property| property.decoded_name().as_deref() == Some(name))
}

/// Changes only what differs, so that comments inside an object or a list stay.
fn put(parent: &CstObject, name: &str, value: &Value) {
    let Some(property) = last(parent, name) else {
        parent.append(name, input(value));
        return;
    };
    if property.to_serde_value().as_ref() == Some(value) {
        return;
    }
    match (value, property.object_value(), property.array_value()) {
        (Value::Object(fields), Some(object), _) => {
            for old in object.properties() {
                if !old.decoded_name().is_some_and(|name| fields.contains_key(&name)) {
                    old.remove();
                }
            }
            fields.iter().for_each(|(name, value)| put(&object, name, value));
        }
        (Value::Array(items), _, Some(list)) => put_items(&list, items),
        _ => property.set_value(input(value)),
    }
}

fn put_items(list: &CstArray, items: &[Value]) {
    let mut missing = items.iter().peekable();
    for element in list.elements() {
        if missing.next_if(|item| element.to_serde_value().as_ref() == Some(item)).is_none() {
            element.remove();
        }
    }
    for item in missing {
        list.append(input(item));
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(value) => CstInputValue::Bool(*value),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.iter().map(|(name, value)| (name.clone(), input(value))).collect())
        }
    }
}
