//! YAML and JSON input: a list of `jobs`, each a map from flags to values.

use std::collections::HashSet;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_saphyr::Spanned;

use super::{Input, Problem, Setting, flag_name};
use crate::run::values::within;

/// Far more than there are flags.
const MAX_KEYS: usize = 200;
const LONGEST_KEY: usize = 100;

pub(super) fn parse(text: &str, is_flag: &dyn Fn(&str) -> bool) -> Result<Input, Problem> {
    if let Some((line, _)) = (1..).zip(text.lines()).find(|(_, it)| it.trim().starts_with("//")) {
        return Err(Problem::new(line, "a comment begins with #, not with //"));
    }
    let document: Option<Document> = serde_saphyr::from_str(text).map_err(|error| {
        let line = error.location().map_or(1, |location| location.line());
        match error.without_snippet() {
            serde_saphyr::Error::MultipleDocuments { .. } => {
                Problem::new(line, "a second document begins here; put all jobs in one list")
            }
            other => Problem::new(line, other.to_string()),
        }
    })?;
    let Document { jobs, other_keys } = document.unwrap_or_default();

    let warnings = Vec::from_iter(other_keys.into_iter().map(|(key, line)| {
        let why = if is_flag(&flag_name(&key)) {
            "is outside every job, and has no effect; indent it under an item of `jobs`"
        } else {
            "is not a setting, and has no effect"
        };
        Problem::new(line, format!("`{key}` {why}"))
    }));
    if jobs.is_empty() {
        return Err(Problem::new(1, "the file has no `jobs` list with a job in it"));
    }
    let jobs: Vec<_> = jobs.into_iter().map(|Job(settings)| settings).collect();
    for settings in &jobs {
        let mut seen = HashSet::new();
        if let Some(again) = settings.iter().find(|setting| !seen.insert(&setting.flag)) {
            return Err(Problem::new(again.line, format!("`{}` is set twice", again.flag)));
        }
    }
    Ok(Input { jobs, warnings, pass_prefix: "pass_" })
}

#[derive(Default)]
struct Document {
    jobs: Vec<Job>,
    other_keys: Vec<(String, u64)>,
}

#[derive(Default)]
struct Job(Vec<Setting>);

/// A value as flags see it: the items of a list, with each inner list joined by commas.
#[derive(Default)]
struct Values(Vec<String>);

/// The key that follows `earlier` others.
fn next_key<'de, A: MapAccess<'de>>(
    map: &mut A,
    earlier: usize,
) -> Result<Option<Spanned<String>>, A::Error> {
    let Some(key) = map.next_key::<Spanned<String>>()? else { return Ok(None) };
    within(MAX_KEYS, earlier + 1, "keys in a map")
        .and(within(LONGEST_KEY, key.value.len(), "bytes in a key"))
        .map_err(A::Error::custom)?;
    Ok(Some(key))
}

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Document {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map with the key `jobs`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = next_key(&mut map, self.other_keys.len())? {
            if flag_name(&key.value) == "jobs" {
                self.jobs.extend(map.next_value::<Option<Vec<Job>>>()?.unwrap_or_default());
            } else {
                map.next_value::<IgnoredAny>()?;
                self.other_keys.push((key.value, key.referenced.line()));
            }
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Job {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Job {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a job: a map from flags to values")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = next_key(&mut map, self.0.len())? {
            let flag = flag_name(&key.value);
            // A name such as `007` or `no` must not be read as a number or a boolean.
            let values = if ["-file", "-directory", "-regex"].iter().any(|end| flag.ends_with(end))
            {
                map.next_value::<Option<String>>()?.into_iter().collect()
            } else {
                map.next_value::<Values>()?.0
            };
            self.0.push(Setting { flag, values, line: key.referenced.line() });
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Values {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text, a number, true, false or a list of them")
    }

    fn visit_unit<E: Error>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_none<E: Error>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        Ok(Self(vec![text.trim().to_owned()]))
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Self, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Self, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Self, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Self, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(Self(inner)) = items.next_element()? {
            self.0.push(inner.join(","));
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Input, Problem> {
        parse(text, &|flag| flag == "pmc")
    }

    fn flags(text: &str) -> Vec<String> {
        let settings = read(text).unwrap().jobs.concat();
        settings.iter().map(|s| format!("{}:{}={}", s.line, s.flag, s.values.join("|"))).collect()
    }

    #[test]
    fn yaml_and_json_give_the_same_settings() {
        let expected =
            ["2:pmc-groups=A,B|C", "3:output-file=007", "4:att-target-cu=15", "5:stats="];
        let yaml = "Jobs:\n- PMC_Groups: [[A, B], [C]]\n  output-file: 007\n  att_target_cu: 0xf\n  stats:";
        let json = "{\"jobs\": [{\r\n\t\"pmc_groups\": [[\"A\",\"B\"],[\"C\"]],\r\n\t\"output_file\":\"007\",\r\n\
                    \t\"att_target_cu\":15,\r\n\t\"stats\":null}]}";
        assert_eq!(flags(yaml), expected);
        assert_eq!(flags(json), expected);
    }

    #[test]
    fn keys_outside_the_jobs_are_reported() {
        let problem = read("jobs:\n- stats: true\npmc: [A]").unwrap().warnings.remove(0);
        assert!(problem.line == 3 && problem.cause.contains("outside every job"), "{problem:?}");
        assert_eq!(read("Other: {a: 1}\njobs:\n- stats: true").unwrap().warnings[0].line, 1);
    }

    #[test]
    fn faults_name_their_line() {
        for (text, line) in [
            ("jobs:\n- stats: true\n  Stats: false", 3),
            ("jobs:\n- stats: true\n  pmc: {a: b}", 3),
            ("jobs:\n- stats: true\n- oops", 3),
            ("jobs:\n- stats: true\n  // pmc: [A]", 3),
            ("", 1),
        ] {
            assert_eq!(read(text).unwrap_err().line, line, "{text}");
        }
    }

    #[test]
    fn a_second_document_is_named_as_the_cause() {
        let problem = read("jobs:\n- stats: true\n---\njobs:\n- stats: true").unwrap_err();
        assert!(problem.cause.contains("second document"), "{problem:?}");
    }

    #[test]
    fn nesting_and_aliases_are_bounded() {
        assert!(read(&format!("jobs:\n- pmc: {}", "[".repeat(100_000))).is_err());
        let mut bomb = "a0: &a0 [A, A, A, A, A, A, A, A]\n".to_owned();
        for level in 1..12 {
            let inner = format!("*a{},", level - 1).repeat(8);
            bomb += &format!("a{level}: &a{level} [{inner}]\n");
        }
        assert!(read(&(bomb + "jobs:\n- pmc: *a11")).is_err());
    }
}
