//! The commands that ask DuckDB and Spark.

use std::path::Path;
use std::process::Command;

use crate::{python, tools_dir, utility, workspace_root};

/// A script of the checkout, with the engines on its path.
pub fn script(path: &str) -> Command {
    let mut command = Command::new(python());
    command.env("PYTHONPATH", tools_dir().join("engines")).env("PYTHONDONTWRITEBYTECODE", "1");
    command.arg(workspace_root().join(path));
    command
}

/// It prints one line of JSON.
pub fn duckdb(dataset: &Path) -> Command {
    let mut command = script("tools/analysis/sql/on_duckdb.py");
    command.arg("--json").arg(dataset);
    command
}

/// A master and two workers, which print a line of JSON for each dataset.
pub fn spark(datasets: &[&Path]) -> Command {
    let mut command = script("testing/testkit/programs/spark_cluster.py");
    let java = utility("java");
    command.envs(java.is_absolute().then(|| ("JAVA_HOME", java.with_file_name("../lib/jvm"))));
    command.arg(workspace_root().join("tools/analysis/sql/on_spark.py")).args(datasets);
    command
}
