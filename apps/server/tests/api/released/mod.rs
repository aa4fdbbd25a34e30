//! A client written against the last release's OpenAPI document keeps working.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::server::Server;

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/api/released/openapi.json");

/// No route refers to what travels on the sockets.
const MESSAGES: [(&str, Sender); 3] = [
    ("ClientMessage", Sender::Client),
    ("ServerMessage", Sender::Server),
    ("TournamentMessage", Sender::Server),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sender {
    Client,
    Server,
}

/// A route, a parameter, a body or a field of one.
#[derive(Default)]
struct Part {
    types: BTreeSet<String>,
    values: BTreeSet<String>,
    /// The path of the part that cannot do without this one.
    required_by: Option<String>,
}

/// A document flattened to paths such as `post /games body.clock.days`, in which the names of its
/// schemas play no part.
struct Outline<'a> {
    document: &'a Value,
    parts: BTreeMap<(Sender, String), Part>,
    /// The schemas being expanded, since one may contain itself.
    open: Vec<&'a str>,
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

impl<'a> Outline<'a> {
    fn of(document: &'a Value) -> BTreeMap<(Sender, String), Part> {
        let mut outline = Outline { document, parts: BTreeMap::new(), open: Vec::new() };
        for (path, methods) in entries(&document["paths"]) {
            for (method, operation) in entries(methods) {
                outline.add_operation(&format!("{method} {path}"), operation);
            }
        }
        for (name, sender) in MESSAGES {
            outline.add_schema(sender, name, &document["components"]["schemas"][name]);
        }
        outline.parts
    }

    fn part(&mut self, sender: Sender, path: &str) -> &mut Part {
        self.parts.entry((sender, path.to_owned())).or_default()
    }

    fn add_operation(&mut self, route: &str, operation: &'a Value) {
        self.part(Sender::Client, route);
        let mut add_input = |name: &str, schema, is_required: bool| {
            let path = format!("{route} {name}");
            self.add_schema(Sender::Client, &path, schema);
            self.part(Sender::Client, &path).required_by = is_required.then(|| route.to_owned());
        };
        for parameter in items(&operation["parameters"]) {
            let [place, name] = ["in", "name"].map(|key| parameter[key].as_str().unwrap());
            let is_required = parameter["required"] == true;
            add_input(&format!("{place} {name}"), &parameter["schema"], is_required);
        }
        let body = &operation["requestBody"];
        for (media_type, content) in entries(&body["content"]) {
            add_input(media_type, &content["schema"], body["required"] == true);
        }
        if operation["security"].is_array() {
            let is_optional = items(&operation["security"]).any(|way| way == &json!({}));
            add_input("token", &Value::Null, !is_optional);
        }
        for (status, response) in entries(&operation["responses"]) {
            self.part(Sender::Server, &format!("{route} {status}"));
            for (media_type, content) in entries(&response["content"]) {
                let path = format!("{route} {status} {media_type}");
                self.add_schema(Sender::Server, &path, &content["schema"]);
            }
        }
    }

    fn resolve(&self, reference: &str) -> &'a Value {
        self.document.pointer(reference.trim_start_matches('#')).unwrap()
    }

    /// The `type` that tells this case of a union from the others.
    fn tag(&self, schema: &'a Value) -> Option<&'a str> {
        if let Some(reference) = schema["$ref"].as_str() {
            return self.tag(self.resolve(reference));
        }
        let own = schema["properties"]["type"]["enum"][0].as_str();
        own.or_else(|| items(&schema["allOf"]).find_map(|part| self.tag(part)))
    }

    fn add_schema(&mut self, sender: Sender, path: &str, schema: &'a Value) {
        let part = self.part(sender, path);
        let types = items(&schema["type"]).chain([&schema["type"]]).filter_map(Value::as_str);
        part.types.extend(types.map(str::to_owned));
        part.values.extend(items(&schema["enum"]).map(Value::to_string));

        if let Some(reference) = schema["$ref"].as_str().filter(|it| !self.open.contains(it)) {
            self.open.push(reference);
            self.add_schema(sender, path, self.resolve(reference));
            self.open.pop();
        }
        items(&schema["allOf"]).for_each(|part| self.add_schema(sender, path, part));
        for case in items(&schema["oneOf"]).chain(items(&schema["anyOf"])) {
            let tag = self.tag(case).map(|tag| format!("({tag})")).unwrap_or_default();
            self.add_schema(sender, &format!("{path}{tag}"), case);
        }
        for (key, step) in [("items", "[]"), ("additionalProperties", ".*")] {
            if schema[key].is_object() {
                self.add_schema(sender, &format!("{path}{step}"), &schema[key]);
            }
        }
        for (name, field) in entries(&schema["properties"]) {
            let inner = format!("{path}.{name}");
            self.add_schema(sender, &inner, field);
            if items(&schema["required"]).any(|required| required == name) {
                self.part(sender, &inner).required_by = Some(path.to_owned());
            }
        }
    }
}

/// A client may send all that it could, and is sent no type that it does not know.
fn has_changed_type(sender: Sender, before: &Part, part: &Part) -> bool {
    match sender {
        Sender::Client => {
            !before.types.is_subset(&part.types)
                || before.values.is_empty() && !part.values.is_empty()
        }
        // The document gives a field that is left out on request the type null too.
        Sender::Server => (part.types.difference(&before.types))
            .any(|added| added != "null" || part.required_by.is_some()),
    }
}

fn breaks(released: &Value, current: &Value) -> Vec<String> {
    let (released, current) = (Outline::of(released), Outline::of(current));
    let mut breaks = Vec::new();
    for (key @ (sender, path), before) in &released {
        let Some(part) = current.get(key) else {
            breaks.push(format!("{path} is gone"));
            continue;
        };
        if has_changed_type(*sender, before, part) {
            breaks.push(format!("{path} has changed its type"));
        } else if !part.values.is_empty() {
            let lost = before.values.difference(&part.values);
            breaks.extend(lost.map(|value| format!("{path} has lost {value}")));
        }
    }
    for (key @ (sender, path), part) in &current {
        if let (Sender::Client, Some(owner)) = (sender, &part.required_by)
            && released.contains_key(&(*sender, owner.clone()))
            && released.get(key).is_none_or(|before| before.required_by.is_none())
        {
            breaks.push(format!("{path} has become required"));
        }
    }
    breaks
}

fn released() -> Value {
    serde_json::from_str(&std::fs::read_to_string(FROZEN).unwrap()).unwrap()
}

#[test]
fn every_released_route_and_field_is_kept() {
    let current = Server::start().get("/api/v1/openapi.json").ok();
    let breaks = breaks(&released(), &current);
    assert!(breaks.is_empty(), "this breaks the last release's clients:\n{}", breaks.join("\n"));
    if std::env::var_os("FREEZE_RELEASE").is_some() {
        std::fs::write(FROZEN, format!("{current:#}\n")).unwrap();
    }
}

#[test]
fn each_kind_of_break_is_noticed_and_an_addition_is_none() {
    let released = released();
    let after = |pointer: &str, value: Value| {
        let mut changed = released.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        breaks(&released, &changed).join("\n")
    };
    let moves = "/paths/~1api~1v1~1games~1{id}~1moves/post";
    let schema = |path: &str| format!("/components/schemas/{path}");
    for (pointer, value, complaint) in [
        ("/paths/~1healthz".to_owned(), json!({}), "get /healthz is gone"),
        (format!("{moves}/parameters/1/required"), json!(true), "query since has become required"),
        (schema("ServerInfo/properties"), json!({}), "json.share_url is gone"),
        (schema("ServerInfo/properties/version/type"), json!("integer"), "version has changed"),
        (schema("View/properties/fen/type"), json!(["string", "null"]), "(view).fen has changed"),
        (schema("MoveRequest/properties/seq/type"), json!("integer"), "json.seq has changed"),
        (schema("MoveRequest/required"), json!(["move", "seq"]), "json.seq has become required"),
        (schema("Action/oneOf/0"), json!({}), "ClientMessage(move) is gone"),
        (schema("Color/enum"), json!(["white", "black"]), "color has lost \"red\""),
    ] {
        let found = after(&pointer, value);
        assert!(found.contains(complaint), "{complaint} is not in {found}");
    }
    let style = json!({"required": ["size"], "properties": {"size": {"type": "integer"}}});
    let fields = json!({"text": {"type": ["string", "null"]}, "style": style});
    assert_eq!(after(&schema("QrRequest/properties"), fields), "");
}
