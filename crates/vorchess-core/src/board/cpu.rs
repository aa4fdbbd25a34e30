//! The one `unsafe` spot of the workspace: what only some processors and systems offer.

/// Runs `work` compiled for POPCNT, LZCNT, BMI and AVX2 if this x86-64 processor has them all.
///
/// Only code that is inlined into `work` gains, so mark the closure `#[inline(always)]`. The result
/// is the same either way, and either way `work` stays a function of its own.
#[inline(always)]
pub fn with_cpu_features<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if x86::is_supported() {
        #[expect(unsafe_code, reason = "the only way to call a function with target features")]
        // SAFETY: `is_supported` has found every feature that `run` enables.
        return unsafe { x86::run(work) };
    }
    run_plainly(work)
}

/// Starts loading `value` into the cache, on processors that can be asked to.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "the intrinsic has a target feature")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Asks Linux to back `memory` with huge pages, which speeds up random access. Call it before the
/// first write. Elsewhere it does nothing.
pub fn prefer_huge_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    #[expect(unsafe_code, reason = "the standard library has no such call")]
    {
        use std::ffi::{c_int, c_void};
        const HUGE_PAGE: usize = 2 << 20;
        const MADV_HUGEPAGE: c_int = 14;
        unsafe extern "C" {
            fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
        }
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range lies within `memory`, and this advice changes none of its contents.
            unsafe { madvise(start.add(skipped).cast(), length, MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}

#[inline(never)]
fn run_plainly<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::is_x86_feature_detected as has;
    use std::sync::LazyLock;

    static SUPPORTED: LazyLock<bool> = LazyLock::new(|| {
        has!("popcnt") && has!("lzcnt") && has!("bmi1") && has!("bmi2") && has!("avx2")
    });

    #[inline(always)]
    pub(super) fn is_supported() -> bool {
        *SUPPORTED
    }

    #[inline(never)]
    #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
    pub(super) fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
