//! The kernel driver's interface: generated from its tables, which are held against its headers.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rocprof_testkit::abi_table;

use crate::shell::{command, output};

const DRIVERS: [&str; 2] = ["linux", "amd"];

fn rows(table: &str, driver: &str) -> Vec<Vec<String>> {
    abi_table(table).into_iter().filter(|row| row[0] == driver).collect()
}

/// One call of the macro `driver!` for each driver.
pub(crate) fn generate() -> Result<String> {
    let mut text = String::new();
    for driver in DRIVERS {
        let requests = rows("kfd-requests", driver).into_iter().map(|row| row[1..].join(" "));
        writeln!(text, "driver! {{\n    {driver} {{ {} }}", Vec::from_iter(requests).join(", "))?;
        for rows in rows("kfd-layouts", driver).chunk_by(|a, b| a[1] == b[1]) {
            let mut members = Vec::new();
            for row in &rows[1..] {
                let (offset, size): (usize, usize) = (row[3].parse()?, row[4].parse()?);
                let name = if row[2] == "type" { "r#type" } else { &row[2] };
                members.push(format!("{name} {offset} {}", offset + size));
            }
            writeln!(text, "    {} {} {{ {} }}", rows[0][1], rows[0][4], members.join(", "))?;
        }
        text += "}\n";
    }
    Ok(text)
}

/// Has a C compiler hold the tables of `driver` against a `kfd_ioctl.h`. A struct may have grown.
pub(crate) fn check(driver: &str, header: &Path) -> Result<String> {
    ensure!(DRIVERS.contains(&driver), "the driver is one of {DRIVERS:?}");
    let numbers = rows("kfd-requests", driver)
        .into_iter()
        .map(|row| format!("_IOC_NR(AMDKFD_IOC_{}) == {}", row[1], row[2]));
    let places = rows("kfd-layouts", driver).into_iter().map(|row| match &row[1..] {
        [name, field, offset, size] if !field.is_empty() => format!(
            "__builtin_offsetof(struct {name}, {field}) == {offset} && \
             sizeof(((struct {name} *)0)->{field}) == {size}"
        ),
        _ => format!("sizeof(struct {}) >= {}", row[1], row[4]),
    });
    let claims: Vec<_> =
        numbers.chain(places).map(|it| format!("_Static_assert({it}, \"{it}\");\n")).collect();
    let source = rocprof_testkit::source_file("kfd.c", &claims.concat());
    let mut compiler = command("cc");
    // The header's own neighbours come before the machine's.
    let includes = header.ancestors().nth(2).context("name the header with its folders")?;
    compiler.arg("-fsyntax-only").arg("-I").arg(includes).arg("-include").arg(header);
    output(compiler.arg(source))?;
    Ok(format!("{} numbers, sizes and offsets", claims.len()))
}
