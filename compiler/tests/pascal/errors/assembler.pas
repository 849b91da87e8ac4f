begin
  asm //~ error: inline assembler is not supported
    movq $1, %rax
  end;
end.
