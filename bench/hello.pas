{ Measures the fixed cost of a compilation, and the size of the smallest useful program. }
program Hello;
begin
  WriteLn('Hello, world!');
end.
