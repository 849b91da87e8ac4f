uses Nowhere; //~ error: cannot find unit `Nowhere`
//~ stderr: looked in
begin
end.
