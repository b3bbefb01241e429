//! What an installed ROCm's definitions may change of the built-in ones.

use super::{Counter, Counters, Definition, Entry};

/// AMD's definitions, from whichever release of ROCm the machine has.
#[derive(Debug, Clone, Default)]
pub(super) struct Installed {
    entries: Vec<Entry>,
    older: bool,
}

impl Installed {
    pub(super) fn new(entries: Vec<Entry>) -> Self {
        // The file has no version. This event came with a late correction of AMD's to `FETCH_SIZE`.
        let defines = |name| entries.iter().any(|entry| entry.counter.name() == name);
        let older = defines("FETCH_SIZE") && !defines("GL2C_EA_RDREQ_256B");
        Self { entries, older }
    }

    /// Adds the names that `counters` lacks, and replaces what may have been corrected since we looked.
    pub(super) fn update(&self, counters: &mut Counters, family: Option<&str>) {
        let architecture = counters.gpu().architecture().to_owned();
        for entry in self.entries.iter().filter(|entry| entry.is_for(&architecture)) {
            let replaces = |ours: &Counter| {
                !self.older
                    && !ours.corrected
                    && !agree(&ours.definition, &entry.counter.definition)
            };
            if counters.get(entry.counter.name()).is_none_or(replaces) {
                counters.insert(entry.counter.clone());
            }
        }
        // What is said of a whole family is only a guess for a chip that has its own numbers.
        for entry in self.entries.iter().filter(|entry| family.is_some_and(|it| entry.is_for(it))) {
            if counters.get(entry.counter.name()).is_none() {
                counters.insert(entry.counter.clone());
            }
        }
    }
}

/// Where they do, ours stays, since it has a unit.
fn agree(ours: &Definition, theirs: &Definition) -> bool {
    match (ours, theirs) {
        (Definition::Formula(ours), Definition::Formula(theirs)) => {
            let visible = |character: &char| !character.is_whitespace();
            ours.chars().filter(visible).eq(theirs.chars().filter(visible))
        }
        _ => ours == theirs,
    }
}
