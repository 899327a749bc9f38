//! Puts a module's functions in an order that compresses well.
//!
//! gzip finds repeats only within 32 KB, and wasm-bindgen writes functions by size, which parts those that are alike.

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;
use std::error::Error;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// The length of the runs of bytes by which functions are compared.
const RUN_BYTES: usize = 6;
/// How much of the code just placed the next function should resemble.
const WINDOW_BYTES: usize = 28_000;
/// A run in more functions than this is in every window anyway.
const MAX_HOLDERS: usize = 200;
/// Added to a function's length, so that the tiniest do not always win.
const LENGTH_BIAS: f64 = 100.0;

/// The same module, with its functions renumbered. It must have no name section.
pub fn reorder(wasm: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(&wasm[body.range()]),
            _ => {}
        }
    }
    let order = by_likeness(&bodies);
    let mut indices: Vec<u32> = (0..imported + bodies.len() as u32).collect();
    for (index, &old) in (imported..).zip(&order) {
        indices[imported as usize + old] = index;
    }
    let mut module = Module::new();
    Renumbering { order, indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// Picks, again and again, the function with the largest share of its runs in the last few that were picked.
fn by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let runs: Vec<Vec<&[u8]>> = bodies.iter().map(|body| distinct_runs(body)).collect();
    let mut holders: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (function, runs) in runs.iter().enumerate() {
        runs.iter().for_each(|run| holders.entry(run).or_default().push(function));
    }
    holders.retain(|_, functions| (2..=MAX_HOLDERS).contains(&functions.len()));

    let mut in_window: HashMap<&[u8], i32> = HashMap::new();
    let mut shift = |shared: &mut [f64], function: usize, change: i32| {
        for (run, functions) in runs[function].iter().filter_map(|run| holders.get_key_value(run)) {
            let count = in_window.entry(run).or_default();
            if *count == 0 || *count + change == 0 {
                let weight = f64::from(change) / (functions.len() as f64).sqrt();
                functions.iter().for_each(|&holder| shared[holder] += weight);
            }
            *count += change;
        }
    };

    let mut shared = vec![0.0; bodies.len()];
    let (mut left, mut order): (Vec<usize>, _) = ((0..bodies.len()).collect(), Vec::new());
    let (mut window, mut window_bytes) = (VecDeque::new(), 0);
    loop {
        let likeness = |place: usize| shared[left[place]] / (runs[left[place]].len() as f64 + LENGTH_BIAS);
        let Some(best) = (0..left.len()).max_by(|&a, &b| likeness(a).total_cmp(&likeness(b))) else { return order };
        let function = left.remove(best);
        order.push(function);
        shift(&mut shared, function, 1);
        window_bytes += bodies[function].len();
        while window_bytes > WINDOW_BYTES
            && let Some(oldest) = window.pop_front()
        {
            shift(&mut shared, oldest, -1);
            window_bytes -= bodies[oldest].len();
        }
        window.push_back(function);
    }
}

fn distinct_runs(body: &[u8]) -> Vec<&[u8]> {
    let mut seen = std::collections::HashSet::new();
    body.windows(RUN_BYTES).filter(|run| seen.insert(*run)).collect()
}

struct Renumbering {
    /// The old places of the module's own functions, in their new order.
    order: Vec<usize>,
    /// The new index of every function, imports included, by its old one.
    indices: Vec<u32>,
}

impl Reencode for Renumbering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, reencode::Error> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), reencode::Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &old in &self.order {
            functions.function(types[old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), reencode::Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.clone().into_iter().try_for_each(|old| self.parse_function_body(code, bodies[old].clone()))
    }
}
