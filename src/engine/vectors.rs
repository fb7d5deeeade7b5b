//! What the processor can do, asked at run time so that one build suits every machine.

/// The form of the inner loops. All give the same results, and apart from the exact search, in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vectors {
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

/// Proof that the processor has AVX2, BMI1, BMI2 and POPCNT.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

/// Proof that it also has AVX-512 BW, VL, VBMI and VBMI2.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(());

impl Vectors {
    /// Every form that this processor can run, the slowest first.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            let wide = is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vbmi")
                && is_x86_feature_detected!("avx512vbmi2");
            let widest = wide.then_some(Self::Avx512(Avx512(())));
            return [Self::Plain, Self::Avx2(Avx2(()))].into_iter().chain(widest).collect();
        }
        vec![Self::Plain]
    }

    /// The plain form if the variable `SEAMSTRESS_PLAIN` is set, so that it can be timed anywhere.
    pub fn fastest() -> Self {
        Self::available()
            .pop()
            .filter(|_| std::env::var_os("SEAMSTRESS_PLAIN").is_none())
            .unwrap_or(Self::Plain)
    }
}
