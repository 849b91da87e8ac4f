{$define FAST}
const Level = 3; { café }
