//! The `decode` command.
