//! Output formats, the summary and the `convert` command.
