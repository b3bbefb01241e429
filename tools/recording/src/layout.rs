//! Recordings outlive releases, so the layout must stay the one that the manual gives.

use crate::{definitions, events, record};

#[test]
fn the_manual_gives_every_field_in_its_order() {
    let manual = rocprof_testkit::workspace_root().join("docs/recording.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let mut expected = String::new();
    let types = [definitions::STRUCTS, events::STRUCTS, definitions::ENUMS, events::ENUMS];
    for (name, members) in types.concat() {
        let members = members.join(", ").replace("&'a [u8]", "bytes").replace("<'a>", "");
        expected += &format!("{name}: {}\n", members.replace("String", "text"));
    }
    assert!(manual.contains(&format!("```text\n{expected}```")), "the layout is now:\n{expected}");
    for (tag, name) in record::TAGS {
        assert!(manual.contains(&format!("| {tag} | `{name}` |")), "{tag} {name}");
    }
}
