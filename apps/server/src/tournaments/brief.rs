//! A tournament at one `seq`, and what a follower needs to get there from an earlier one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde_json::{Map, Value, json};

use super::Tournament;

type Patch = Map<String, Value>;

/// However many follow, a change is worked out once.
pub(crate) struct Snapshot {
    pub(crate) tournament: Tournament,
    public: OnceLock<Value>,
    /// By the `seq` that they start from.
    patches: Mutex<HashMap<u32, Patch>>,
}

impl Snapshot {
    pub(super) fn new(tournament: Tournament) -> Arc<Snapshot> {
        Arc::new(Snapshot { tournament, public: OnceLock::new(), patches: Mutex::default() })
    }

    /// What has changed since `earlier` in the view of the holder of `key`.
    pub(crate) fn changes_since(&self, earlier: &Snapshot, key: Option<&str>) -> Patch {
        let mut patch = {
            let mut patches = self.patches.lock().unwrap_or_else(PoisonError::into_inner);
            let shared = || differences(earlier.public(), self.public());
            patches.entry(earlier.tournament.seq).or_insert_with(shared).clone()
        };
        let [before, now] = [earlier, self].map(|it| json!(it.tournament.rights(key)));
        patch.extend(differences(&before, &now));
        patch
    }

    /// A spectator's view, with the standings in order of entry: a result then changes a few
    /// numbers, where it would move every line between a player's old place and their new one.
    fn public(&self) -> &Value {
        self.public.get_or_init(|| {
            let players = self.tournament.event.players();
            let entry: HashMap<&str, usize> = players.iter().map(|p| &*p.name).zip(0..).collect();
            let mut view = self.tournament.view(None);
            view.standings.sort_by_key(|line| entry.get(&*line.name).copied());
            json!(view)
        })
    }
}

/// The members that differ between two objects, or by index between two arrays, with `length` if
/// that has changed.
fn differences(before: &Value, now: &Value) -> Patch {
    let changed = |key: String, before: Option<&Value>, now: &Value| match (before, now) {
        (Some(before), _) if before == now => None,
        (Some(before @ Value::Object(_)), Value::Object(_))
        | (Some(before @ Value::Array(_)), Value::Array(_)) => {
            Some((key, Value::Object(differences(before, now))))
        }
        _ => Some((key, now.clone())),
    };
    match (before, now) {
        (Value::Array(before), Value::Array(now)) => {
            let items = now.iter().enumerate();
            let length = (before.len() != now.len()).then(|| ("length".into(), now.len().into()));
            let items = items.filter_map(|(i, item)| changed(i.to_string(), before.get(i), item));
            items.chain(length).collect()
        }
        _ => (now.as_object().into_iter().flatten())
            .filter_map(|(key, value)| changed(key.clone(), before.get(key), value))
            .collect(),
    }
}
