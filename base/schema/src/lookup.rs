//! Finding an operation by its name or number.

use crate::{Domain, Error, Operation, Result};

impl Domain {
    /// The operation with this name, such as `hipLaunchKernel`.
    pub fn operation(self, name: &str) -> Result<Operation> {
        let found = self.operations().find(|operation| operation.name() == name);
        found.ok_or_else(|| Error::UnknownOperation { domain: self, operation: name.to_owned() })
    }

    /// The operation with this number.
    pub fn operation_at(self, number: u32) -> Result<Operation> {
        let found =
            ((number as usize) < self.operation_count()).then_some(Operation::new(self, number));
        found.ok_or_else(|| Error::UnknownOperation { domain: self, operation: number.to_string() })
    }
}

/// An operation is stored by its name, which means the same in every release.
#[cfg(feature = "serde")]
mod by_name {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Domain, Operation};

    #[derive(Serialize, Deserialize)]
    struct Named {
        domain: Domain,
        name: String,
    }

    impl Serialize for Operation {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Named { domain: self.domain(), name: self.name().into() }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Operation {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Named { domain, name } = Named::deserialize(deserializer)?;
            domain.operation(&name).map_err(serde::de::Error::custom)
        }
    }
}
