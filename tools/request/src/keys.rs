//! The `%keys%` of output paths.

use std::collections::HashMap;
use std::ffi::OsString;

use crate::Destination;

/// What keys are made from.
#[derive(Clone, Debug, Default)]
pub struct Process {
    /// The name of its machine.
    pub hostname: String,
    /// Its id.
    pub pid: u32,
    /// Its parent's id.
    pub ppid: u32,
    /// Its process group.
    pub pgid: u32,
    /// Its session.
    pub session: u32,
    /// How many children its parent has.
    pub siblings: usize,
    /// Its command line.
    pub arguments: Vec<String>,
    /// Its environment.
    pub environment: HashMap<String, String>,
    /// `%launch_date%`.
    pub launch_date: String,
    /// `%launch_time%`.
    pub launch_time: String,
    /// `%cwd%`.
    pub working_directory: String,
    /// [`Destination::rank_variable`].
    pub rank_variable: Option<String>,
    /// [`Destination::size_variable`].
    pub size_variable: Option<String>,
}

/// Rank and size variables; some job launchers have no size. MPI's own come first: `mpirun` inside a
/// Slurm job leaves Slurm's stale.
const RANK_VARIABLES: [(&str, &str); 11] = [
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ("MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"),
    ("PMI_RANK", "PMI_SIZE"),
    ("MPI_RANKID", "MPI_NRANKS"),
    ("MPI_RANK", "MPI_SIZE"),
    ("RANK", "WORLD_SIZE"),
    ("PALS_RANKID", ""),
    ("FLUX_TASK_RANK", "FLUX_JOB_SIZE"),
    ("SLURM_PROCID", "SLURM_STEP_NUM_TASKS"),
    ("PMIX_RANK", ""),
    ("MPI_LOCALRANKID", "MPI_LOCALNRANKS"),
];

/// Keys made of arguments are cut to this, so that the file name stays within the usual 255 bytes.
const LONGEST_ARGUMENTS: usize = 160;

impl Process {
    /// A process with this one's environment, in the run of `destination`. The rest is blank.
    pub fn new(destination: &Destination) -> Self {
        let text = |text: OsString| text.to_string_lossy().into_owned();
        Self {
            environment: std::env::vars_os()
                .map(|(name, value)| (text(name), text(value)))
                .collect(),
            launch_date: destination.launch_date.clone(),
            launch_time: destination.launch_time.clone(),
            working_directory: text(destination.working_directory.clone()),
            rank_variable: destination.rank_variable.clone(),
            size_variable: destination.size_variable.clone(),
            ..Self::default()
        }
    }

    /// The same with the ids, host and command of `process`.
    pub fn named_after(self, process: &rocprof_recording::Process) -> Self {
        let children = format!("/proc/{0}/task/{0}/children", process.parent_pid);
        Self {
            hostname: process.host.name.clone(),
            pid: process.pid,
            ppid: process.parent_pid,
            siblings: std::fs::read_to_string(children)
                .unwrap_or_default()
                .split_whitespace()
                .count(),
            arguments: process.command.clone(),
            ..self
        }
    }

    /// Its rank and the number of ranks, if a job launcher started it.
    pub fn rank(&self) -> Option<(u32, u32)> {
        let number = |name: &str| self.environment.get(name)?.trim().parse().ok();
        let (rank, size) = match &self.rank_variable {
            Some(name) => (number(name)?, ""),
            None => {
                RANK_VARIABLES.into_iter().find_map(|(rank, size)| Some((number(rank)?, size)))?
            }
        };
        Some((rank, number(self.size_variable.as_deref().unwrap_or(size)).unwrap_or(1)))
    }

    fn value(&self, key: &str) -> Option<String> {
        let tag = self.arguments.first().and_then(|path| path.rsplit('/').next()).unwrap_or("");
        Some(match key {
            "hostname" | "h" => self.hostname.clone(),
            "pid" | "p" => self.pid.to_string(),
            "ppid" => self.ppid.to_string(),
            "pgid" => self.pgid.to_string(),
            "psid" => self.session.to_string(),
            "psize" => self.siblings.to_string(),
            "job" | "j" => self.environment.get("SLURM_JOB_ID").map_or("0", |id| id).to_owned(),
            "rank" | "r" => self.rank().map_or(0, |(rank, _)| rank).to_string(),
            "size" | "s" => self.rank().map_or(1, |(_, size)| size).to_string(),
            "nid" => self.rank().map_or(self.pid, |(rank, _)| rank).to_string(),
            "cwd" => self.working_directory.clone(),
            "launch_date" => self.launch_date.clone(),
            "launch_time" => self.launch_time.clone(),
            "tag" => tag.to_owned(),
            "argv" => self.joined_arguments(0, usize::MAX),
            "args" => self.joined_arguments(1, usize::MAX),
            "argt" => format!("{tag}{}", self.joined_arguments(1, usize::MAX)),
            _ => self.joined_arguments(key.strip_prefix("arg")?.parse().ok()?, 1),
        })
    }

    fn joined_arguments(&self, first: usize, count: usize) -> String {
        let words: Vec<_> = (self.arguments.iter().skip(first).take(count))
            .filter(|word| *word != "--")
            .map(|word| word.trim().trim_start_matches(['.', '_', '/']).replace('/', "_"))
            .collect();
        let mut joined = words.join("_");
        joined.truncate(joined.floor_char_boundary(LONGEST_ARGUMENTS));
        joined
    }

