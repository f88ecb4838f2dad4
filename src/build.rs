//! Sets `cfg(optimized)`. Vector kernels must be inlined to get their CPU features, but without
//! optimisation an inlined kernel's frame is hundreds of kilobytes: too much for a link's stack.

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimized");
    }
}
