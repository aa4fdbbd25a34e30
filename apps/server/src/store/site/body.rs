//! The JSON in a row's `body`, which carries its version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::fault::Fault;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    v: u32,
    of: T,
}

pub(crate) fn write(value: &impl Serialize) -> Result<String, Fault> {
    serde_json::to_string(&Versioned { v: VERSION, of: value }).map_err(Fault::internal)
}

pub(crate) fn read<T: DeserializeOwned>(body: &str) -> Result<T, Fault> {
    match serde_json::from_str(body).map_err(Fault::internal)? {
        Versioned { v: ..=VERSION, of } => Ok(of),
        Versioned { v, .. } => {
            Err(Fault::internal(format_args!("a row is of the newer format {v}")))
        }
    }
}
