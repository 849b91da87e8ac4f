program Main;
//~ no-oracle: fpc looks at resource files only when it links
{$R plain.res} //~ error: is not a valid resource file
{$R script.rc} //~ error: compiling a resource script is not supported
begin
end.
