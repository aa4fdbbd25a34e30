//! Commands search on the main thread, to which Windows gives less stack than the deepest search
//! needs. Other systems give it 8 MiB.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    } else if target.ends_with("windows-gnu") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{}", 8 << 20);
    }
}
