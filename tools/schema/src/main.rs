//! Prints the JSON Schema of the options and of every job's request and result.
//!
//! What is read and what is written are described apart: a field with a default may be left out of a request, but is
//! always in a result.

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

fn main() {
    let mut read = SchemaSettings::draft2020_12().for_deserialize().into_generator();
    let mut written = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let jobs: Map<String, Value> = veracade::jobs::all()
        .iter()
        .map(|job| {
            let schemas = json!({ "request": (job.request)(&mut read), "result": (job.result)(&mut written) });
            (job.name.to_owned(), schemas)
        })
        .collect();
    read.subschema_for::<veracade::jobs::Options>();
    let internal: Vec<&str> = veracade::jobs::all().iter().filter(|job| job.is_internal).map(|job| job.name).collect();
    let (read, written) = (read.take_definitions(true), written.take_definitions(true));
    println!("{}", json!({ "jobs": jobs, "internal": internal, "read": read, "written": written }));
}
