//! The modules `f32` and `f64`, which hold mathematical constants.

macro_rules! float_modules {
    ($($float:ident)*) => {$(
        pub mod $float {
            pub mod consts {
                pub const PI: $float = 3.141_592_653_589_793_238_46;
                pub const TAU: $float = 6.283_185_307_179_586_476_93;
                pub const E: $float = 2.718_281_828_459_045_235_36;
                pub const SQRT_2: $float = 1.414_213_562_373_095_048_80;
                pub const LN_2: $float = 0.693_147_180_559_945_309_42;
                pub const LN_10: $float = 2.302_585_092_994_045_684_02;
                pub const LOG2_E: $float = 1.442_695_040_888_963_407_36;
                pub const LOG2_10: $float = 3.321_928_094_887_362_347_87;
                pub const LOG10_E: $float = 0.434_294_481_903_251_827_65;
                pub const LOG10_2: $float = 0.301_029_995_663_981_195_21;
                pub const FRAC_PI_2: $float = 1.570_796_326_794_896_619_23;
                pub const FRAC_PI_3: $float = 1.047_197_551_196_597_746_15;
                pub const FRAC_PI_4: $float = 0.785_398_163_397_448_309_62;
                pub const FRAC_PI_6: $float = 0.523_598_775_598_298_873_08;
                pub const FRAC_PI_8: $float = 0.392_699_081_698_724_154_81;
                pub const FRAC_1_PI: $float = 0.318_309_886_183_790_671_54;
                pub const FRAC_2_PI: $float = 0.636_619_772_367_581_343_08;
                pub const FRAC_2_SQRT_PI: $float = 1.128_379_167_095_512_573_90;
                pub const FRAC_1_SQRT_2: $float = 0.707_106_781_186_547_524_40;
            }
        }
    )*};
}
float_modules!(f32 f64);
