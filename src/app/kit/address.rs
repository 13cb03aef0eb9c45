//! A route and its inputs, as they stand after the `#`.

use super::sheet_address::{PARAMETER, SheetAddress};
use crate::browser::address_bar::{decode, encode};
use litemap::LiteMap;

/// What has been typed or picked, by each field's key. A `BTreeMap` is far more to download.
pub type Inputs = LiteMap<String, String>;

/// The route, in lower case and without slashes, and its query.
pub fn read(hash: &str) -> (String, Inputs) {
    // Chat apps leave punctuation on the end of links, and escape their ampersands.
    let hash = hash.trim_end_matches(['.', '>']).trim_end_matches("%3E").replace("&amp;", "&");
    let (route, query) = hash.split_once('?').unwrap_or((&hash, ""));
    let mut inputs = Inputs::new();
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (key, value) = pair.split_once('=').unwrap_or((pair, "1"));
        inputs.insert(decode(key).trim().to_ascii_lowercase(), decode(value));
    }
    (decode(route).trim_matches(['#', '/', ' ']).to_ascii_lowercase(), inputs)
}

/// The sheet comes last.
pub fn write(route: &str, inputs: &Inputs, sheet: Option<SheetAddress>) -> String {
    let pairs = inputs.iter().map(|(key, value)| (key.as_str(), value));
    let mut hash = format!("#/{route}");
    for (index, (key, value)) in pairs.chain(sheet.iter().map(|it| (PARAMETER, &it.0))).enumerate()
    {
        hash += &format!("{}{}={}", if index == 0 { '?' } else { '&' }, encode(key), encode(value));
    }
    hash
}
