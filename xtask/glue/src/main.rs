//! `glue MODULE FOLDER` writes a WebAssembly module's JavaScript and TypeScript into the folder.
//!
//! This is what the `wasm-bindgen` command does. It builds in a third of the time, and its version
//! follows the lock file.

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let args: Vec<_> = env::args_os().skip(1).collect();
    let [module, folder] = args.as_slice() else { bail!("give a module and a folder") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).generate(folder)
}
