mod geometry {
    pub fn area() {}
}

fn compute() {}

fn names(total: u32) {
    let _ = totl; //~ error: cannot find the value `totl` //~ says: Help: did you mean `total`?
    comptue(); //~ error: cannot find the value `comptue` //~ says: Help: did you mean `compute`?
    area(); //~ error: cannot find the value `area` //~ says: Help: add `use crate::geometry::area;`
    let _ = BTreeMap::<u8, u8>::new(); //~ error: `BTreeMap` //~ says: Help: add `use std::collections::BTreeMap;`
    std::mem::replce(&mut 1, 2); //~ error: missing from builtin/ //~ says: Help: did you mean `replace`?
}

fn main() {}
