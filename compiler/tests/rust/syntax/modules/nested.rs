const LEVELS: u32 = 3;

pub mod inner {
    pub mod deep;
}
