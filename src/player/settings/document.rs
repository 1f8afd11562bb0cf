//! A TOML file as a list of dotted names, and changes to it that leave the rest as it was written.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub type Entry<'a> = (String, Spanned<DeValue<'a>>);

/// Every value that is not a table, in the order written.
pub fn entries(text: &str) -> Result<Vec<Entry<'_>>, toml::de::Error> {
    let mut entries = Vec::new();
    flatten(DeTable::parse(text)?.get_ref(), "", &mut entries);
    entries.sort_by_key(|(_, value)| value.span().start);
    Ok(entries)
}

fn flatten<'a>(table: &DeTable<'a>, prefix: &str, out: &mut Vec<Entry<'a>>) {
    for (key, value) in table {
        let name = format!("{prefix}{}", key.get_ref());
        match value.get_ref().as_table() {
            Some(inner) => flatten(inner, &format!("{name}."), out),
            None => out.push((name, value.clone())),
        }
    }
}

/// The text with a name set, or nothing if it is not TOML that can take it.
pub fn with(text: &str, name: &str, value: &toml::Value) -> Option<String> {
    let span_in = |text: &str| {
        let found = entries(text).ok()?.into_iter().find(|(other, _)| other == name);
        found.map(|(_, old)| old.span())
    };
    if let Some(old) = span_in(text) {
        return Some(format!("{}{value}{}", &text[..old.start], &text[old.end..]));
    }
    let (table, key) = name.rsplit_once('.')?;
    let under_header = text.find(&format!("[{table}]")).and_then(|header| {
        let (before, after) = text.split_at(header + text[header..].find('\n')? + 1);
        Some(format!("{before}{key} = {value}\n{after}"))
    });
    let at_end = format!("{text}\n[{table}]\n{key} = {value}\n").trim_start().to_owned();
    let at_start = format!("{name} = {value}\n{text}");
    under_header.into_iter().chain([at_end, at_start]).find(|changed| span_in(changed).is_some())
}
