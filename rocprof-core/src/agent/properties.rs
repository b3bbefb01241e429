//! The `name value` lines in which the driver describes a node and its parts.

/// The driver writes one page at most. More than this is not its work.
pub(super) const LONGEST_FILE: usize = 1 << 16;

/// Numbers by name, as the kernel driver gives them for a node, memory bank, cache or link.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Properties(pub(super) Vec<(Box<str>, u64)>);

impl Properties {
    /// Reads a `properties` file. Lines that are not a name and a number, such as a cache's
    /// `sibling_map`, are passed over, as is all past 64 KiB.
    pub(super) fn parse(text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(LONGEST_FILE)];
        let entry = |line: &str| {
            let mut words = line.split_whitespace();
            Some((words.next()?.into(), words.next()?.parse().ok()?))
        };
        Self(text.trim_start_matches('\u{feff}').lines().filter_map(entry).collect())
    }

    /// The value of that name. Older kernels lack some.
    pub fn get(&self, name: &str) -> Option<u64> {
        self.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// All names and values, in the driver's order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|(name, value)| (&**name, *value))
    }

    pub(super) fn small(&self, name: &str) -> u32 {
        self.get(name).and_then(|value| value.try_into().ok()).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Properties;

    proptest! {
        #![proptest_config(rocprof_testkit::seeded!(128))]

        #[test]
        fn properties_survive_any_spacing_and_noise(
            entries in prop::collection::btree_map("[a-z_]{1,12}", any::<u64>(), 0..20),
            gap in "[ \t]{1,3}",
            ending in "(\r\n|\n|\n\n)",
            noise in "#[^\n0-9]{0,40}",
        ) {
            let lines: String = entries.iter().map(|(name, value)| format!("{name}{gap}{value}{ending}{noise}{ending}")).collect();
            let parsed = Properties::parse(&format!("\u{feff}{lines}"));
            prop_assert!(parsed.iter().eq(entries.iter().map(|(name, value)| (&**name, *value))));
        }
    }
}
