//! The other carts that a running cart may reach.

use super::{CartPath, Format};

impl CartPath {
    /// File names for `ls`.
    pub fn sibling_names(&self) -> Vec<String> {
        self.siblings().iter().map(Self::file_name).collect()
    }

    /// The cart in this one's own folder that a running cart means by `name`.
    ///
    /// The name is only compared with those in the folder, so it can lead nowhere else. Case and
    /// the ending do not matter, and `#id` also finds the latest `id-N`, as downloads are named.
    pub fn sibling(&self, name: &str) -> Option<Self> {
        Self::best_named(&self.siblings(), name).cloned()
    }

    /// Which of these carts [`CartPath::sibling`] would choose.
    pub fn best_named<'a>(carts: &'a [Self], name: &str) -> Option<&'a Self> {
        let name = name.strip_prefix("./").unwrap_or(name);
        let id = name.strip_prefix('#');
        let wanted = id.unwrap_or(name);
        let stem = Format::split(wanted).map_or(wanted, |(stem, _)| stem);
        let revision = |found: &str| {
            let (found, number) = found.rsplit_once('-')?;
            number.parse::<u32>().ok().filter(|_| id.is_some() && found.eq_ignore_ascii_case(stem))
        };
        let ranked = carts.iter().rev().filter_map(|cart| {
            let (file, found) = (cart.file_name(), cart.name());
            let likeness = [
                file == wanted,
                file.eq_ignore_ascii_case(wanted),
                found.eq_ignore_ascii_case(stem),
            ];
            let revision = revision(&found);
            (likeness.contains(&true) || revision.is_some()).then_some(((likeness, revision), cart))
        });
        ranked.max_by_key(|(rank, _)| *rank).map(|(_, cart)| cart)
    }

    pub fn siblings(&self) -> Vec<Self> {
        let Ok(home) = self.store.resolve(self.folder()) else { return Vec::new() };
        let mut carts = Self::all_in_store(self.store, self.folder());
        carts.retain(|cart| {
            cart.store.resolve(&cart.path).is_ok_and(|real| real.starts_with(&home))
        });
        carts
    }
}
