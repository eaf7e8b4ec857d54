//! Talks to a gateway directly, and says what it broke.

#[derive(Clone, Debug, serde::Serialize, ts_rs::TS)]
pub struct DoctorProgress {
    pub step: u32,
}
