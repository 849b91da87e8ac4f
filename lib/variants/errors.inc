{ The errors that operations on variants raise. }

procedure VarCastError;
begin
  raise EVariantTypeCastError.Create('Invalid variant type cast');
end;

procedure VarCastError(const SourceType, DestType: TVarType);
begin
  raise EVariantTypeCastError.Create('Could not convert variant of type ('
    + VarTypeAsText(SourceType) + ') into type (' + VarTypeAsText(DestType) + ')');
end;

procedure VarInvalidOp;
begin
  raise EVariantInvalidOpError.Create('Invalid variant operation');
end;

procedure VarInvalidOp(const Left, Right: TVarType; Operation: TVarOp);
begin
  raise EVariantInvalidOpError.Create('Invalid variant operation ' + VarTypeAsText(Left) + ' '
    + VarOpAsText[Operation] + ' ' + VarTypeAsText(Right));
end;

procedure VarInvalidOp(const Right: TVarType; Operation: TVarOp);
begin
  raise EVariantInvalidOpError.Create('Invalid variant operation ' + VarOpAsText[Operation] + ' '
    + VarTypeAsText(Right));
end;

procedure VarInvalidArgError(AType: TVarType);
begin
  raise EVariantInvalidArgError.Create('Invalid argument: ' + VarTypeAsText(AType));
end;

procedure VarInvalidNullOp;
begin
  raise EVariantInvalidOpError.Create('Invalid NULL variant operation');
end;

procedure VarBadTypeError;
begin
  raise EVariantBadVarTypeError.Create('Invalid variant type');
end;

procedure VarOverflowError;
begin
  raise EVariantOverflowError.Create('Variant overflow');
end;

procedure VarBadIndexError;
begin
  raise EVariantBadIndexError.Create('Variant array bounds error');
end;

procedure VarArrayLockedError;
begin
  raise EVariantArrayLockedError.Create('Variant array locked');
end;

procedure VarInvalidArgError;
begin
  raise EVariantInvalidArgError.Create('Invalid argument');
end;

procedure VarArrayCreateError;
begin
  raise EVariantArrayCreateError.Create('Variant array cannot be created');
end;

procedure VarCastErrorOle(const SourceType: TVarType);
begin
  raise EVariantTypeCastError.Create('Could not convert variant of type ('
    + VarTypeAsText(SourceType) + ') into type ((OleVariant))');
end;

procedure VarNotImplError;
begin
  raise EVariantNotImplError.Create('Operation not supported');
end;

procedure VarOutOfMemoryError;
begin
  raise EVariantOutOfMemoryError.Create('Out of memory');
end;

procedure VarUnexpectedError;
begin
  raise EVariantUnexpectedError.Create('Unexpected variant error');
end;

procedure ConversionFault(const Fault: string; SourceType, DestType: TVarType);
begin
  raise EVariantOverflowError.Create(Fault + ' while converting variant of type ('
    + VarTypeAsText(SourceType) + ') into type (' + VarTypeAsText(DestType) + ')');
end;

procedure VarOverflowError(const SourceType, DestType: TVarType);
begin
  ConversionFault('Overflow', SourceType, DestType);
end;

procedure VarRangeCheckError(const SourceType, DestType: TVarType);
begin
  ConversionFault('Range check error', SourceType, DestType);
end;

procedure VarRangeCheckError(const AType: TVarType);
begin
  raise EVariantOverflowError.Create('Range check error for variant of type (' + VarTypeAsText(AType) + ')');
end;

const
  TypeMismatch = HRESULT($80020005);
  Overflowed = HRESULT($8002000A);

procedure VarResultCheck(Code: HRESULT);
begin
  case Code of
    S_OK: ;
    ParameterNotFound: raise EVariantParamNotFoundError.Create('Variant Parameter not found');
    TypeMismatch: VarCastError;
    Overflowed: VarOverflowError;
    HRESULT($80020008): VarBadTypeError;
    HRESULT($80020009): VarInvalidOp;
    HRESULT($8002000B): VarBadIndexError;
    HRESULT($8002000D): VarArrayLockedError;
    HRESULT($80004001): VarNotImplError;
    HRESULT($8007000E): VarOutOfMemoryError;
    HRESULT($80070057): VarInvalidArgError;
    HRESULT($8000FFFF): VarUnexpectedError;
  else
    raise EVariantError.Create('Invalid variant operation ($' + HexStr(Code, 8) + ')' + LineEnding);
  end;
end;

procedure VarResultCheck(Code: HRESULT; SourceType, DestType: TVarType);
begin
  case Code of
    TypeMismatch: VarCastError(SourceType, DestType);
    Overflowed: VarOverflowError(SourceType, DestType);
  else
    VarResultCheck(Code);
  end;
end;

procedure HandleConversionException(const SourceType, DestType: TVarType);
begin
  if ExceptObject is EConvertError then
    VarCastError(SourceType, DestType)
  else if (ExceptObject is ERangeError) or (ExceptObject is EOverflow) then
    VarOverflowError(SourceType, DestType)
  else
    raise TObject(AcquireExceptionObject);
end;
