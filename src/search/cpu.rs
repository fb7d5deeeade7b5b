//! What the processor can do, asked at run time so that one build suits every machine.

/// Proof that the processor has AVX-512 (BW and VBMI2), BMI2 and POPCNT. It exists only on x86-64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(Only);

#[cfg(target_arch = "x86_64")]
type Only = ();
#[cfg(not(target_arch = "x86_64"))]
type Only = std::convert::Infallible;

impl Avx512 {
    /// `None` also when the variable `SEAMSTRESS_PLAIN` is set, so that the plain loops can be timed anywhere.
    pub(super) fn detect() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
            && std::env::var_os("SEAMSTRESS_PLAIN").is_none()
        {
            return Some(Self(()));
        }
        None
    }
}
