pub trait Describe {
    fn describe(&self) -> &'static str;
}

pub(in crate::nested) const EXTRA: u32 = 1;

pub(crate) fn depth() -> u32 {
    // An impl counts everywhere, even from inside a body.
    impl Describe for u8 {
        fn describe(&self) -> &'static str {
            "byte"
        }
    }
    super::super::LEVELS + self::EXTRA
}
