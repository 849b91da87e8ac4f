pub fn function(parameter: i32) {}