    fn variable(&self, name: &str) -> String {
        let separators = ['/', ' ', '\t'];
        let value = self.environment.get(name).map_or("", |value| value);
        let value = value.trim_start_matches(separators).replace(separators, "_");
        replace_keys(&value, |text| self.leading_name(text))
    }

    /// The value of the key with which `text` starts, and the text after that key.
    fn leading_key<'a>(&self, text: &'a str) -> Option<(String, &'a str)> {
        let between = |open, close| text.strip_prefix(open)?.split_once(close);
        let variable =
            [("%env{", "}%"), ("%ENV{", "}%"), ("$env{", "}"), ("$ENV{", "}"), ("%q{", "}")]
                .into_iter()
                .find_map(|(open, close)| between(open, close));
        variable.map(|(name, rest)| (self.variable(name), rest)).or_else(|| self.leading_name(text))
    }

    /// The same for a key that is not a variable.
    fn leading_name<'a>(&self, text: &'a str) -> Option<(String, &'a str)> {
        let between = |open, close| text.strip_prefix(open)?.split_once(close);
        if let Some((key, rest)) = between("%", "%").or_else(|| between("{", "}"))
            && key.len() > 1
            && let Some(value) = self.value(key)
        {
            return Some((value, rest));
        }
        let (letter, rest) = text.strip_prefix('%')?.split_at_checked(1)?;
        Some((self.value(letter)?, rest))
    }
}

/// Replaces every key in `pattern`. Of the values, only a variable's may hold keys, and no variables.
pub fn expand(pattern: &str, process: &Process) -> String {
    replace_keys(pattern, |text| process.leading_key(text))
}

fn replace_keys(pattern: &str, leading: impl Fn(&str) -> Option<(String, &str)>) -> String {
    let mut expanded = String::new();
    let mut rest = pattern;
    while let Some(first) = rest.chars().next() {
        if let Some((value, after)) = leading(rest) {
            expanded += &value;
            rest = after;
        } else {
            expanded.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    expanded
}

/// The first `%word%` in `pattern` that is not a key.
pub fn unknown_key(pattern: &str) -> Option<&str> {
    let process = Process::default();
    let mut rest = pattern;
    while let Some(start) = rest.find('%') {
        rest = &rest[start..];
        if let Some((word, _)) = rest[1..].split_once('%')
            && word.len() > 1
            && !word.ends_with('_')
            && !word.get(1..).is_some_and(|tail| tail.starts_with('_'))
            && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
            && process.value(word).is_none()
        {
            return Some(word);
        }
        rest = process.leading_key(rest).map_or(&rest[1..], |(_, after)| after);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn process(environment: &[(&str, &str)]) -> Process {
        Process {
            hostname: "node7".into(),
            pid: 42,
            ppid: 41,
            arguments: ["./bin/app", "-n", "data/%pid%"].map(String::from).into(),
            environment: environment.iter().map(|&(k, v)| (k.into(), v.into())).collect(),
            ..Process::default()
        }
    }

    #[test]
    fn keys_expand_in_each_spelling() {
        let process = process(&[("WHO", "/a b/c"), ("KEYS", "%tag%-%env{KEYS}%")]);
        for (pattern, expected) in [
            ("%hostname%/%pid%", "node7/42"),
            ("{hostname}-%p%h_%ppid%", "node7-42node7_41"),
            ("%tag%.%argv%", "app.bin_app_-n_data_%pid%"),
            ("%argt% %arg1% %arg9%.", "app-n_data_%pid% -n ."),
            ("%env{WHO}%,$ENV{WHO},%q{WHO},%env{UNSET}%.", "a_b_c,a_b_c,a_b_c,."),
            ("%env{KEYS}%", "app-%env{KEYS}%"),
            ("%job%_%rank%_%size%_%nid%", "0_0_1_42"),
            ("100% {é} %é", "100% {é} %é"),
        ] {
            assert_eq!(expand(pattern, &process), expected);
        }
    }

    #[test]
    fn mpi_ranks_win_over_the_slurm_task_that_started_them() {
        let process = process(&[
            ("SLURM_PROCID", "0"),
            ("OMPI_COMM_WORLD_RANK", "3"),
            ("OMPI_COMM_WORLD_SIZE", "4"),
        ]);
        assert_eq!(expand("%rank%/%size%/%nid%", &process), "3/4/3");
    }

    #[test]
    fn variables_that_are_named_replace_the_launchers() {
        let process = Process {
            rank_variable: Some("MINE".into()),
            size_variable: Some("ALL".into()),
            ..process(&[("RANK", "3"), ("WORLD_SIZE", "4"), ("MINE", "7"), ("ALL", "8")])
        };
        assert_eq!(process.rank(), Some((7, 8)));
        assert_eq!(Process { rank_variable: Some("UNSET".into()), ..process }.rank(), None);
    }

    #[test]
    fn misspelt_keys_are_found() {
        assert_eq!(unknown_key("%pid%_%hostnme%"), Some("hostnme"));
        assert_eq!(unknown_key("%pid%abc%rank% %p_%h %p_x%h 5%"), None);
    }
}
