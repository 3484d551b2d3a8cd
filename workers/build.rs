//! Gives the worker a larger stack than wasm's 1 MiB, for the parser's deepest nesting.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo:rustc-link-arg=-zstack-size=16777216");
    }
}
