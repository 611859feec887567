//! Rebuilds the crate when a file is added to the page, which `include_dir!` cannot tell Cargo on stable Rust.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
